format: 1
title: Our club's rules
reason: We like a crowd.
extends: armageddon
settings:
  capacity: {default: 5}
