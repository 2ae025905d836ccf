format: 1
examples:
  - name: 11 wins at once
    answers: [11]
    expect: {outcome: win, path: [1, 2a]}

  - name: 12 loses at once
    answers: [12]
    expect: {outcome: lose, path: [1, 2b]}

  - name: the point comes again, and 11 no longer counts
    answers: [6, 11, 6]
    expect: {outcome: win, path: [1, 3, 4, 4, 5a]}

  - name: a 7 comes before the point
    answers: [4, 7]
    expect: {outcome: lose, path: [1, 3, 4, 5b]}
