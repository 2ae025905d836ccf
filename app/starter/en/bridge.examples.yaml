# yaml-language-server: $schema=../../../schemas/examples.schema.json
#
# `trampel test` runs these, and names each arrow that none of them takes.
format: 1
examples:
  - name: a heavy load must turn back
    state: {load: 7}
    expect: {outcome: turn_back, path: ["1"]}

  - name: calm weather needs no roll
    state: {load: 6}
    expect: {outcome: across, path: ["1", "2"]}

  - name: a 7 keeps the load in a storm
    state: state.yaml
    answers: [7]
    expect:
      outcome: across
      state: {load: 4}

  - name: a 6 loses half of it
    state: state.yaml
    answers: [6]
    expect:
      outcome: across
      state: {load: 2}

  - name: a 3 turns you back
    state: state.yaml
    answers: [3]
    expect: {outcome: turn_back, path: ["1", "2", "3"]}
