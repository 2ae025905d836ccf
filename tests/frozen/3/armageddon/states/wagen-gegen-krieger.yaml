# title (de): Wagen gegen Krieger
# title (en): Chariot against warriors
# A chariot with a crew of two rolls over a horse and two warriors.
player: rot
speed: 3
figures:
  - {id: q1, kind: chariot, owner: rot, moving: true}
  - {kind: warrior, owner: rot, rides: q1, count: 2}
  - {kind: horse, owner: blau}
  - {kind: warrior, owner: blau, count: 2}
