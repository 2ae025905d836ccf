format: 1
title: {en: "Craps: the pass line", de: "Craps: die Pass Line"}
start: come_out

vars:
  total: {type: int}
  point: {type: int, label: {en: Point, de: Point}}

nodes:
  come_out:
    number: "1"
    action: {en: Roll two dice, de: Wirf zwei Würfel}
    do:
      - roll: 2d6
        as: total
    next: first_roll

  first_roll:
    cases:
      - number: 2a
        question: {en: "7 or 11?", de: "7 oder 11?"}
        if: total in [7, 11]
        next: win
      - number: 2b
        question: {en: "2, 3 or 12?", de: "2, 3 oder 12?"}
        if: total in [2, 3, 12]
        next: lose
    otherwise: mark_point

  mark_point:
    number: "3"
    action: {en: That total is your point, de: Diese Summe ist dein Point}
    do:
      - set:
          point: total
    next: roll_again

  roll_again:
    number: "4"
    action: {en: Roll again, de: Wirf noch einmal}
    do:
      - roll: 2d6
        as: total
    next: later_roll

  later_roll:
    cases:
      - number: 5a
        question: {en: "The point?", de: "Der Point?"}
        if: total == point
        next: win
      - number: 5b
        question: {en: "A 7?", de: "Eine 7?"}
        if: total == 7
        next: lose
    otherwise: roll_again

  win:
    end: {en: You win, de: Du gewinnst}

  lose:
    end: {en: You lose, de: Du verlierst}
