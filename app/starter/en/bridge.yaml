# yaml-language-server: $schema=../../../schemas/flow.schema.json
#
# A flow is a chart: boxes, and arrows between them. In this folder, try
#   trampel run bridge.yaml state.yaml     get a ruling
#   trampel render bridge.yaml             draw it
#   trampel validate                       check every file
#   trampel test                           run bridge.examples.yaml
format: 1
title: Crossing the bridge
version: "0.1"

# What the chart must be told about the situation in the game.
state:
  load: {type: int, min: 0, max: 10}
  storm: {type: bool, default: false}

# Numbers that a club may change. Say where each comes from: printed, inferred or assumed.
settings:
  most_load:
    type: int
    default: 6
    status: assumed
    reason: The card gives no number.

start: heavy
nodes:
  heavy:                                  # A box's id. Arrows name it.
    number: "1"                           # The step number on the card.
    question: Is the load over {most_load}?   # {…} shows a setting's value.
    if: load > most_load                  # Leave `if` out, and a person is asked.
    yes: turn_back
    no: stormy

  stormy:
    number: "2"
    question: Is there a storm?
    if: storm
    yes: balance
    no: across

  balance:
    number: "3"
    question: Roll two dice to keep your balance
    do:
      - roll: 2d6
        as: total
    value: total                          # Leave `value` out, and a person is asked.
    answers:                              # Numbers and ranges, or words such as Left and Right.
      2-3: turn_back
      4-6: drop_load
      7+: across

  drop_load:
    action: Half of the load falls into the river
    do:
      - set:
          load: load // 2
    next: across

  across:
    end: You are across

  turn_back:
    end: You must turn back
