#
# Model-labelled: worked out from the readings in this pack, not from the rulebook.
format: 1
examples:
  - name: no way past a tortoise
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: s, kind: tortoise, owner: blau}
    expect:
      outcome: not_possible
      path: [1]
      asked: []
      removed: []

  - name: too many petrified figures for the elephant to fit
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: p1, kind: warrior, owner: blau, petrified: true}
        - {id: p2, kind: warrior, owner: blau, petrified: true}
        - {id: p3, kind: horse, owner: blau, petrified: true}
    expect:
      outcome: not_possible
      path: [1, 2, 3]
      asked: []
      removed: []

  - name: one petrified figure and an elephant fill the rest
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: p1, kind: warrior, owner: blau, petrified: true}
        - {id: x, kind: elephant, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2, 3]
      asked: []
      removed: []

  - name: the petrified are spared while a warrior falls
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: p1, kind: warrior, owner: blau, petrified: true}
        - {id: p2, kind: warrior, owner: blau, petrified: true}
        - {id: w1, kind: warrior, owner: blau}
    answers: [11]
    expect:
      outcome: finished
      path: [1, 2, 3, 4c, 4, 5, 7, 8, 9b, 12]
      asked: [roll blau]
      removed: [w1]

  - name: an own elephant counts towards the two that block
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: x1, kind: elephant, owner: blau}
        - {id: x2, kind: elephant, owner: rot}
    expect:
      outcome: not_possible
      path: [1, 2, 4a]
      asked: []
      removed: []

  - name: a pair of elephants cannot join a third
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: e2, kind: elephant, owner: rot, moving: true}
        - {id: x, kind: elephant, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2, 4a]
      asked: []
      removed: []

  - name: a standing elephant and its rider are spared
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: x, kind: elephant, owner: blau}
        - {id: r, kind: warrior, owner: blau, rides: x}
        - {id: w1, kind: warrior, owner: blau}
    answers: [12, 3]
    expect:
      outcome: finished
      path: [1, 2, 4b, 4, 5, 7, 8, 9b, 12]
      asked: [roll blau, roll blau]
      removed: [w1]

  - name: four units of four need no trampling
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    expect:
      outcome: not_needed
      path: [1, 2, 4c, 4]
      asked: []
      removed: []

  - name: the owner takes off one engine, and that is enough
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: g1, kind: ram, owner: blau}
        - {id: g2, kind: ladder, owner: blau}
        - {id: w1, kind: warrior, owner: blau}
    answers: [g2]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 6, 7, 8]
      asked: [choice blau g1 g2]
      removed: [g2]

  - name: engines of two players go by lot
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: g1, kind: ram, owner: blau}
        - {id: g2, kind: onager, owner: gelb}
        - {id: w1, kind: warrior, owner: blau}
    answers: [g2]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 6, 7, 8]
      asked: [draw g1 g2]
      removed: [g2]

  - name: the crew of a removed chariot is trampled next
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: e2, kind: elephant, owner: rot, moving: true}
        - {id: c, kind: chariot, owner: blau}
        - {id: d1, kind: warrior, owner: blau, rides: c}
    answers: [5]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 6, 7, 8, 9b, 12]
      asked: [roll blau]
      removed: [c, d1]

  - name: every paralysed figure goes, even when there is room by then
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: g1, kind: ladder, owner: blau}
        - {id: w1, kind: warrior, owner: blau, paralysed: true}
        - {id: h1, kind: horse, owner: rot, paralysed: true}
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 6, 7, 8]
      asked: []
      removed: [g1, h1, w1]

  - name: the mover thins out their own figures
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: rot}
        - {id: w2, kind: warrior, owner: rot}
        - {id: w3, kind: warrior, owner: rot}
        - {id: h1, kind: horse, owner: rot}
    answers: [h1]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9a, 12]
      asked: [choice rot w1 w2 w3 h1]
      removed: [h1, w1]

  - name: 12 and 17 both stand, and the same warrior can face the next throw
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
        - {id: w3, kind: warrior, owner: blau}
        - {id: w4, kind: warrior, owner: blau}
    answers: [12, 17, 11, 4]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 12]
      asked: [roll blau, roll blau, roll blau, roll blau]
      removed: [w1, w2]

  - name: three players throw round the table from the mover
    state:
      player: rot
      order: [blau, rot, gelb]
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: gelb}
        - {id: w3, kind: warrior, owner: rot}
        - {id: w4, kind: warrior, owner: gelb}
    answers: [13, 9, 14, 15, 9]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9c, 12]
      asked: [roll rot, roll gelb, roll blau, roll rot, roll gelb]
      removed: [w2, w4]

  - name: a bow cannot kill with 18, but causes panic with 17
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {id: a1, kind: archer, owner: blau}
        - {id: a2, kind: archer, owner: blau}
        - {id: h1, kind: horse, owner: blau}
    answers: [a1, 18, a1, 17]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10b, 12]
      asked: [choice blau a1 a2 h1, roll blau, choice blau a1 a2 h1, roll blau]
      removed: [a1, a2, h1, r1]

  - name: with panic_by anyone, a warrior causes panic too
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
        - {id: w3, kind: warrior, owner: blau}
    settings: {panic_by: anyone}
    answers: [17]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10b, 12]
      asked: [roll blau]
      removed: [w1, w2, w3]

  - name: 15 kills the elephant with three Gutpunkte
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau, gp: 3}
        - {id: w2, kind: warrior, owner: blau}
        - {id: w3, kind: warrior, owner: blau}
    answers: [w1, 15]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10a, 11, 12]
      asked: [choice blau w1 w2 w3, roll blau]
      removed: [e1]

  - name: the surviving elephant goes on against a fallen rider
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: e2, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [e1, 18, 13, 6]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10a, 11, 9c, 12]
      asked: [choice rot e1 e2, roll blau, roll rot, roll blau]
      removed: [e1, w1]

  - name: the dead elephant's riders strike first, once each
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {id: r2, kind: warrior, owner: rot, rides: e1}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
        - {id: w3, kind: warrior, owner: blau}
        - {id: w4, kind: warrior, owner: blau}
    answers: [18, 11, 12, 12]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10a, 11, 12]
      asked: [roll blau, roll rot, roll rot, roll blau]
      removed: [e1, r1, w1]

  - name: no way past a siege tower, even one's own
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: s, kind: siege_tower, owner: rot}
    expect:
      outcome: not_possible
      path: [1]
      asked: []
      removed: []

  - name: size overrides the room of a kind
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: g1, kind: onager, owner: blau, size: 3}
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 6, 7, 8]
      asked: []
      removed: [g1]

  - name: Gutpunkte count for standing and not for panic
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: a1, kind: archer, owner: blau, gp: 2}
        - {id: a2, kind: archer, owner: blau, gp: 2}
        - {id: a3, kind: archer, owner: blau, gp: 2}
    answers: [10, 15, 9]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 12]
      asked: [roll blau, roll blau, roll blau]
      removed: [a1]

  - name: team horses that stand are ordinary victims
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: x1, kind: team_horse, owner: blau}
        - {id: x2, kind: team_horse, owner: blau}
        - {id: x3, kind: team_horse, owner: blau}
    answers: [18, 11]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 12]
      asked: [roll blau, roll blau]
      removed: [x1]

  - name: striker and target both bring their Gutpunkte
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1, gp: 2}
        - {id: w1, kind: warrior, owner: blau, gp: 1}
        - {id: w2, kind: warrior, owner: blau, gp: 1}
        - {id: w3, kind: warrior, owner: blau, gp: 1}
        - {id: w4, kind: warrior, owner: blau, gp: 1}
    answers: [17, 10, 12, 12, 12, 12, 11]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10a, 11, 12]
      asked: [roll blau, roll rot, roll blau, roll blau, roll blau, roll blau, roll rot]
      removed: [e1, w1]

  - name: the last side in a melee takes its own figures off
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {id: r2, kind: warrior, owner: rot, rides: e1}
        - {id: w1, kind: warrior, owner: rot}
        - {id: w2, kind: warrior, owner: rot}
        - {id: w3, kind: warrior, owner: rot}
        - {id: h1, kind: horse, owner: blau}
    answers: [18, 12]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9c, 10a, 11, 12]
      asked: [roll rot, roll rot]
      removed: [e1, h1, r1]

  - name: two elephants alone overcrowd a hex of three
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: e2, kind: elephant, owner: rot, moving: true}
    settings: {capacity: 3}
    expect:
      outcome: unresolved
      path: [1, 2, 4c, 4, 5, 7, 8]
      asked: []
      removed: []

  - name: five units fit when capacity is 5
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
        - {id: w3, kind: warrior, owner: blau}
    settings: {capacity: 5}
    expect:
      outcome: not_needed
      path: [1, 2, 4c, 4]
      asked: []
      removed: []

  - name: by the rulebook, the players say how each throw and strike ends
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {kind: warrior, owner: blau, count: 4}
    settings: {combat: ask}
    answers: [nothing, animal_dies, no, yes]
    expect:
      outcome: finished
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10a, 11, 12]
      asked:
        - choice blau animal_dies victim_dies nothing
        - choice blau animal_dies victim_dies nothing
        - question rot yes no
        - question blau yes no
      removed: [e1, r1]

  - name: a panicked elephant that is too large for the hex leaves nobody to fight
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true, size: 5}
        - {id: a1, kind: archer, owner: blau}
    answers: [17]
    expect:
      outcome: unresolved
      path: [1, 2, 4c, 4, 5, 7, 8, 9b, 10b, 12]
      removed: [a1]

  - name: a melee among the mover's own figures
    state:
      player: rot
      figures:
        - {id: e1, kind: elephant, owner: rot, moving: true}
        - {id: r1, kind: warrior, owner: rot, rides: e1}
        - {id: r2, kind: warrior, owner: rot, rides: e1}
        - {id: r3, kind: archer, owner: rot, rides: e1}
        - {kind: warrior, owner: rot, count: 3}
        - {id: h1, kind: horse, owner: blau}
    answers: [18, r1, 12, r3]
    expect:
      outcome: finished
      removed: [e1, h1, r1, r3]

  - name: a siege tower with four warriors on it blocks the way
    state:
      player: rot
      figures:
        - {kind: elephant, owner: rot, moving: true}
        - {id: tower, kind: siege_tower, owner: blau}
        - {kind: warrior, owner: blau, rides: tower, count: 4}
    expect:
      outcome: not_possible
      removed: []
