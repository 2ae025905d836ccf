# yaml-language-server: $schema=../../../schemas/examples.schema.json
#
# `trampel test` spielt diese Beispiele durch und nennt jeden Pfeil, den keines nimmt.
format: 1
examples:
  - name: mit schwerer Last geht es zurück
    state: {load: 7}
    expect: {outcome: turn_back, path: ["1"]}

  - name: ohne Sturm wird nicht gewürfelt
    state: {load: 6}
    expect: {outcome: across, path: ["1", "2"]}

  - name: eine 7 rettet im Sturm die Last
    state: state.yaml
    answers: [7]
    expect:
      outcome: across
      state: {load: 4}

  - name: eine 6 kostet die Hälfte
    state: state.yaml
    answers: [6]
    expect:
      outcome: across
      state: {load: 2}

  - name: mit einer 3 geht es zurück
    state: state.yaml
    answers: [3]
    expect: {outcome: turn_back, path: ["1", "2", "3"]}
