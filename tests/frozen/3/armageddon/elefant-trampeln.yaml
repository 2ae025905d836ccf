format: 1
title: {de: Elefant (Trampeln), en: Elephant (trampling)}
game: armageddon
start: blocked

nodes:
  blocked:
    number: "1"
    question:
      de: "{blockers} im Kleinfeld?"
      en: Does the hex hold a {blockers}?
    if: any(standing_of(blockers))
    yes: not_possible
    no: any_petrified

  any_petrified:
    number: "2"
    question:
      de: Stehen dort versteinerte Figuren?
      en: Are any figures there petrified?
    if: any(petrified)
    yes: enough_room
    no: other_elephants

  enough_room:
    number: "3"
    question:
      de: Bleibt dem Elefanten genug Raum?
      en: Is enough room left for the elephant?
    if: room(petrified + elephants + movers) <= capacity
    ruling: enough-room
    yes: spare_petrified
    no: not_possible

  spare_petrified:
    action:
      de: Getrampelt wird nur, wer nicht versteinert ist
      en: Only those not petrified are trampled
    next: other_elephants

  other_elephants:
    cases:
      - number: 4a
        question:
          de: Stehen dort zwei Elefanten, oder einer, neben dem kein Platz ist?
          en: Two elephants standing there, or one that leaves no room?
        if: len(elephants) >= 2 or (len(elephants) == 1 and not elephants_fit)
        ruling: own-elephants
        next: not_possible
      - number: 4b
        question:
          de: Steht dort ein Elefant, neben dem Platz ist?
          en: One elephant standing there, with room beside it?
        if: len(elephants) == 1 and elephants_fit
        ruling: own-elephants
        next: spare_elephant
      - number: 4c
        question:
          de: Steht dort kein Elefant?
          en: No elephant standing there?
        if: not any(elephants)
        next: crowded

  spare_elephant:
    action:
      de: Getrampelt wird nur, wer neben ihm steht
      en: Only those beside it are trampled
    next: crowded

  crowded:
    number: "4"   # The card has both a 4a–c and a 4.
    question: {de: "Überbesetzung?", en: "Overcrowded?"}
    if: overcrowded
    yes: any_gear
    no: not_needed

  any_gear:
    number: "5"
    question:
      de: "{gear_kinds} im Kleinfeld?"
      en: Is there a {gear_kinds}?
    if: any(gear)
    yes: one_owner
    no: any_paralysed

  one_owner:
    number: "6"
    question:
      de: Gehört das alles demselben Spieler?
      en: Does all of that belong to one player?
    if: len(owners(gear)) == 1
    yes: owner_removes_gear
    no: lot_removes_gear

  owner_removes_gear:
    action:
      de: Er nimmt davon weg, bis alles Platz hat
      en: That player takes them off until everything fits
    ruling: who-picks
    do:
      - remove: gear
        chosen_by: only(owners(gear))
        until: not overcrowded
    next: any_paralysed

  lot_removes_gear:
    action:
      de: Auswürfeln, was davon wegkommt, bis alles Platz hat
      en: Draw lots for which of them go, until everything fits
    ruling: who-picks
    do:
      - remove: gear
        by_lot: true
        until: not overcrowded
    next: any_paralysed

  any_paralysed:
    number: "7"
    question:
      de: Sind dort Krieger oder Pferde gelähmt?
      en: Are any warriors or horses there paralysed?
    if: any(paralysed)
    yes: remove_paralysed
    no: still_crowded

  remove_paralysed:
    action:
      de: Alle gelähmten Krieger und Pferde kommen vom Feld
      en: All paralysed warriors and horses leave the field
    do:
      - remove: paralysed
    next: still_crowded

  still_crowded:
    number: "8"
    question: {de: "Noch immer Überbesetzung?", en: "Still overcrowded?"}
    if: overcrowded
    yes: whose_victims
    no: finished

  whose_victims:
    turn_over: true   # The back of the card begins here.
    cases:
      - number: 9a
        question:
          de: Trifft es nur eigene Krieger und Pferde?
          en: Only own warriors and horses in the way?
        if: any(own_victims) and not any(foreign_victims)
        next: remove_own
      - number: 9b
        question:
          de: Trifft es nur fremde Krieger und Pferde?
          en: Only foreign warriors and horses in the way?
        if: any(foreign_victims) and not any(own_victims)
        next: trample_foreign
      - number: 9c
        question:
          de: Trifft es eigene und fremde?
          en: Both own and foreign ones?
        if: any(own_victims) and any(foreign_victims)
        next: trample_both
    otherwise: {to: unresolved, ruling: no-way-out}

  remove_own:
    action:
      de: Eigene Krieger und Pferde wegnehmen, bis alles Platz hat
      en: Take own warriors and horses off until everything fits
    ruling: who-picks
    do:
      - remove: victims
        chosen_by: player
        until: not overcrowded
    next: trampling_ends

  trample_foreign:
    action:
      de: >-
        Trampelwürfe. Der Getrampelte wählt je Wurf die Figur, auch erneut dieselbe.
        Elefant: {elephant_gp} Gutpunkte. Bogen töten ihn nicht; {panic_rolls} bringt Panik.
      en: >-
        Throws. The trampled player picks a figure for each, the same one again if they like.
        Elephant: {elephant_gp} Gutpunkte. Bows cannot kill it; {panic_rolls} is panic.
    do:
      - call: trampelwuerfe
        as: ending
        results: {trampler: animal}
    next: how_it_ended

  trample_both:
    action:
      de: Trampelwürfe wie bei 9b; die Betroffenen würfeln in Spielerreihenfolge.
      en: Throws as in 9b; those affected roll in player order.
    do:
      - call: trampelwuerfe
        as: ending
        results: {trampler: animal}
    next: how_it_ended

  how_it_ended:
    cases:
      - number: 10a
        question:
          de: Ist ein Elefant gestorben?
          en: Did an elephant die?
        if: ending == 'elephant_dead'
        next: crowded_by_elephant
      - number: 10b
        question:
          de: Ist ein Elefant in Panik geraten?
          en: Did an elephant panic?
        if: ending == 'panic'
        next: stampede
    otherwise: {to: trampling_ends, ruling: after-throws}

  crowded_by_elephant:
    number: "11"
    question:
      de: Überbesetzung, und ein Elefant trampelt noch?
      en: Overcrowded, with an elephant still trampling?
    if: overcrowded and any(movers)
    ruling: after-throws
    yes: {to: whose_victims, connector: true}
    no: trampling_ends

  stampede:
    action:
      de: Alle Krieger und Pferde am Boden und die Reiter dieses Elefanten kommen vom Feld
      en: All warriors and horses on the ground leave the field, and so do that elephant's riders
    ruling: after-throws
    do:
      - remove: victims + riders(trampler)
    next: trampling_ends

  trampling_ends:
    action:
      de: Das Trampeln hört auf, sobald alles Platz hat oder die Elefanten tot sind
      en: Trampling stops once everything fits or the elephants are dead
    quiet: true
    next: crowded_at_last

  crowded_at_last:
    number: "12"
    question: {de: "Bleibt eine Überbesetzung?", en: "Is the hex overcrowded even now?"}
    if: overcrowded
    yes: melee
    no: {to: finished, ruling: after-throws}

  melee:
    action:
      de: Handgemenge. Die Lenker des Elefanten beginnen, dann gilt die Spielerreihenfolge.
      en: Melee. The elephant's drivers begin, then player order applies.
    do:
      - call: handgemenge
    next: finished

  not_possible:
    end: {de: Kein Trampeln möglich, en: No trampling possible}

  not_needed:
    end: {de: Kein Trampeln nötig, en: No trampling needed}
    ruling: not-needed

  finished:
    end: {de: Trampeln beendet, en: Trampling is over}
    except:
      - if: overcrowded
        outcome: unresolved
        end:
          de: Das Trampeln ist vorbei, doch das Kleinfeld bleibt überbesetzt
          en: Trampling is over, yet the hex stays overcrowded
        ruling: no-way-out

  unresolved:
    end: {de: Ungeklärt, en: Unresolved}

terms:
  blockers: ['tortoise', 'siege_tower']
  gear_kinds: ['chariot', 'ram', 'ladder', 'onager']
  gear: standing_of(gear_kinds)
  elephants_fit: room(elephants + movers) <= capacity

vars:
  ending: {type: enum, values: [elephant_dead, panic, over], optional: true}
  trampler: {type: ref, to: figures, optional: true}

rulings:
  enough-room:
    status: inferred
    reason:
      de: Genug Raum heißt, dass Versteinerte, stehende und einziehende Elefanten zusammen ins Feld passen.
      en: Enough room means that the petrified, the standing and the moving elephants fit together.
  own-elephants:
    status: assumed
    reason:
      de: Die Karte nennt nur fremde Elefanten. Eigene zählen mit. Ein Elefant sperrt das Kleinfeld, wenn die einziehenden nicht daneben passen.
      en: The card names only foreign elephants. Own ones count too. An elephant blocks the hex if the moving ones do not fit beside it.
  not-needed:
    status: inferred
    reason:
      de: Die Karte sagt „nicht möglich“; ohne Überbesetzung gilt der Zug aber.
      en: The card says “not possible”, but with no overcrowding the move is valid.
  after-throws:
    status: inferred
    reason:
      de: Ein überlebender Elefant trampelt weiter, ein panischer bleibt stehen. Danach folgt Schritt 12, und ein Nein dort beendet das Trampeln.
      en: A surviving elephant tramples on and a panicked one stays. Step 12 follows, and a No there ends the trampling.

checks:
  only-elephants-move:
    for_each: movers
    as: f
    require: f.kind.role == 'elephant'
    message:
      de: "{f}: Bei dieser Karte ziehen nur Elefanten ein."
      en: "{f}: on this card only elephants move in."
  one-or-two-elephants:
    require: 1 <= len(movers) <= 2
    message:
      de: Ein oder zwei Elefanten von {player} müssen einziehen, nicht {len(movers)}.
      en: One or two elephants of {player} must be moving in, not {len(movers)}.

measures:
  animal_dies:
    label: {de: Ein Elefant stirbt, en: An elephant dies}
    is: any(removed where moving)
  panic:
    label: {de: Panik, en: Panic}
    is: ending == 'panic'

bounds:
  full:
    figures:
      - at_least: 1
        up_to: 2
        any_of:
          - {kind: [elephant], owner: [rot], moving: [true]}
        each_with:
          rides:
            up_to: 2
            any_of:
              - {kind: [warrior], owner: [rot]}
  small:
    figures:
      - at_least: 1
        up_to: 2
        any_of:
          - {kind: [elephant], owner: [rot], moving: [true]}
        each_with:
          rides:
            up_to: 1
            any_of:
              - {kind: [warrior], owner: [rot]}
