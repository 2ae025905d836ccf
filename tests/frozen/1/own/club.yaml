format: 1
extends: bridge
settings:
  safe_from: {default: 6}
nodes:
  heavy:
    if: load > 7
