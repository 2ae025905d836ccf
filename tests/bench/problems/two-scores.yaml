format: 1
vars:
  result: {type: bool}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - roll: 30d6
        score: {hits: die >= 4, sixes: die == 6}
      - set: {result: hits >= 15 and sixes >= 5}
    next: done
  done: {end: Done}
measures:
  answer: result
