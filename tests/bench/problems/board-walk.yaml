format: 1
state:
  size: {type: int, default: 40}
  column: {type: int, default: 5}
  row: {type: int, default: 5}
start: walk
nodes:
  walk:
    question: One square on, at random. Off the board?
    do:
      - {roll: d4, as: way}
      - set:
          column: column + (1 if way == 1 else -1 if way == 2 else 0)
          row: row + (1 if way == 3 else -1 if way == 4 else 0)
    if: column < 1 or column > size or row < 1 or row > size
    yes: edge
    no: walk
  edge: {question: "On the left?", if: column < 1, yes: left, no: elsewhere}
  left: {end: Left}
  elsewhere: {end: Elsewhere}
