format: 1
title: {de: Quadriga (Trampeln), en: Quadriga (trampling)}
game: armageddon
start: blocked

nodes:
  blocked:
    number: "1"
    question:
      de: "{blockers} im Kleinfeld?"
      en: Does the hex hold a {blockers}?
    if: any(standing_of(blockers))
    yes: not_possible
    no: tower

  tower:
    number: "2"
    question:
      de: Steht die Quadriga zum Teil in einem Turm?
      en: Is the quadriga partly inside a tower?
    if: in_tower
    yes: not_possible
    no: fast_enough

  fast_enough:
    number: "3"
    question:
      de: Fährt sie mit Geschwindigkeit {speeds}?
      en: Is it going at speed {speeds}?
    if: speed in speeds
    yes: any_obstacles
    no: not_possible

  any_obstacles:
    number: "4"
    question:
      de: Stehen dort Elefanten, Geräte (Widder, Leiter, Onager) oder Versteinerte?
      en: Are there elephants, engines (ram, ladder, onager) or petrified figures?
    if: any(obstacles)
    yes: lose_horses
    no: crowded

  lose_horses:
    action:
      de: Jede Raumeinheit von Elefanten, Geräten und Versteinerten kostet ein Quadrigapferd
      en: Each unit of room of elephants, engines and the petrified costs one team horse
    ruling: who-picks
    do:
      - remove: movers
        chosen_by: player
        count: room(obstacles)
    next: crowded

  crowded:
    number: "5"
    question: {de: "Überbesetzung?", en: "Overcrowded?"}
    if: overcrowded
    yes: any_paralysed
    no: finished

  any_paralysed:
    number: "6"
    question:
      de: Sind dort Krieger oder Pferde gelähmt?
      en: Are any warriors or horses there paralysed?
    if: any(paralysed)
    yes: remove_paralysed
    no: still_crowded

  remove_paralysed:
    action:
      de: Alle gelähmten Krieger und Pferde kommen vom Feld
      en: All paralysed warriors and horses leave the field
    do:
      - remove: paralysed
    next: still_crowded

  still_crowded:
    number: "7"
    question: {de: "Noch immer Überbesetzung?", en: "Still overcrowded?"}
    if: overcrowded
    yes: whose_victims
    no: finished

  whose_victims:
    cases:
      - number: 8a
        question:
          de: Trifft es nur eigene Krieger und Pferde?
          en: Only own warriors and horses in the way?
        if: any(own_victims) and not any(foreign_victims)
        next: remove_own
      - number: 8b
        question:
          de: Trifft es nur fremde Krieger und Pferde?
          en: Only foreign warriors and horses in the way?
        if: any(foreign_victims) and not any(own_victims)
        next: trample_foreign
      - number: 8c
        question:
          de: Trifft es eigene und fremde?
          en: Both own and foreign ones?
        if: any(own_victims) and any(foreign_victims)
        next: trample_both
    otherwise: {to: unresolved, ruling: no-way-out}

  remove_own:
    action:
      de: Eigene Krieger und Pferde wegnehmen, bis alles Platz hat
      en: Take own warriors and horses off until everything fits
    ruling: who-picks
    do:
      - remove: victims
        chosen_by: player
        until: not overcrowded
    next: trampling_ends

  trample_foreign:
    action:
      de: >-
        Trampelwürfe. Der Getrampelte wählt je Wurf die Figur, auch erneut dieselbe.
        Quadrigapferde: leichte {light_horse_gp} Gutpunkte, schwere {heavy_horse_gp}.
      en: >-
        Throws. The trampled player picks a figure for each, the same one again if they like.
        Team horses: light {light_horse_gp} Gutpunkte, heavy {heavy_horse_gp}.
    do:
      - call: trampelwuerfe
    next: trampling_ends

  trample_both:
    action:
      de: Trampelwürfe wie bei 8b; die Betroffenen würfeln in Spielerreihenfolge.
      en: Throws as in 8b; those affected roll in player order.
    do:
      - call: trampelwuerfe
    next: trampling_ends

  trampling_ends:
    action:
      de: Das Trampeln hört auf, sobald alles Platz hat
      en: Trampling stops once everything fits
    quiet: true
    next: finished

  not_possible:
    end: {de: Kein Trampeln möglich, en: No trampling possible}

  finished:
    end: {de: Trampeln beendet, en: Trampling is over}
    except:
      - if: overcrowded
        outcome: unresolved
        end:
          de: Das Trampeln ist vorbei, doch das Kleinfeld bleibt überbesetzt
          en: Trampling is over, yet the hex stays overcrowded
        ruling: no-way-out

  unresolved:
    end: {de: Ungeklärt, en: Unresolved}

terms:
  blockers: ['team_horse', 'chariot', 'tortoise', 'siege_tower']

checks:
  only-team-horses-move:
    for_each: movers
    as: f
    require: f.kind == 'team_horse'
    message:
      de: "{f}: Bei dieser Karte ziehen nur Quadrigapferde ein."
      en: "{f}: on this card only team horses move in."
  one-to-four-horses:
    require: 1 <= len(movers) <= 4
    message:
      de: Ein bis vier Quadrigapferde von {player} müssen einziehen, nicht {len(movers)}.
      en: One to four team horses of {player} must be moving in, not {len(movers)}.

measures:
  animal_dies:
    label: {de: Ein Quadrigapferd stirbt, en: A team horse dies}
    is: any(removed where moving)
  horses_left:
    label: {de: Übrige Quadrigapferde, en: Team horses left}
    is: len(movers)

bounds:
  full:
    speed: [2, 3, 4]
    figures:
      - up_to: 3
        any_of:
          - {kind: [team_horse], owner: [rot], moving: [true]}
      - at_least: 1
        up_to: 1
        any_of:
          - {kind: [team_horse], owner: [rot], moving: [true], heavy: [false, true]}
  small:
    speed: [2, 3, 4]
    figures:
      - at_least: 3
        up_to: 3
        any_of:
          - {kind: [team_horse], owner: [rot], moving: [true], heavy: [false, true]}
