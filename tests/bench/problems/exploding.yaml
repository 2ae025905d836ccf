format: 1
vars:
  result: {type: int}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - {roll: 5d6!, as: result}
    next: done
  done: {end: Done}
measures:
  answer: result
