format: 1
title: Sturm auf die Mauer
game: siege-game
start: [order, {to: storm, label: Gleich stürmen}]
nodes:
  order:
    number: "1"
    question: Was befiehlst du?
    by: attacker
    answers:
      Sturm: storm
      Salve: {to: weather, label: {de: Schießen, en: Shoot}, only_if: any(fresh)}
  weather:
    question: Wie ist das Wetter?
    do:
      - {roll: weather_die, as: sky}
    value: sky
    answers:
      sun: volley
      rain: {to: order, label: nächste Runde, connector: true}
  volley:
    question: Wie viele treffen?
    do:
      - {roll: W6, count: len(fresh), reroll: [1], hits_from: 5, as: hits}
      - {roll: 2d6, score: 2 if die == 6 else 0, as: lucky}
    value: hits + lucky + range_bonus(len(troops where kind == 'archer'))
    answers:
      ≤0: lost
      1..2: relief
    otherwise: won
  relief:
    action: Eine Einheit geht in die Reserve, und ein Widder kommt
    do:
      - {move: troops, to: reserve, by_lot: true, count: 1}
      - {add: troops, with: {kind: ram, strength: 2}}
    next: storm
  storm:
    question: Wirf auf der Kampftabelle
    do:
      - {roll: 2d6kh1 + sum(modifiers), as: total}
    value: combat(total, sum(troops.strength), 2)
    answers:
      rout, hold: omens
      win: won
  omens:
    question: Was sagen die Zeichen?
    do:
      - {roll: d%, as: percent}
      - {roll: d66, as: entry}
      - {roll: 4dF, as: fate}
      - {roll: 1d6!, as: open_ended}
    cases:
      - {question: "Günstig?", if: "percent in 1..10 and entry in [11..16, 66] and fate + open_ended > 6", next: won}
    otherwise: lost
  won: {end: Die Mauer fällt}
  lost: {end: "Der Sturm scheitert; {supplies} Vorräte bleiben"}
