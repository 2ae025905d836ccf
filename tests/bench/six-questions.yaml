format: 1
title: Six questions
state:
  player: {type: player}
  speed: {type: int, min: 0, max: 9}
  figures:
    type: list
    fields:
      kind: {type: enum, values: [warrior, horse, elephant, ram, tower]}
      owner: {type: player}
      size: {type: int, min: 0, max: 9}
      paralysed: {type: bool}
start: q1
nodes:
  q1:
    question: A tower?
    if: any(f.kind == 'tower' for f in figures)
    yes: blocked
    no: q2
  q2:
    question: Fast enough?
    if: speed in [3, 4]
    yes: q3
    no: slow
  q3:
    question: Two elephants?
    if: sum(f.kind == 'elephant' for f in figures) >= 2
    yes: elephants
    no: q4
  q4:
    question: Overcrowded?
    if: sum(f.size for f in figures) > 8
    yes: q5
    no: room
  q5:
    question: Anyone paralysed?
    if: any(f.paralysed for f in figures)
    yes: paralysed
    no: q6
  q6:
    question: Foreign warriors or horses?
    if: any(f.owner != player and f.kind in ['warrior', 'horse'] for f in figures)
    yes: throws
    no: own
  blocked: {end: Blocked}
  slow: {end: Too slow}
  elephants: {end: Elephants}
  room: {end: Room enough}
  paralysed: {end: Paralysed}
  throws: {end: Throws}
  own: {end: Own figures}
