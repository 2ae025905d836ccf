format: 1
vars:
  result: {type: int}
start: roll
nodes:
  roll:
    action: Roll
    do:
      - {roll: 6d10!kh3, as: result}
    next: done
  done: {end: Done}
measures:
  answer: result
