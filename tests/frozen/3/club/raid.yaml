format: 1
title: Raid
state:
  night: {type: bool, default: false}
  camps:
    type: list
    fields: {guards: {type: int, min: 0, max: 3}}
    default: [{id: north, guards: 2}, {id: south, guards: 1}]
vars: {loot: 0}
modifiers:
  cover:
    max: 1
    rows:
      dark: {label: At night, add: 2, if: night}
      guards: {label: Each guard, add: -1, per: camp.guards}
start: choose
nodes:
  choose:
    action: Choose a camp
    note: Count only the guards who are awake.
    do:
      - draw: camps
        as: camp
        prefer: [{label: The least guarded, lowest: guards}]
    next: sneak
  sneak:
    question: Do you get into {camp}?
    do: [{roll: 3d6!kh2 + cover, as: total}]
    if: total >= 7
    yes: search
    no: seen
  search:
    action: Search the tents
    do:
      - {roll: d6, count: 3, score: {finds: die >= 4, gems: die == 6}}
      - set: {loot: finds + gems}
    next: away
  away: {end: "You get away with {loot} coins"}
  seen: {end: You are seen}
