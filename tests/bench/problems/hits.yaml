format: 1
vars:
  result: {type: int}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - {roll: 30d6, reroll: [1], hits_from: 5, as: result}
    next: done
  done: {end: Done}
measures:
  answer: result
