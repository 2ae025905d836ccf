#
# An attack sequence: each pool of dice is as large as the last one's result.
format: 1
title: {en: A volley of arrows, de: Eine Pfeilsalve}
start: shoot

state:
  archers: {type: int, default: 6, min: 1, max: 40, label: {en: Archers, de: Schützen}}
  targets: {type: int, default: 3, min: 0, max: 40, label: {en: Targets, de: Ziele}}
  distance:
    type: enum
    attributes:
      hit_from: {type: int, label: {en: To hit, de: Trefferzahl}}
    values:
      near: {label: {en: near, de: nah}, hit_from: 3}
      far: {label: {en: far, de: weit}, hit_from: 5}
    default: near
    label: {en: Distance, de: Entfernung}

tables:
  damage:
    title: {en: Wounds by die, de: Wunden je Würfel}
    grid: |
      d6 | 1-3 | 4-5 | 6
      =  | 0   | 1   | 2

nodes:
  shoot:
    number: "1"
    question: {en: "The archers shoot. Any hits?", de: "Die Schützen schießen. Gibt es Treffer?"}
    do:
      - roll: d6
        count: archers
        reroll: [1]
        hits_from: distance.hit_from
        as: hits
    if: hits > 0
    yes: wound
    no: unharmed

  wound:
    number: "2"
    question: {en: "Do the hits wound?", de: "Verwunden die Treffer?"}
    do:
      - roll: d6
        count: hits
        score: damage(die)
        as: wounds
    if: wounds > 0
    yes: shields
    no: unharmed

  shields:
    number: "3"
    question:
      en: Each die that counts is a shield, which stops a wound. Each other wound fells a target. How many are left?
      de: Jeder gezählte Würfel ist ein Schild und hält eine Wunde auf. Jede andere fällt ein Ziel. Wie viele bleiben?
    do:
      - roll: d6
        count: wounds
        hits_from: 5
        as: saved
      - set:
          targets: max(targets - (wounds - saved), 0)
    value: targets
    answers:
      0: wiped_out
      1+: standing

  unharmed:
    end: {en: The volley does no harm, de: Die Salve richtet nichts aus}
    outcome: standing
    except:
      - if: targets == 0
        outcome: wiped_out
        end: {en: There was no target to hit, de: Es gab kein Ziel zu treffen}

  standing:
    end: {en: Not every target falls, de: Nicht jedes Ziel fällt}

  wiped_out:
    end: {en: No target is left, de: Kein Ziel ist übrig}

vars:
  hits: {type: int, label: {en: Hits, de: Treffer}}
  wounds: {type: int, label: {en: Wounds, de: Wunden}}

outcomes:
  standing: {label: {en: Targets are left, de: Ziele bleiben übrig}}
  wiped_out: {label: {en: No target is left, de: Kein Ziel ist übrig}}

measures:
  fallen:
    label: {en: Targets felled, de: Gefallene Ziele}
    is: before(targets) - targets

bounds:
  small:
    archers: {min: 1, max: 4}
    targets: {min: 1, max: 3}
