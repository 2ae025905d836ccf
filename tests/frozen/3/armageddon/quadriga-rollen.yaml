format: 1
title: {de: Quadriga (Rollen), en: Quadriga (rolling)}
game: armageddon
start: fast_enough

nodes:
  fast_enough:
    number: "1"
    question:
      de: Fährt die Quadriga mit Geschwindigkeit {speeds}?
      en: Is the quadriga going at speed {speeds}?
    if: speed in speeds
    yes: {to: any_obstacles, ruling: two-noes}
    no: not_possible

  any_obstacles:
    number: "2"
    question:
      de: Stehen dort Elefanten, Geräte (Widder, Leiter, Onager) oder Versteinerte?
      en: Are there elephants, engines (ram, ladder, onager) or petrified figures?
    if: any(obstacles) or any(large_obstacles)
    ruling: large-obstacles
    yes: not_possible
    no: crowded

  crowded:
    number: "3"
    question: {de: "Überbesetzung?", en: "Overcrowded?"}
    if: overcrowded
    yes: any_horses
    no: finished

  any_horses:
    number: "4"
    question: {de: "Stehen dort Pferde?", en: "Are there horses?"}
    if: any(horses)
    yes: remove_horses
    no: still_crowded

  remove_horses:
    action:
      de: Alle Pferde kommen vom Feld, eigene wie fremde
      en: All horses leave the field, own and foreign
    do:
      - remove: horses
    next: still_crowded

  still_crowded:
    number: "5"
    question: {de: "Noch immer Überbesetzung?", en: "Still overcrowded?"}
    if: overcrowded
    yes: roll_to_survive
    no: finished

  roll_to_survive:
    action:
      de: Jeder Krieger am Boden würfelt und überlebt ab {survive_from}
      en: Every warrior on the ground rolls, and survives from {survive_from}
    ruling: survival-rolls
    do:
      - for_each: in_turn(warriors, owner, player_order)
        as: warrior
        do:
          - roll: dice
            by: warrior.owner
            for: warrior
            as: throw
          - remove: warrior
            if: throw < survive_from
    next: any_survivors

  any_survivors:
    number: "6"
    question: {de: "Hat einer überlebt?", en: "Did any of them live?"}
    if: any(warriors)
    yes: board
    no: finished

  board:
    action:
      de: Die Überlebenden stehen nun auf dem Wagen
      en: The survivors are now on the chariot
    do:
      - update: warriors
        to:
          rides: chariot
      - set:
          boarded: true
          driver: player
    next: chariot_crowded

  chariot_crowded:
    number: "7"   # Its Ja and Nein are probably swapped in print: see quadriga-rollen-swapped.
    question: {de: "Ist der Wagen überbesetzt?", en: "Is the chariot overcrowded?"}
    if: chariot_overcrowded(chariot)
    yes: find_majority
    no: {to: who_is_aboard, ruling: who-drives}

  find_majority:
    action:
      de: Wer hat auf dem Wagen die Majorität? Er lenkt.
      en: Whoever has the majority aboard drives
    ruling: who-drives
    do:
      - set:
          driver: first(players where has_majority, default=none)
    next: who_is_aboard

  who_is_aboard:
    match: first
    cases:
      - number: 8a
        question:
          de: Lenkt ein anderer Spieler oder niemand?
          en: Does another player drive, or nobody?
        if: driver != player
        ruling: who-drives
        next: finished
      - number: 8b
        question:
          de: Sind nur Krieger eines Spielers an Bord?
          en: Only one player's warriors aboard?
        if: len(owners(crew)) == 1
        ruling: lost-box
        next: thin_out_crew
      - number: 8c
        question:
          de: Sind eigene und fremde Krieger an Bord?
          en: Own and foreign warriors aboard?
        if: len(owners(crew)) > 1
        next: melee

  # As printed, these three boxes are also passed when all fit, so a ruling tells only what comes of them.
  thin_out_crew:
    action:
      de: Krieger vom Wagen nehmen, bis alle Platz haben
      en: Take warriors off the chariot until all fit
    ruling: who-picks
    quiet: true
    do:
      - remove: crew
        chosen_by: only(owners(crew))
        until: not chariot_overcrowded(chariot)
        prompt: {de: "Der Wagen ist überbesetzt. Wer muss herunter?", en: "The chariot is overcrowded. Who must go?"}
    next: melee_ends

  melee:
    action: {de: Handgemenge auf dem Wagen, en: Melee on the chariot}
    quiet: true
    do:
      - call: handgemenge
        with:
          carrier: chariot
    next: melee_ends

  melee_ends:
    action:
      de: Das Handgemenge hört auf, sobald alle Platz haben
      en: The melee stops once all fit
    quiet: true
    next: finished

  not_possible:
    end: {de: Kein Rollen möglich, en: No rolling possible}

  finished:
    end: {de: Rollen beendet, en: Rolling is over}
    except:
      - if: overcrowded
        outcome: unresolved
        end:
          de: Das Rollen ist vorbei, doch das Kleinfeld bleibt überbesetzt
          en: Rolling is over, yet the hex stays overcrowded
        ruling: no-way-out
      - if: boarded and chariot_overcrowded(chariot)
        outcome: unresolved
        end:
          de: Das Rollen ist vorbei, doch der Wagen bleibt überbesetzt
          en: Rolling is over, yet the chariot stays overcrowded
        ruling: step-seven

terms:
  chariot: only(movers)
  crew: riders(chariot)
  horses: standing where is_horse
  warriors: standing where is_warrior
  large_obstacles: standing_of(['chariot', 'tortoise', 'siege_tower'])
  strength(somebody): len(owned_by(somebody, crew))
  has_majority(somebody): somebody == majority(players, strength)

vars:
  boarded: {type: bool, default: false}
  driver:
    type: player
    optional: true
    label: {de: Lenker, en: Driver}

rulings:
  two-noes:
    status: inferred
    reason:
      de: Bei Schritt 1 steht an beiden Pfeilen „Nein“; weiter geht es mit Ja.
      en: Step 1 has “Nein” on both arrows; the way on is Yes.
  large-obstacles:
    status: assumed
    reason:
      de: Auch Schildkröte, Belagerungsturm und ein anderer Wagen halten den Wagen auf.
      en: A tortoise, a siege tower or another chariot stops the chariot too.
  survival-rolls:
    status: assumed
    reason:
      de: Jeder Krieger würfelt einmal, ohne Gutpunkte, in Spielerreihenfolge ab dem Spieler am Zug.
      en: Each warrior rolls once, without Gutpunkte, in player order from the moving player.
  who-drives:
    status: assumed
    reason:
      de: Nach Ja in Schritt 7 lenkt, wer die meisten Krieger hat, bei Gleichstand niemand. Nach Nein lenkt der Spieler am Zug. 8a wird zuerst gefragt.
      en: After a Yes in step 7, whoever has most warriors drives, and in a tie nobody does. After a No, the moving player drives. 8a is asked first.
  lost-box:
    status: inferred
    reason:
      de: Kasten 8b war in der Vorlage nur zur Hälfte lesbar.
      en: Only half of box 8b was legible in the source.
  step-seven:
    status: inferred
    reason:
      de: Ja und Nein bei Schritt 7 sind wohl vertauscht gedruckt. Die andere Lesart bringt trampel als eigene Karte „Schritt 7 vertauscht“ mit.
      en: Yes and No at step 7 are probably swapped in print. trampel has the other reading as a chart of its own, “step 7 swapped”.

checks:
  only-a-chariot-moves:
    for_each: movers
    as: f
    require: f.kind.role == 'chariot'
    message:
      de: "{f}: Bei dieser Karte zieht nur ein Quadrigawagen ein."
      en: "{f}: on this card only a chariot moves in."
  one-chariot:
    require: len(movers) == 1
    message:
      de: Genau ein Quadrigawagen von {player} muss einziehen, nicht {len(movers)}.
      en: Exactly one chariot of {player} must be moving in, not {len(movers)}.
  somebody-drives:
    require: len(movers) != 1 or any(owned_by(player, crew))
    message:
      de: Auf dem einziehenden Wagen muss ein Krieger von {player} stehen.
      en: The moving chariot needs a warrior of {player} aboard.

ensure:
  finished-means-room-aboard: outcome != 'finished' or not chariot_overcrowded(chariot)

bounds:
  full:
    speed: [2, 3, 4]
    figures:
      - at_least: 1
        up_to: 1
        any_of:
          - {kind: [chariot], owner: [rot], moving: [true]}
        each_with:
          rides:
            at_least: 1
            up_to: 2
            any_of:
              - {kind: [warrior], owner: [rot, blau]}
  small:
    speed: [2, 3, 4]
    figures:
      - at_least: 1
        up_to: 1
        any_of:
          - {kind: [chariot], owner: [rot], moving: [true]}
        each_with:
          rides:
            at_least: 1
            up_to: 2
            any_of:
              - {kind: [warrior], owner: [rot]}
