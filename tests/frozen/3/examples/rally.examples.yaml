format: 1
examples:
  - name: The banner makes up for one lost rank
    answers: [7]
    expect: {outcome: rallies, vars: {total: 7}}

  - name: Panic is at most 4
    state: {losses: 4, pursued: true, banner: false}
    answers: [4]
    expect: {outcome: flees, vars: {total: 8}}

  - name: With the general near, five units in six rally
    state: {general: true}
    expect:
      odds: {rallies: 5/6}
