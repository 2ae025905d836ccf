format: 1
vars:
  result: {type: int}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - {roll: 10d10kh5, as: result}
    next: done
  done: {end: Done}
measures:
  answer: result
