format: 1
examples:
  - name: two suns and no raven
    answers: [sun-1, moon-1, sun-2]
    expect: {outcome: blessing, removed: []}

  - name: one sun is too few
    answers: [sun-1, moon-1, moon-2]
    expect: {outcome: silence, path: [1, 2]}

  - name: one raven spoils two suns
    answers: [sun-1, sun-2, raven-1]
    expect: {outcome: silence, path: [1]}

  - name: two ravens
    answers: [raven-1, moon-1, raven-2]
    expect: {outcome: doom}
