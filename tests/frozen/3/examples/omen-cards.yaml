#
# A deck: cards are dealt by lot, and one is added.
format: 1
title: {en: Reading the omens, de: Die Omen lesen}
start: deal

state:
  deck:
    type: list
    label: {en: Deck, de: Stapel}
    fields:
      omen:
        type: enum
        label: {en: Omen, de: Omen}
        values:
          sun: {label: {en: sun, de: Sonne}}
          moon: {label: {en: moon, de: Mond}}
          raven: {label: {en: raven, de: Rabe}}
    default:
      - {omen: sun, count: 5}
      - {omen: moon, count: 4}
      - {omen: raven, count: 3}
  hand:
    type: list
    fields: deck
    default: []
    label: {en: Hand, de: Hand}

nodes:
  deal:
    number: "1"
    question: {en: "Draw three cards. How many are ravens?", de: "Ziehe drei Karten. Wie viele sind Raben?"}
    do:
      - move: hand   # Cards of an earlier reading do not count.
        to: deck
      - move: deck
        to: hand
        by_lot: true
        count: 3
    value: len(hand where omen == 'raven')
    answers:
      0: sunny
      1: foreboding
      2+: doom

  sunny:
    number: "2"
    question: {en: "At least two suns?", de: "Mindestens zwei Sonnen?"}
    if: len(hand where omen == 'sun') >= 2
    yes: blessing
    no: silence

  foreboding:
    action: {en: Shuffle one more raven into the deck, de: Mische einen weiteren Raben in den Stapel}
    do:
      - add: deck
        with: {omen: raven}
    next: silence

  blessing:
    end: {en: The gods are with you, de: Die Götter sind mit euch}

  silence:
    end: {en: The gods are silent, de: Die Götter schweigen}

  doom:
    end: {en: The army will not march, de: Das Heer marschiert nicht}

afterwards:
  shuffle-back:
    label: {en: The hand is shuffled back into the deck., de: Die Hand wird wieder in den Stapel gemischt.}
    do:
      - move: hand
        to: deck

bounds:
  full_deck: {}
