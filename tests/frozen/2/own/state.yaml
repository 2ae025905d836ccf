troops:
  - {kind: archer, Anzahl: 2}
