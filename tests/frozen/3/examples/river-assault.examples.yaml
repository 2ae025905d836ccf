format: 1
examples:
  - name: a weaker attacker uses the first column
    state: {attack: 3, defence: 4}
    answers: [3]
    expect: {outcome: destroyed}

  - name: 5 against 2 is rounded down
    state: {attack: 5, defence: 2}
    answers: [2]
    expect: {outcome: repelled}

  - name: 6 against 2 is not
    answers: [2]
    expect: {outcome: crossed}

  - name: the last column has no upper end
    state: {attack: 30, defence: 1}
    answers: [3]
    expect: {outcome: overrun}
