#
# What the charts share: the field, the numbers, the words, and every reading that
# is not on the printed cards. The readings are a model's, made without the rulebook.
format: 1
title: ARMAGEDDON
version: "1.0"

# ---------------------------------------------------------------- The field (Kleinfeld)
state:
  player:
    type: player
    label: {de: Spieler am Zug, en: Moving player}
    aliases: [Spieler, am Zug]
    suggest: [rot, blau, gelb, grün]
  order:
    type: list
    of: {type: player}
    optional: true
    label: {de: Spielerreihenfolge, en: Seating order}
    aliases: [Reihenfolge, Sitzordnung]
  speed:
    type: int
    min: 0
    label: {de: Geschwindigkeit, en: Speed}
    aliases: [Tempo]
  in_tower:
    type: bool
    default: false
    label: {de: im Turm, en: in a tower}
    aliases: [Turm]
  figures:
    type: list
    label: {de: Figuren im Kleinfeld, en: Figures in the hex}
    aliases: [Figuren]
    fields:
      kind:
        type: enum
        label: {de: Art, en: Kind}
        aliases: [Typ, Figur, type]
        attributes:
          room: {type: int, min: 0, label: {de: Raum, en: Room}}
          role:
            type: enum
            label: {de: Zählt als, en: Counts as}
            values:
              warrior: {label: {de: Krieger, en: warrior}}
              horse: {label: {de: Pferd, en: horse}}
              elephant: {label: {de: Elefant, en: elephant}}
              chariot: {label: {de: Wagen, en: chariot}}
              engine: {label: {de: Gerät, en: engine}}
              structure: {label: {de: Bauwerk, en: structure}}
        values:
          warrior:
            label: {de: Krieger, en: warrior}
            aliases: [Axt, Lanze, Schwert, Recke, Held]
            role: warrior
            room: 1
            ruling: {room: room-assumed}
          archer:
            label: {de: Bogen, en: archer}
            aliases: [Bogenschütze]
            role: warrior
            room: 1
            ruling: {room: room-assumed}
          horse:
            label: {de: Pferd, en: horse}
            aliases: [Büffel, buffalo]
            role: horse
            room: 1
            ruling: {room: room-assumed}
          team_horse:
            label: {de: Quadrigapferd, en: team horse}
            role: horse
            room: 1
            ruling: {room: room-inferred}
          elephant:
            label: {de: Elefant, en: elephant}
            role: elephant
            room: 2
            ruling: {room: room-inferred}
          chariot:
            label: {de: Quadrigawagen, en: chariot}
            aliases: [Wagen]
            role: chariot
            room: 4
            ruling: {room: room-inferred}
          ram:
            label: {de: Widder, en: ram}
            role: engine
            room: 1
            ruling: {room: room-assumed}
          ladder:
            label: {de: Leiter, en: ladder}
            role: engine
            room: 1
            ruling: {room: room-assumed}
          onager:
            label: {de: Onager, en: onager}
            role: engine
            room: 1
            ruling: {room: room-assumed}
          tortoise:
            label: {de: Schildkröte, en: tortoise}
            role: structure
            room: 1
            ruling: {room: room-assumed}
          siege_tower:
            label: {de: Belagerungsturm, en: siege tower}
            role: structure
            room: 1
            ruling: {room: room-assumed}
      owner:
        type: player
        label: {de: Besitzer, en: Owner}
        aliases: [Spieler, Eigentümer, Farbe, player]
      moving:
        type: bool
        default: false
        label: {de: zieht ein, en: moving in}
        aliases: [zieht, bewegt, in Bewegung]
      rides:
        type: ref
        to: figures
        optional: true
        label: {de: auf, en: riding}
        aliases: [reitet, reitet auf, fährt, fährt auf]
        when_lost: {de: steht jetzt am Boden, en: drops to the ground}
      paralysed:
        type: bool
        default: false
        label: {de: gelähmt, en: paralysed}
        aliases: [paralyzed]
      petrified:
        type: bool
        default: false
        label: {de: versteinert, en: petrified}
      heavy:
        type: bool
        default: false
        label: {de: schwer, en: heavy}
      gp:
        type: int
        default: 0
        min: 0
        max: 20
        label: {de: Gutpunkte, en: Gutpunkte}
      size:
        type: int
        optional: true
        min: 0
        label: {de: Raum, en: room}
        aliases: [Größe, Raumeinheiten]

# ---------------------------------------------------------------- The numbers
settings:
  combat:
    type: enum
    values:
      # The label must stay true where a house rule puts a table in the stand-in formula's place.
      formula:
        label: {de: nach Wurf und Gutpunkten, en: by roll and Gutpunkte}
        aliases: [Formel, Ersatzformel, stand-in formula]
      ask: {label: {de: wir entscheiden nach unserem Regelbuch, en: we decide by our rulebook}, aliases: [fragen]}
    default: formula
    prominent: true
    label: {de: Kampf, en: Combat}
    ruling: combat
  kill_base:
    type: int
    default: 12
    label: {de: Grundwert zum Töten, en: Base to kill}
    ruling: combat
  stand_base:
    type: int
    default: 12
    label: {de: Grundwert zum Standhalten, en: Base to stand}
    ruling: combat
  capacity:
    type: int
    default: 4
    min: 0
    label: {de: Raum im Kleinfeld, en: Room in a hex}
    aliases: [Kapazität]
    status: inferred
    reason:
      de: Laut Wikipedia, „Armageddon (Spiel)“, fasst ein Kleinfeld vier Einheiten.
      en: German Wikipedia, “Armageddon (Spiel)”, gives a hex four units.
  chariot_capacity:
    type: int
    default: 2
    min: 0
    label: {de: Raum auf dem Wagen, en: Room on a chariot}
    status: assumed
    reason:
      de: Die Karten nennen keine Zahl.
      en: The cards give no figure.
  dice:
    type: dice
    default: 3d6
    label: {de: Würfel, en: Dice}
    status: inferred
    reason:
      de: Wikipedia nennt drei Würfel; 12 und 17 passen zu sechs Seiten.
      en: Wikipedia says three dice; 12 and 17 suit six sides.
  panic_by:
    type: enum
    values:
      archers: {label: {de: nur Bogen, en: archers only}, aliases: [Bogen]}
      anyone: {label: {de: jede Figur, en: any figure}, aliases: [alle, jeder]}
    default: archers
    label: {de: Panik durch, en: Panic caused by}
    status: inferred
    reason:
      de: Die Karte nennt die Panik in einem Zug mit den Bogen. Andere Lesart ist „jede Figur“.
      en: The card names panic in one breath with bows. The rival reading is “any figure”.
  panic_rolls:
    type: list
    of: {type: int}
    default: [17]
    label: {de: Panikwürfe, en: Panic rolls}
    status: printed
    reason:
      de: Elefantenkarte, 9b und 9c. Andere Lesart ist 17 und 18.
      en: Elephant card, 9b and 9c. The rival reading is 17 and 18.
  survive_from:
    type: int
    default: 12
    label: {de: Überleben ab, en: Survive from}
    status: printed
    reason: {de: "Karte Rollen, nach Schritt 5.", en: "Rolling card, after step 5."}
  elephant_gp:
    type: int
    default: 6
    label: {de: Gutpunkte des Elefanten, en: Gutpunkte of an elephant}
    status: printed
    reason: {de: "Elefantenkarte, 9b und 9c.", en: "Elephant card, 9b and 9c."}
  light_horse_gp:
    type: int
    default: 4
    label: {de: Gutpunkte leichter Quadrigapferde, en: Gutpunkte of a light team horse}
    status: printed
    reason: {de: "Quadrigakarte, 8b und 8c.", en: "Quadriga card, 8b and 8c."}
  heavy_horse_gp:
    type: int
    default: 6
    label: {de: Gutpunkte schwerer Quadrigapferde, en: Gutpunkte of a heavy team horse}
    status: printed
    reason: {de: "Quadrigakarte, 8b und 8c.", en: "Quadriga card, 8b and 8c."}
  speeds:
    type: list
    of: {type: int}
    default: [3, 4]
    label: {de: Nötige Geschwindigkeit, en: Speed needed}
    status: printed
    reason: {de: Beide Quadrigakarten., en: Both quadriga cards.}

# ---------------------------------------------------------------- The words
terms:
  # Who is where
  ground:
    is: figures where rides == none
    ruling: ground
    means:
      de: Am Boden ist, wer auf keinem Elefanten, Wagen oder Bauwerk steht, die einziehenden Figuren eingeschlossen.
      en: On the ground is whoever rides no elephant, chariot or structure, the figures that move in included.
  riders(this_carrier): figures where rides == this_carrier
  movers: figures where moving
  movers_with_riders: figures where moving or rides in movers
  team_moves: any(movers where kind == 'team_horse')
  petrified: figures where petrified
  standing:
    is: ground where not moving and not petrified
    means:
      de: Fragt eine Karte, wer dort steht, meint sie die Figuren am Boden ohne die einziehenden; Versteinerte nur, wo sie genannt sind.
      en: Where a card asks who is there, it means those on the ground but for the movers; the petrified only where it names them.
  standing_of(these_kinds): standing where kind in these_kinds
  elephants: standing where kind.role == 'elephant'
  engines: standing where kind.role == 'engine'
  obstacles: elephants + engines + petrified
  victims:
    is: standing where is_warrior or is_horse
    means:
      de: Opfer des Trampelns und Kämpfer am Boden sind die Krieger und Pferde, die dort stehen. Eigene sind die des Spielers am Zug.
      en: Victims of trampling and fighters on the ground are the warriors and horses standing there. Own ones are the moving player's.
  paralysed: victims where paralysed
  is_warrior(figure): figure.kind.role == 'warrior'
  is_horse(figure): figure.kind.role == 'horse'

  # Room
  room(group): sum(group, kind.room if size == none else size)
  overcrowded:
    is: room(ground) > capacity
    means:
      de: Überbesetzung herrscht, wenn die Figuren am Boden zusammen mehr Raum brauchen, als das Kleinfeld hat.
      en: A hex is overcrowded if the figures on the ground together take more room than it has.
  chariot_overcrowded(chariot):
    is: room(riders(chariot)) > chariot_capacity
    means:
      de: Ein Wagen ist überbesetzt, wenn die Krieger darauf mehr Raum brauchen, als er hat. Im Handgemenge auf dem Wagen zählen nur sie.
      en: A chariot is overcrowded if the warriors aboard take more room than it has. In a melee on the chariot only they count.

  # Whose they are
  owners(group): distinct(group.owner)
  owned_by(somebody, group): group where owner == somebody
  not_owned_by(somebody, group): group where owner != somebody
  own_victims: owned_by(player, victims)
  foreign_victims: not_owned_by(player, victims)

  # Turns
  seating: distinct([player] + players) if order == none else order
  player_order:
    is: starting_with(player, seating)
    means:
      de: Die Spielerreihenfolge geht reihum und beginnt beim Spieler am Zug.
      en: Player order goes round the table, beginning with the moving player.
  player_after(somebody): after(somebody, seating)

  # The stand-in formula, for throws and melee. With the rulebook at hand, replace these two.
  roll_kills(rolled, own_gp, enemy_gp):
    is: rolled + own_gp >= kill_base + enemy_gp
    means:
      de: "Ersatzformel: Wurf + eigene Gutpunkte (ohne Angabe 0) tötet ab Grundwert zum Töten + Gutpunkte des Gegners."
      en: "Stand-in formula: roll + own Gutpunkte (0 unless given) kills from the base to kill + the enemy's Gutpunkte."
  roll_falls(rolled, own_gp, enemy_gp):
    is: rolled + own_gp < stand_base
    means:
      de: "Ersatzformel: Bleibt Wurf + Gutpunkte unter dem Grundwert zum Standhalten, fällt die getrampelte Figur."
      en: "Stand-in formula: with roll + Gutpunkte below the base to stand, the trampled figure falls."

# ---------------------------------------------------------------- What the cards do not say
rulings:
  room-assumed:
    status: assumed
    reason:
      de: Krieger, Pferde und Belagerungsgerät brauchen je 1 Raumeinheit.
      en: Warriors, horses and siege gear take 1 unit of room each.
  room-inferred:
    status: inferred
    reason:
      de: Nach dem, was die Karten zulassen, braucht ein Elefant 2 Raumeinheiten, ein Wagen 4, ein Quadrigapferd 1.
      en: Going by what the cards allow, an elephant takes 2 units of room, a chariot 4, a team horse 1.
  ground:
    status: assumed
    reason:
      de: Reiter zählen am Boden erst, wenn ihr Träger fällt. Versteinerte sind nur Hindernis. Lähmung zählt nur, wo ein Schritt danach fragt.
      en: Riders count on the ground once their carrier falls. Petrified figures are only obstacles. Paralysis counts only where a step asks for it.
  combat:
    status: assumed
    reason:
      de: Wie Wurf und Schlag ausgehen, steht auf keiner Karte.
      en: No card says how a throw or strike is decided.
  who-picks:
    status: assumed
    reason:
      de: Wer Figuren verliert, wählt sie selbst. Beim Auswürfeln ist jede Figur gleich wahrscheinlich.
      en: Whoever loses figures picks them. In a draw by lot every figure is equally likely.
  no-way-out:
    status: assumed
    reason:
      de: Bleibt eine Überbesetzung, gilt der Fall als ungeklärt.
      en: If overcrowding remains, the case counts as unresolved.

outcomes:
  not_possible: {label: {de: nicht möglich, en: not possible}}
  not_needed: {label: {de: nicht nötig, en: not needed}}
  finished: {label: {de: beendet, en: finished}}
  unresolved: {label: {de: ungeklärt, en: unresolved}, gap: true}

# ---------------------------------------------------------------- Which fields are legal
checks:
  movers-are-own:
    for_each: movers
    as: f
    require: f.owner == player
    message:
      de: "{f} zieht ein, aber am Zug ist {player}."
      en: "{f} is moving in, but the moving player is {player}."
  who-can-be-spellbound:
    for_each: figures where paralysed or petrified
    as: f
    require: f.kind.role in ['warrior', 'horse', 'elephant'] and not f.moving
    message:
      de: "{f}: Gelähmt oder versteinert sind nur Krieger, Pferde und Elefanten, die nicht einziehen."
      en: "{f}: only warriors, horses and elephants that are not moving can be paralysed or petrified."
  who-can-ride:
    for_each: figures where rides != none
    as: f
    require: is_warrior(f) and not f.petrified and f.rides.kind.role in ['elephant', 'chariot', 'structure']
    message:
      de: "{f}: Reiten können nur unversteinerte Krieger, und nur auf Elefant, Wagen oder Bauwerk."
      en: "{f}: only a warrior that is not petrified can ride, and only an elephant, a chariot or a structure."
  who-can-be-heavy:
    for_each: figures where heavy
    as: f
    require: f.kind == 'team_horse'
    message:
      de: "{f}: Schwer kann nur ein Quadrigapferd sein."
      en: "{f}: only a team horse can be heavy."
  who-has-gutpunkte:
    for_each: figures where gp > 0
    as: f
    require: is_warrior(f) or (is_horse(f) and not f.moving and f.gp <= 6)
    message:
      de: "{f}: Gutpunkte haben nur Krieger und, bis 6, stehende Pferde. Für einziehende Tiere gelten die Einstellungen."
      en: "{f}: only warriors and, up to 6, standing horses have Gutpunkte. Movers take theirs from the settings."
  seating-names-everyone:
    require: order == none or sorted(order) == players
    message:
      de: "Die Spielerreihenfolge muss jeden Spieler genau einmal nennen: {players}."
      en: "The seating order must name every player exactly once: {players}."
  ground-had-room:
    require: room(ground) - room(movers) <= capacity
    message:
      de: >-
        Das Kleinfeld war schon vor dem Zug überbesetzt ({room(ground) - room(movers)} > {capacity}).
        Ist alles, was einzieht, so markiert? Sonst nimm Figuren heraus oder erhöhe die Einstellung „Raum im Kleinfeld“.
      en: >-
        The hex was overcrowded before the move ({room(ground) - room(movers)} > {capacity}).
        Is all that moves in marked so? If it is, take figures out, or raise the setting “Room in a hex”.
  chariots-had-room:
    require: not any(figures where kind.role == 'chariot' and chariot_overcrowded(it))
    message:
      de: Ein Wagen war schon vor dem Zug überbesetzt. Nimm Krieger herunter oder erhöhe die Einstellung „Raum auf dem Wagen“.
      en: A chariot was overcrowded before the move. Take warriors off, or raise the setting “Room on a chariot”.

summary:
  - de: "Raum am Boden: {room(ground)} von {capacity}"
    en: "Room used on the ground: {room(ground)} of {capacity}"

# ---------------------------------------------------------------- On to the next move
afterwards:
  no-move:
    if: outcome == 'not_possible'
    label:
      de: Der Zug findet nicht statt; wer einziehen wollte, bleibt draußen.
      en: The move does not happen; whoever was moving in stays outside.
    do:
      - remove: movers_with_riders
  # A team must leave before its chariot rolls in, so its labels say what follows.
  movers-stay:
    if: outcome != 'not_possible' and any(movers)
    label:
      de: "{'Das Gespann hält hier, und der Wagen bleibt draußen' if team_moves else 'Wer einzog, bleibt im Kleinfeld'}"
      en: "{'The team halts here, and the chariot stays outside' if team_moves else 'Those who moved in stay in the hex'}"
    do:
      - update: movers
        to: {moving: false}
  movers-leave:
    if: outcome != 'not_possible' and any(movers)
    label:
      de: "{'Das Gespann zieht weiter, und der Wagen kann einrollen' if team_moves else 'Wer einzog, zieht weiter'}"
      en: "{'The team pulls on, and the chariot can roll in' if team_moves else 'Those who moved in move on'}"
    do:
      - remove: movers_with_riders

# ---------------------------------------------------------------- For `trampel odds` and `trampel explore`
measures:
  own_losses:
    label: {de: Verluste des Spielers am Zug, en: Losses of the moving player}
    is: len(owned_by(player, removed))
  foreign_losses:
    label: {de: Verluste der anderen Spieler, en: Losses of the other players}
    is: len(removed) - len(owned_by(player, removed))

ensure:
  petrified-stay: not any(removed where petrified)
  finished-means-room: outcome != 'finished' or not overcrowded

# The figures that stand in the hex; each chart adds its movers. One kind stands for each role.
bounds:
  full:
    player: [rot]
    figures:
      - up_to: 4
        any_of:
          - {kind: [warrior, archer, horse, elephant], owner: [rot, blau]}
          - {kind: [warrior, horse], owner: [rot, blau], paralysed: [true]}
          - {kind: [warrior, elephant], owner: [blau], petrified: [true]}
          - {kind: [ram, chariot], owner: [rot, blau]}
          - {kind: [team_horse, tortoise], owner: [blau]}
  small:
    player: [rot]
    figures:
      - up_to: 3
        any_of:
          - {kind: [warrior, elephant], owner: [rot, blau]}
          - {kind: [archer, ram], owner: [blau]}
