#
# Model-labelled: worked out from the readings in this pack, not from the rulebook.
format: 1
examples:
  - name: no rolling at speed 2
    state:
      player: rot
      speed: 2
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
    expect:
      outcome: not_possible
      path: [1]
      asked: []
      removed: []

  - name: no rolling over a ladder
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: g1, kind: ladder, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2]
      asked: []
      removed: []

  - name: no rolling over a tortoise
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: s, kind: tortoise, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2]
      asked: []
      removed: []

  - name: survival rolls go round the table and ignore Gutpunkte
    state:
      player: rot
      order: [gelb, blau, rot]
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau, gp: 3}
        - {id: w2, kind: warrior, owner: gelb}
        - {id: w3, kind: warrior, owner: rot}
    answers: [4, 12, 11]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8c]
      asked: [roll rot, roll gelb, roll blau]
      removed: [w1, w3]

  - name: nothing is in the chariot's way
    state:
      player: rot
      speed: 3
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
    expect:
      outcome: finished
      path: [1, 2, 3]
      asked: []
      removed: []

  - name: all horses go, whoever owns them
    state:
      player: rot
      speed: 3
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: h1, kind: horse, owner: rot}
        - {id: h2, kind: horse, owner: blau}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5]
      asked: []
      removed: [h1, h2]

  - name: both warriors roll too low
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [11, 3]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6]
      asked: [roll blau, roll blau]
      removed: [w1, w2]

  - name: one survivor boards and fits
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [11, 12]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8c]
      asked: [roll blau, roll blau]
      removed: [w1]

  - name: an own survivor makes one too many aboard
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: d2, kind: warrior, owner: rot, rides: c}
        - {id: a1, kind: archer, owner: rot}
    answers: [14, a1]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8b]
      asked: [roll rot, choice rot d1 d2 a1]
      removed: [a1]

  - name: the crew fights a boarder
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: d2, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
    answers: [14, 5, 6, 13]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8c]
      asked: [roll blau, roll rot, roll rot, roll blau]
      removed: [d1]

  - name: two boarders outnumber the driver, and the chariot stays overcrowded
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [12, 18]
    expect:
      outcome: unresolved
      path: [1, 2, 3, 4, 5, 6, 7, 8a]
      asked: [roll blau, roll blau]
      removed: []

  - name: two against two, so nobody drives
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: d2, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [12, 12]
    expect:
      outcome: unresolved
      path: [1, 2, 3, 4, 5, 6, 7, 8a]
      asked: [roll blau, roll blau]
      removed: []
