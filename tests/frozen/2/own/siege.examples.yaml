format: 1
examples:
  - name: Regen, dann eine Salve, die Ablösung und der Sturm
    state: state.yaml
    answers: [order, Salve, rain, Schießen, sun, 1, 0, 6+2]
    expect:
      outcome: won
      state:
        troops: [{id: archer-2, kind: archer}, {kind: ram, strength: 2}]
        reserve: [{id: archer-1, kind: archer}]
  - name: die Zeichen wenden einen schwachen Sturm
    state: state.yaml
    answers: [storm, 2, 7, 66, 1, 8]
    expect: {outcome: won}
