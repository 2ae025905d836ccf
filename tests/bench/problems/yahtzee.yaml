# Three rolls, keeping the largest group each time. By symmetry, the kept dice may as well be ones.
format: 1
vars:
  kept: {type: int, default: 0}
  rolls_left: {type: int, default: 3}
start: roll
nodes:
  roll:
    question: Any rolls left?
    do:
      - {roll: d6, count: 5 - kept, dice_as: dice}
      - set:
          kept: max(sum(die == face for die in dice) + (kept if face == 1 else 0) for face in 1..6)
          rolls_left: rolls_left - 1
    if: rolls_left > 0
    yes: roll
    no: done
  done: {end: Done}
measures:
  answer: kept
