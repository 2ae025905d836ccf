format: 1
examples:
  - name: far away, a 4 misses
    state: {archers: 2, distance: far}
    answers: [4+2]
    expect: {outcome: standing, path: [1]}

  - name: hits that do not wound
    answers: [2, 3+1]
    expect: {outcome: standing, path: [1, 2]}

  - name: a 6 wounds twice, and one shield holds
    answers: [6+5+3+2+2+1, 6+4+1, 5+2+2]
    expect:
      outcome: standing
      state: {targets: 1}

  - name: players may give just the counts
    answers: [5, 4, 0]
    expect:
      outcome: wiped_out
      state: {targets: 0}
