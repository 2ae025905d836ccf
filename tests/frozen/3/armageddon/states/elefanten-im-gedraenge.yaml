# title (de): Elefanten im Gedränge
# title (en): Elephants in a crowd
# Two elephants meet engines, a paralysed horse and three players.
player: rot
order: [rot, gelb, blau]
figures:
  - {id: e1, kind: elephant, owner: rot, moving: true}
  - {id: e2, kind: elephant, owner: rot, moving: true}
  - {kind: warrior, owner: rot, rides: e1}
  - {kind: ram, owner: blau}
  - {kind: ladder, owner: gelb}
  - {kind: horse, owner: gelb, paralysed: true}
  - {kind: warrior, owner: blau, gp: 2}
