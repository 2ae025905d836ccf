#
# Model-labelled: worked out from the readings in this pack, not from the rulebook.
format: 1
examples:
  - name: too slow, so the whole quadriga stays outside
    state:
      player: rot
      speed: 2
      figures:
        - {id: h1, kind: team_horse, owner: rot, moving: true}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
    expect:
      outcome: not_possible
      removed: []
      state: {figures: []}

  - name: the team tramples one warrior, and the chariot rolls over the other
    state:
      player: rot
      speed: 4
      figures:
        - {kind: team_horse, owner: rot, moving: true, count: 3}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: w1, kind: warrior, owner: blau}
        - {id: w2, kind: warrior, owner: blau, gp: 1}
    answers: [w1, 5, 11]
    expect:
      outcome: finished
      removed: [w1, w2]

  - name: an elephant costs both horses, so the chariot stops
    state:
      player: rot
      speed: 3
      figures:
        - {id: h1, kind: team_horse, owner: rot, moving: true}
        - {id: h2, kind: team_horse, owner: rot, moving: true}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: e1, kind: elephant, owner: blau}
    expect:
      outcome: stopped
      removed: [h1, h2]

  - name: a ram costs one horse and then stops the chariot
    state:
      player: rot
      speed: 3
      figures:
        - {id: h1, kind: team_horse, owner: rot, moving: true}
        - {id: h2, kind: team_horse, owner: rot, moving: true, heavy: true}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {id: r1, kind: ram, owner: blau}
    answers: [h1]
    expect:
      outcome: stopped
      removed: [h1]

  - name: a team that alone overcrowds the hex leaves the move unresolved
    settings: {capacity: 1}
    state:
      player: rot
      speed: 3
      figures:
        - {kind: team_horse, owner: rot, moving: true, count: 2}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
    expect:
      outcome: unresolved
      removed: []

  - name: two boarders take the reins of an overcrowded chariot
    state:
      player: rot
      speed: 3
      figures:
        - {kind: team_horse, owner: rot, moving: true, count: 2}
        - {id: c, kind: chariot, owner: rot, moving: true}
        - {id: d1, kind: warrior, owner: rot, rides: c}
        - {kind: warrior, owner: blau, count: 2}
    answers: [12, 12]
    expect:
      outcome: unresolved
      removed: []
