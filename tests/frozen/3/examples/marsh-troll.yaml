#
# A bot for solo play: `prefer` lists its priorities, and a ruling names the one that decided.
format: 1
title: {en: The marsh troll's turn, de: Der Zug des Sumpftrolls}
start: anyone

state:
  heroes:
    type: list
    max: 3
    label: {en: Heroes, de: Helden}
    fields:
      kind:
        type: enum
        label: {en: Kind, de: Art}
        values:
          knight: {label: {en: knight, de: Ritter}}
          witch: {label: {en: witch, de: Hexe}}
      distance: {type: int, default: 1, min: 1, max: 3, label: {en: Distance, de: Abstand}}
      torch: {type: bool, default: false, label: {en: has a torch, de: hat eine Fackel}}
    default:
      - {kind: knight, distance: 2, torch: true}
      - {kind: witch, distance: 2}
      - {kind: knight, distance: 3}

nodes:
  anyone:
    number: "1"
    question: {en: "Is a hero in the marsh?", de: "Ist ein Held im Sumpf?"}
    if: any(heroes)
    yes: choose
    no: sleeps

  choose:
    number: "2"
    action: {en: The troll chooses its prey, de: Der Troll wählt seine Beute}
    do:
      - draw: heroes
        as: prey
        prefer:
          - {label: {en: The nearest, de: Am nächsten}, lowest: distance}
          - {label: {en: Without a torch, de: Ohne Fackel}, if: not torch}
          - {label: {en: A witch, de: Eine Hexe}, if: kind == 'witch'}
    next: leap

  leap:
    number: "3"
    question: {en: "Does its leap reach the prey?", de: "Erreicht sein Sprung die Beute?"}
    do:
      - roll: d4
        as: leap
    if: leap > prey.distance
    yes: seize
    no: growls

  seize:
    action: {en: The prey leaves the board, de: Die Beute kommt vom Plan}
    do:
      - remove: prey
    next: feasts

  feasts:
    end: {en: "The troll drags {prey} under", de: "Der Troll zieht {prey} hinab"}

  growls:
    end: {en: The troll falls short, de: Der Troll springt zu kurz}

  sleeps:
    end: {en: The troll sleeps on, de: Der Troll schläft weiter}

vars:
  prey: {type: ref, to: heroes, label: {en: Prey, de: Beute}}
