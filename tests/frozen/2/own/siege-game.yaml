format: 1
title: Belagerung
state:
  attacker: {type: player, default: Rot}
  supplies: {type: int, default: 3, min: 0}
  modifiers: {type: list, of: int, default: [1]}
  troops:
    type: list
    fields:
      kind: {type: enum, values: [archer, ram]}
      strength: {type: int, default: 1}
      tired: {type: bool, default: false}
  reserve: {type: list, fields: troops, default: []}
dice:
  weather_die:
    label: Wetterwürfel
    faces: [sun, sun, rain]
tables:
  combat:
    of: {type: enum, values: [rout, hold, win]}
    file: combat.csv
  range_bonus:
    title: Reichweite
    grid: |
      Schützen | Bonus
      0        | -1
      1+       | +1
terms:
  fresh:
    is: troops where not tired
    means: Frisch ist, wer noch nicht gekämpft hat.
afterwards:
  eat:
    if: supplies ≥ 1
    label: Das Heer isst.
    do:
      - set: {supplies: supplies − 1}
