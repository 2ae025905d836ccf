#
# Modifiers: the card prints them as a table, and a ruling names those that applied.
format: 1
title: {en: Rallying a broken unit, de: Eine fliehende Einheit sammeln}
start: rally

state:
  courage: {type: int, default: 7, min: 5, max: 9, label: {en: Courage, de: Mut}}
  losses: {type: int, default: 1, min: 0, max: 4, label: {en: Ranks lost, de: Verlorene Reihen}}
  banner: {type: bool, default: true, label: {en: Has its banner, de: Hat ihr Banner}}
  general: {type: bool, default: false, label: {en: General is near, de: Feldherr ist nah}}
  pursued: {type: bool, default: false, label: {en: Is pursued, de: Wird verfolgt}}

modifiers:
  panic:
    title: {en: Panic, de: Panik}
    min: -2
    max: 4
    rows:
      losses: {label: {en: Ranks lost, de: Verlorene Reihen}, add: 1, per: losses}
      pursued: {label: {en: The enemy pursues, de: Der Feind verfolgt}, add: 2, if: pursued}
      banner: {label: {en: The banner flies, de: Das Banner weht}, add: -1, if: banner}
      general: {label: {en: The general is near, de: Der Feldherr ist nah}, add: -2, if: general}

nodes:
  rally:
    number: "1"
    question: {en: "Does the unit rally?", de: "Sammelt sich die Einheit?"}
    note: {en: Test once at the start of its turn., de: Einmal zu Beginn ihres Zuges prüfen.}
    do:
      - roll: 2d6 + panic
        as: total
    if: total <= courage
    yes: rallies
    no: flees

  rallies:
    end: {en: It turns to face the enemy, de: Sie wendet sich dem Feind zu}

  flees:
    end: {en: It goes on fleeing, de: Sie flieht weiter}
