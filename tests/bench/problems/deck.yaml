format: 1
state:
  size: {type: int}
  deck:
    type: list
    fields:
      points: {type: int}
  hand: {type: list, fields: deck, default: []}
start: deal
nodes:
  deal:
    action: Deal a hand
    do:
      - {move: deck, to: hand, by_lot: true, count: size}
    next: done
  done: {end: Done}
measures:
  answer: sum(hand.points)
