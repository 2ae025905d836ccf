format: 1
examples:
  - name: the weaker camp is raided
    answers: [9, 6+4+1]
    expect: {outcome: away, vars: {camp: south, total: 8, loot: 3}}
  - name: once inside, nobody is seen
    answers: [9]
    expect: {odds: {away: 1}}
