#
# The melee, on the ground or on a chariot. The stand-in formula is in the game's term
# `roll_kills`.
format: 1
title: {de: Handgemenge, en: Melee}
game: armageddon
start: mover_first

args:
  carrier: {type: ref, to: figures, optional: true}   # The chariot; none for the ground.

nodes:
  mover_first:
    action:
      de: Der Spieler am Zug ist zuerst an der Reihe
      en: The moving player has the first turn
    quiet: true
    do:
      - set:
          turn: player
    next: crowded

  crowded:
    question:
      de: Überbesetzung, wo gekämpft wird (Boden oder Wagen)?
      en: Overcrowded where they fight (ground or chariot)?
    if: level_overcrowded
    quiet: true
    yes: one_side
    no: over

  one_side:
    question:
      de: Gehören alle Kämpfer demselben Spieler?
      en: Do all fighters belong to one player?
    if: len(owners(fighters)) == 1
    ruling: melee
    quiet: true
    yes: thin_out
    no: any_warriors

  thin_out:
    action:
      de: Alle Kämpfer gehören einem Spieler; er nimmt davon weg, bis alle Platz haben
      en: All fighters are one player's, who takes them off until all fit
    ruling: who-picks
    do:
      - remove: fighters
        chosen_by: only(owners(fighters))
        until: not level_overcrowded
    next: over

  any_warriors:
    question: {de: "Ist ein Krieger darunter?", en: "Is a warrior among them?"}
    if: any(fighters where is_warrior)
    quiet: true
    yes: can_strike
    no: over

  can_strike:
    question:
      de: Hat, wer an der Reihe ist, einen Krieger, der noch nicht geschlagen hat?
      en: Has the player on turn a warrior who has not struck yet?
    if: any(ready)
    quiet: true
    yes: choose
    no: next_player

  next_player:
    action:
      de: Der nächste Spieler ist an der Reihe; seine Krieger dürfen alle wieder schlagen
      en: The turn passes to the next player, whose warriors may all strike again
    quiet: true
    do:
      - set:
          turn: player_after(turn)
          struck: []
    next: can_strike

  choose:
    action:
      de: Er wählt diesen Krieger und einen fremden Kämpfer
      en: They pick that warrior and another player's fighter
    ruling: melee
    quiet: true
    do:
      - pick: ready
        by: turn
        as: striker
        prompt: {de: "Welcher Krieger schlägt zu?", en: "Which warrior strikes?"}
      - pick: not_owned_by(turn, fighters)
        by: turn
        as: target
        prompt: {de: "Wen greift {striker} an?", en: "Whom does {striker} attack?"}
      - set:
          struck: struck + [striker]
    next: hit

  hit:
    do:
      - roll: dice
        by: turn
        for: striker
        as: throw
        prompt: {de: "Schlag gegen {target}", en: "Strike at {target}"}
    question: {de: "Trifft der Schlag?", en: "Does the strike hit?"}
    if: roll_kills(throw, striker.gp, target.gp)
    ask_if: combat == 'ask'
    ask: turn
    prompt:
      de: "{striker} schlägt nach {target}. Trifft er nach eurem Regelbuch?"
      en: "{striker} strikes at {target}. Is it a hit by your rulebook?"
    ruling: combat
    yes: remove_target
    no: crowded

  remove_target:
    action: {de: Der Getroffene kommt vom Feld, en: The figure that is hit leaves the field}
    quiet: true
    do:
      - remove: target
    next: crowded

  over:
    end: {de: Das Handgemenge ist vorbei, en: The melee is over}
    quiet: true

terms:
  level_overcrowded: overcrowded if carrier == none else chariot_overcrowded(carrier)
  fighters: victims if carrier == none else riders(carrier)
  ready: owned_by(turn, fighters) where is_warrior and not struck_in_this_turn
  struck_in_this_turn(figure): figure in struck

vars:
  turn: {type: player}
  striker: {type: ref, to: figures, label: {de: Es schlägt, en: Striking}}
  target: {type: ref, to: figures, label: {de: Ziel, en: Target}}
  struck:
    type: list
    of: {type: ref, to: figures}
    default: []

rulings:
  melee:
    status: assumed
    reason:
      de: Im Handgemenge schlägt reihum jeder Krieger einmal zu. Bleibt nur ein Spieler, nimmt er eigene Figuren weg.
      en: In a melee each warrior strikes once a turn. If only one player is left, they take their own figures off.
