# title (de): Gespann gegen Bogenschützen
# title (en): Team against archers
# A team of four, two of them heavy, runs into two archers.
player: rot
speed: 4
figures:
  - {kind: team_horse, owner: rot, moving: true, count: 2}
  - {kind: team_horse, owner: rot, moving: true, heavy: true, count: 2}
  - {kind: archer, owner: blau, count: 2}
