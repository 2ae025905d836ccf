format: 1
extends: siege-game
state:
  troops:
    fields:
      kind:
        values:
          tower: {label: Turm}
