#
# Model-labelled: worked out from the readings in this pack, not from the rulebook.
format: 1
examples:
  - name: no way past another team horse
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: x, kind: team_horse, owner: blau}
    expect:
      outcome: not_possible
      path: [1]
      asked: []
      removed: []

  - name: a quadriga in a tower cannot trample
    state:
      player: rot
      speed: 4
      in_tower: true
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2]
      asked: []
      removed: []

  - name: too slow at speed 2
    state:
      player: rot
      speed: 2
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2, 3]
      asked: []
      removed: []

  - name: too fast at speed 5
    state:
      player: rot
      speed: 5
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2, 3]
      asked: []
      removed: []

  - name: three units of obstacles take three horses
    state:
      player: rot
      speed: 3
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: x, kind: elephant, owner: blau}
        - {id: g1, kind: ladder, owner: blau}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5]
      asked: []
      removed: [t1, t2, t3]

  - name: a horse is lost to an obstacle even with room to spare
    state:
      player: rot
      speed: 3
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: p1, kind: warrior, owner: blau, petrified: true}
    answers: [t1]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5]
      asked: [choice rot t1 t2]
      removed: [t1]

  - name: two elephants take both horses
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: x1, kind: elephant, owner: blau}
        - {id: x2, kind: elephant, owner: blau}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5]
      asked: []
      removed: [t1, t2]

  - name: the paralysed warrior goes, and the rest fits
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: blau, paralysed: true}
        - {id: w2, kind: warrior, owner: blau}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7]
      asked: []
      removed: [w1]

  - name: the mover thins out their own warriors
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: rot}
        - {id: w2, kind: warrior, owner: rot}
        - {id: w3, kind: warrior, owner: rot}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8a]
      asked: []
      removed: [w1, w2]

  - name: 16 from a bow kills a light horse
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: a1, kind: archer, owner: blau}
        - {id: a2, kind: archer, owner: blau}
    answers: [15, 16, 11]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8b]
      asked: [roll blau, roll blau, roll blau]
      removed: [a1, t1]

  - name: it takes 18 to kill a heavy horse
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: w1, kind: warrior, owner: blau}
    answers: [17, 18]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8b]
      asked: [roll blau, roll blau]
      removed: [t1]

  - name: two players take turns against the team
    state:
      player: rot
      speed: 4
      figures:
        - {id: t1, kind: team_horse, owner: rot, moving: true}
        - {id: t2, kind: team_horse, owner: rot, moving: true}
        - {id: t3, kind: team_horse, owner: rot, moving: true}
        - {id: t4, kind: team_horse, owner: rot, moving: true}
        - {id: w1, kind: warrior, owner: rot}
        - {id: h1, kind: horse, owner: blau}
    answers: [12, 18, 4, 4]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8c]
      asked: [roll rot, roll blau, roll rot, roll blau]
      removed: [h1, w1]

  - name: four horses alone overcrowd a hex of three
    state:
      player: rot
      speed: 3
      figures:
        - {kind: team_horse, owner: rot, moving: true, count: 4}
    settings: {capacity: 3}
    expect:
      outcome: unresolved
      path: [1, 2, 3, 4, 5, 6, 7]
      removed: []
