format: 1
state:
  attacks: {type: int, default: 20}
vars:
  dealt: {type: int}
start: attack
nodes:
  attack:
    action: Hit on 3+, with a 6 counting twice and a 1 rolled again; wound on 4+; save on 4+; d3 damage each
    do:
      - {roll: d6, count: attacks, reroll: [1], score: 2 if die == 6 else 1 if die >= 3 else 0, as: hits}
      - {roll: d6, count: hits, hits_from: 4, as: wounds}
      - {roll: d6, count: wounds, score: die < 4, as: unsaved}
      - {roll: d3, count: unsaved, as: dealt}
    next: done
  done: {end: Done}
measures:
  answer: dealt
