#
# Model-labelled: worked out from the readings in this pack, not from the rulebook.
format: 1
examples:
  - name: boarders who outnumber the driver must fight for room
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau}
    answers: [12, 18, 5, 12]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8c]
      removed: [d1]

  - name: with room aboard, a tie leaves nobody driving
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
    answers: [12]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8a]
      removed: []

  - name: with room aboard, the mover's own warriors drive on
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: rot}
    answers: [12]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6, 7, 8a]
      removed: []

  - name: too many own warriors are thinned out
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
      removed: [a1]

  - name: nobody survives to board
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
    answers: [11]
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5, 6]
      removed: [w1]

  - name: a horse goes, and the rest fits
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: h1, kind: horse, owner: blau}
    expect:
      outcome: finished
      path: [1, 2, 3, 4, 5]
      removed: [h1]

  - name: nothing is in the way
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
    expect:
      outcome: finished
      path: [1, 2, 3]
      removed: []

  - name: a ram is in the way
    state:
      player: rot
      speed: 4
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: g1, kind: ram, owner: blau}
    expect:
      outcome: not_possible
      path: [1, 2]
      removed: []

  - name: too slow
    state:
      player: rot
      speed: 2
      figures:
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
    expect:
      outcome: not_possible
      path: [1]
      removed: []
