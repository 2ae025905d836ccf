# title (de): Quadriga gegen Krieger
# title (en): Quadriga against warriors
# A team of four and its chariot run into two warriors.
player: rot
speed: 4
figures:
  - {kind: team_horse, owner: rot, moving: true, count: 4}
  - {id: q1, kind: chariot, owner: rot, moving: true}
  - {kind: warrior, owner: rot, rides: q1}
  - {kind: warrior, owner: blau, count: 2}
