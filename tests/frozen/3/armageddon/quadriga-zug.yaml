#
# The team and then the chariot, into the same hex. No card prints this order.
format: 1
title: {de: Quadriga (ganzer Zug), en: Quadriga (whole move)}
game: armageddon
start: team_enters

state:
  behind:
    type: list
    fields: figures
    default: []
    label: {de: Vor dem Kleinfeld, en: Before the hex}
  beyond:
    type: list
    fields: figures
    default: []
    label: {de: Hinter dem Kleinfeld, en: Beyond the hex}

nodes:
  team_enters:
    number: A
    action:
      de: Das Gespann zieht ein; Wagen und Besatzung warten noch draußen
      en: The team enters; the chariot and its crew still wait outside
    ruling: whole-move
    do:
      - move: chariot_with_crew
        to: behind
      - call: quadriga-trampeln
        as: team_result
    next: after_team

  after_team:
    number: B
    question: {de: "Wie endet das Trampeln?", en: "How does the trampling end?"}
    value: team_result
    answers:
      finished: any_team
      not_possible: team_stays_out
      unresolved: unresolved

  team_stays_out:
    action: {de: Auch das Gespann bleibt draußen, en: The team stays outside too}
    do:
      - move: movers
        to: behind
    next: not_possible

  any_team:
    number: C
    question: {de: "Ist noch ein Quadrigapferd übrig?", en: "Is a team horse left?"}
    if: any(movers)
    yes: chariot_enters
    no: stopped

  chariot_enters:
    number: D
    action:
      de: Das Gespann zieht weiter, aus dem Kleinfeld hinaus, und der Wagen rollt ein
      en: The team pulls on, out of the hex, and the chariot rolls in
    ruling: whole-move
    do:
      - move: movers
        to: beyond
      - move: behind
        to: figures
      - call: quadriga-rollen
        as: chariot_result
    next: after_chariot

  after_chariot:
    number: E
    question: {de: "Wie endet das Rollen?", en: "How does the rolling end?"}
    value: chariot_result
    answers:
      finished: finished
      not_possible: chariot_stays_out
      unresolved: unresolved

  chariot_stays_out:
    action:
      de: Wagen und Besatzung bleiben draußen; die Verluste gelten
      en: The chariot and its crew stay outside; the losses stand
    do:
      - move: chariot_with_crew
        to: behind
    next: stopped

  not_possible:
    end: {de: Der Zug ist nicht möglich, en: The move is not possible}

  stopped:
    end: {de: Der Wagen bleibt vor dem Kleinfeld stehen, en: The chariot stops before the hex}

  finished:
    end: {de: Der Zug ist beendet, en: The move is over}

  unresolved:
    end: {de: Der Zug bleibt ungeklärt, en: The move is unresolved}

terms:
  moving_team: movers where kind == 'team_horse'
  moving_chariots: movers where kind.role == 'chariot'
  moving_crew: figures where rides in moving_chariots
  chariot_with_crew: moving_chariots + moving_crew

vars:
  team_result:
    type: enum
    values:
      finished: {label: {de: beendet, en: finished}}
      not_possible: {label: {de: nicht möglich, en: not possible}}
      unresolved: {label: {de: ungeklärt, en: unresolved}}
  chariot_result:
    type: enum
    values:
      finished: {label: {de: beendet, en: finished}}
      not_possible: {label: {de: nicht möglich, en: not possible}}
      unresolved: {label: {de: ungeklärt, en: unresolved}}

outcomes:
  stopped: {label: {de: aufgehalten, en: stopped}}

rulings:
  whole-move:
    status: assumed
    reason:
      de: Erst trampelt das Gespann, dann rollt der Wagen ins selbe Kleinfeld. Der Wagen bleibt stehen, wenn Pferde fehlen oder ein Hindernis im Weg ist.
      en: First the team tramples, then the chariot rolls into the same hex. The chariot stops if it has no horses or an obstacle is in its way.

checks:
  only-a-quadriga-moves:
    for_each: movers
    as: figure
    require: figure in moving_team + moving_chariots
    message:
      de: "{figure}: Bei diesem Zug ziehen nur Quadrigapferde und ihr Wagen ein."
      en: "{figure}: in this move only team horses and their chariot move in."
  a-whole-quadriga:
    require: len(moving_team) in 1..4 and len(moving_chariots) == 1
    message:
      de: >-
        Ein bis vier Quadrigapferde und genau ein Wagen von {player} müssen einziehen,
        nicht {len(moving_team)} und {len(moving_chariots)}.
      en: >-
        One to four team horses and exactly one chariot of {player} must be moving in,
        not {len(moving_team)} and {len(moving_chariots)}.
  the-mover-is-aboard:
    require: len(moving_chariots) != 1 or any(owned_by(player, moving_crew))
    message:
      de: Die Quadriga braucht einen Krieger von {player} auf dem Wagen.
      en: The quadriga needs a warrior of {player} on its chariot.
  nobody-is-outside-yet:
    require: not any(behind + beyond)
    message:
      de: Vor dem Zug gehört die ganze Quadriga zu den Figuren; vor und hinter dem Kleinfeld steht noch niemand.
      en: Before the move the whole quadriga belongs under figures; nobody is before or beyond the hex yet.

afterwards:
  those-outside-go:
    do:
      - remove: behind + beyond

measures:
  horses_lost:
    label: {de: Verlorene Quadrigapferde, en: Team horses lost}
    is: len(removed where moving)

bounds:
  full:
    speed: [2, 3]
    figures:
      - at_least: 1
        up_to: 4
        any_of:
          - {kind: [team_horse], owner: [rot], moving: [true]}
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
  small:
    speed: [3]
    figures:
      - at_least: 2
        up_to: 3
        any_of:
          - {kind: [team_horse], owner: [rot], moving: [true]}
      - at_least: 1
        up_to: 1
        any_of:
          - {kind: [chariot], owner: [rot], moving: [true]}
        each_with:
          rides:
            at_least: 1
            up_to: 1
            any_of:
              - {kind: [warrior], owner: [rot]}
