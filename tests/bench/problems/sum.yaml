format: 1
vars:
  result: {type: int}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - {roll: 20d6, as: result}
    next: done
  done: {end: Done}
measures:
  answer: result
