#
# The throws, called by both trampling charts. The stand-in formula is in the game's terms
# `roll_kills` and `roll_falls`.
format: 1
title: {de: Trampelwürfe, en: Throws}
game: armageddon
start: mover_first

nodes:
  mover_first:
    action:
      de: Der Spieler am Zug ist zuerst an der Reihe
      en: The moving player has the first turn
    ruling: throws
    quiet: true
    do:
      - set:
          turn: player
    next: go_on

  go_on:
    question:
      de: Überbesetzung, und noch ein Tier und ein Opfer da?
      en: Overcrowded, with an animal and a victim left?
    if: overcrowded and any(movers) and any(victims)
    quiet: true
    yes: has_victim
    no: over

  has_victim:
    question:
      de: Hat, wer an der Reihe ist, dort Krieger oder Pferde?
      en: Has the player on turn a warrior or horse there?
    if: any(owned_by(turn, victims))
    quiet: true
    yes: choose
    no: next_player

  choose:
    action:
      de: >-
        Er wählt seine Figur, der Spieler am Zug das Tier.
        Panik des Elefanten bei genau {panic_rolls} ({panic_by}).
      en: >-
        They pick their figure, the moving player the animal.
        An elephant panics on exactly {panic_rolls} ({panic_by}).
    quiet: true
    do:
      - pick: owned_by(turn, victims)
        by: turn
        as: victim
        prompt: {de: "Welche Figur wird getrampelt?", en: "Which figure is trampled?"}
      - pick: movers
        by: player
        as: animal
        prompt: {de: "Welches Tier trampelt?", en: "Which animal tramples?"}
    next: result

  result:
    do:
      - roll: dice
        by: turn
        for: victim
        as: throw
    ask_if: combat == 'ask'
    ask: turn
    prompt:
      de: "{animal} trampelt {victim}. Wie geht der Wurf nach eurem Regelbuch aus?"
      en: "{animal} tramples {victim}. How does the throw end by your rulebook?"
    match: first
    cases:
      - id: panic
        question: {de: Der Elefant gerät in Panik, en: The elephant panics}
        only_if: against_elephant and (victim.kind == 'archer' or panic_by == 'anyone')
        if: throw in panic_rolls
        next: panic
      - id: animal_dies
        question: {de: Das Tier stirbt, en: The animal dies}
        only_if: is_warrior(victim) and not (against_elephant and victim.kind == 'archer')
        if: roll_kills(throw, victim.gp, animal_gp)
        ruling: combat
        next: remove_animal
      - id: victim_dies
        question: {de: Die Figur fällt, en: The figure falls}
        if: roll_falls(throw, victim.gp, animal_gp)
        ruling: combat
        next: remove_victim
      - id: nothing
        question: {de: Die Figur hält stand, en: The figure stands}
        if: not roll_falls(throw, victim.gp, animal_gp)
        ruling: combat
        next: next_player

  remove_animal:
    action: {de: Das Tier kommt vom Feld, en: The animal leaves the field}
    quiet: true
    do:
      - remove: animal
    next: was_elephant

  was_elephant:
    question: {de: "War es ein Elefant?", en: "Was it an elephant?"}
    if: against_elephant
    quiet: true
    yes: elephant_dead
    no: next_player

  remove_victim:
    action: {de: Die Figur kommt vom Feld, en: The figure leaves the field}
    quiet: true
    do:
      - remove: victim
    next: next_player

  next_player:
    action: {de: Der nächste Spieler ist an der Reihe, en: The turn passes to the next player}
    quiet: true
    do:
      - set:
          turn: player_after(turn)
    next: go_on

  panic:
    end: {de: Die Würfe enden mit Panik, en: The throws end in panic}
    quiet: true

  elephant_dead:
    end: {de: Die Würfe enden mit seinem Tod, en: The throws end with its death}
    quiet: true

  over:
    end: {de: Die Würfe sind vorbei, en: The throws are over}
    quiet: true

terms:
  against_elephant:
    is: animal.kind.role == 'elephant'
    means:
      de: >-
        Bei einem Trampelwurf gilt der erste Fall, der zutrifft. In Panik gerät nur ein Elefant,
        und nur durch die Figuren unter „Panik durch“. Ein Tier töten nur Krieger, einen Elefanten kein Bogen.
      en: >-
        In a throw, the first case that applies counts. Only an elephant panics, and only
        through the figures under “Panic caused by”. Only warriors kill an animal, and no archer an elephant.
  animal_gp: elephant_gp if against_elephant else gp_of_team_horse
  gp_of_team_horse: heavy_horse_gp if animal.heavy else light_horse_gp

vars:
  turn: {type: player}
  victim: {type: ref, to: figures, label: {de: Getrampelt wird, en: Trampled}}

results:
  animal: {type: ref, to: figures, optional: true, label: {de: Es trampelt, en: Trampling}}

rulings:
  throws:
    status: assumed
    reason:
      de: Gewürfelt wird reihum, ab dem Spieler am Zug; er wählt das Tier. Nur Krieger können es töten.
      en: Throws go round from the moving player, who picks the animal. Only warriors can kill it.
