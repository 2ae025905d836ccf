format: 1
title: {en: A Risk battle, de: Eine Schlacht in Risiko}
start: defended

state:
  attackers:
    type: int
    default: 3
    min: 0
    max: 1000
    label: {en: Attacking armies, de: Angreifende Armeen}
  defenders:
    type: int
    default: 2
    min: 0
    max: 1000
    label: {en: Defending armies, de: Verteidigende Armeen}

nodes:
  defended:
    number: "1"
    question: {en: "Is a defender left?", de: "Ist noch ein Verteidiger da?"}
    if: defenders > 0
    yes: attacked
    no: conquered

  attacked:
    number: "2"
    question: {en: "Is an attacker left?", de: "Ist noch ein Angreifer da?"}
    if: attackers > 0
    yes: fight
    no: held

  fight:
    number: "3"
    action:
      en: The attacker rolls up to three dice, the defender up to two. Pair the highest, then the next. Each pair costs its loser an army; ties go to the defender.
      de: Der Angreifer wirft bis zu drei Würfel, der Verteidiger bis zu zwei. Vergleiche die höchsten, dann die nächsten. Jedes Paar kostet den Verlierer eine Armee; Gleichstand gewinnt der Verteidiger.
    do:
      - set:
          attack_dice: min(attackers, 3)
          defence_dice: min(defenders, 2)
          pairs: min(attack_dice, defence_dice)
      - roll: d6
        count: attack_dice
        dice_as: attack
        prompt: {en: The attacker's dice, de: Die Würfel des Angreifers}
      - roll: d6
        count: defence_dice
        dice_as: defence
        prompt: {en: The defender's dice, de: Die Würfel des Verteidigers}
      - set:
          hits: sum(attack[i] > defence[i] for i in range(pairs))
          defenders: defenders - hits
          attackers: attackers - (pairs - hits)
    next: defended

  conquered:
    end: {en: The attacker wins, de: Der Angreifer siegt}

  held:
    end: {en: The defender holds, de: Der Verteidiger hält stand}

vars:
  attack_dice: {type: int}
  defence_dice: {type: int}
  pairs: {type: int}
  hits: {type: int}

measures:
  attackers_left:
    label: {en: Attacking armies left, de: Übrige Angreifer}
    is: attackers

bounds:
  small:
    attackers: {min: 0, max: 10}
    defenders: {min: 0, max: 10}
