# title (de): Elefant gegen Krieger
# title (en): Elephant against warriors
# An elephant with two riders enters a hex that holds three warriors and an archer.
player: rot
figures:
  - {id: e1, kind: elephant, owner: rot, moving: true}
  - {kind: warrior, owner: rot, rides: e1, count: 2}
  - {kind: warrior, owner: blau, count: 3}
  - {kind: archer, owner: blau}
