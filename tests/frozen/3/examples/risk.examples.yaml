format: 1
examples:
  - name: the two highest dice are compared
    state: {attackers: 3, defenders: 2}
    answers: [1+6+4, 3+5]
    expect:
      outcome: conquered
      state: {attackers: 3, defenders: 0}

  - name: a tie goes to the defender
    state: {attackers: 1, defenders: 1}
    answers: [6, 6]
    expect:
      outcome: held
      state: {attackers: 0, defenders: 1}
