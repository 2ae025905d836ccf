format: 1
title: {en: Assault across a river, de: Angriff über den Fluss}
state:
  attack: {type: int, default: 6, min: 1, max: 30, label: {en: Attack, de: Angriff}}
  defence: {type: int, default: 2, min: 1, max: 30, label: {en: Defence, de: Verteidigung}}
tables:
  combat:
    title: {en: Combat results, de: Kampfergebnisse}
    of: {type: enum, values: [AE, AR, DR, DE]}
    grid: |
      d6 | 1:2 | 1:1 | 2:1 | 3:1 | 4:1
      1  | AE  | AE  | AR  | AR  | DR
      2  | AE  | AR  | AR  | DR  | DR
      3  | AE  | AR  | DR  | DR  | DE
      4  | AR  | AR  | DR  | DR  | DE
      5  | AR  | DR  | DR  | DE  | DE
      6  | DR  | DR  | DE  | DE  | DE
start: fight
nodes:
  fight:
    question:
      en: Set attack against defence, round down, and roll in that column
      de: Setze Angriff und Verteidigung ins Verhältnis, runde ab und würfle in dieser Spalte
    do:
      - roll: d6
        as: total
    value: combat(total, attack, defence)
    answers:
      AE: {to: destroyed, label: {en: "AE (attacker eliminated)", de: "AE (Angreifer vernichtet)"}}
      AR: {to: repelled, label: {en: "AR (attacker retreats)", de: "AR (Angreifer weicht zurück)"}}
      DR: {to: crossed, label: {en: "DR (defender retreats)", de: "DR (Verteidiger weicht zurück)"}}
      DE: {to: overrun, label: {en: "DE (defender eliminated)", de: "DE (Verteidiger vernichtet)"}}
  destroyed: {end: {en: The attacker is destroyed, de: Der Angreifer ist vernichtet}}
  repelled: {end: {en: The attacker falls back, de: Der Angreifer weicht zurück}}
  crossed: {end: {en: The defender falls back, de: Der Verteidiger weicht zurück}}
  overrun: {end: {en: The defender is destroyed, de: Der Verteidiger ist vernichtet}}
