# yaml-language-server: $schema=../../../schemas/flow.schema.json
#
# Ein Ablauf ist eine Karte: Kästen, und Pfeile dazwischen. Probiere in diesem Ordner
#   trampel run bridge.yaml state.yaml     entscheiden lassen
#   trampel render bridge.yaml             zeichnen
#   trampel validate                       jede Datei prüfen
#   trampel test                           bridge.examples.yaml durchspielen
format: 1
title: Über die Brücke
version: "0.1"

# Was die Karte über die Lage im Spiel wissen muss.
state:
  load: {type: int, min: 0, max: 10, label: Last}
  storm: {type: bool, default: false, label: Sturm}

# Zahlen, die ein Verein ändern darf. Sage bei jeder, woher sie kommt:
# printed (gedruckt), inferred (erschlossen) oder assumed (angenommen).
settings:
  most_load:
    type: int
    default: 6
    label: Höchste Last
    status: assumed
    reason: Die Karte nennt keine Zahl.

start: heavy
nodes:
  heavy:                                  # Die Kennung eines Kastens. Pfeile nennen sie.
    number: "1"                           # Die Nummer des Schritts auf der Karte.
    question: Ist die Last größer als {most_load}?   # {…} zeigt den Wert einer Einstellung.
    if: load > most_load                  # Ohne `if` wird ein Mensch gefragt.
    yes: turn_back
    no: stormy

  stormy:
    number: "2"
    question: Stürmt es?
    if: storm
    yes: balance
    no: across

  balance:
    number: "3"
    question: Wirf zwei Würfel, um das Gleichgewicht zu halten
    do:
      - roll: 2W6
        as: total
    value: total                          # Ohne `value` wird ein Mensch gefragt.
    answers:                              # Zahlen und Bereiche, oder Wörter wie Links und Rechts.
      2-3: turn_back
      4-6: drop_load
      7+: across

  drop_load:
    action: Die Hälfte der Last fällt in den Fluss
    do:
      - set:
          load: load // 2
    next: across

  across:
    end: Du bist drüben

  turn_back:
    end: Du musst umkehren
