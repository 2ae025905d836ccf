format: 1
examples:
  - name: Of the two nearest heroes, the troll takes the one without a torch
    answers: [3]
    expect: {outcome: feasts, removed: [witch-1]}

  - name: A leap must be longer than the distance
    answers: [2]
    expect: {outcome: growls, vars: {prey: witch-1}}

  - name: An empty marsh
    state: {heroes: []}
    expect: {outcome: sleeps}
