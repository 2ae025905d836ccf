# What trampel itself says in rulings, requests, charts and messages about a state.
# A language that is missing falls back to the first.

or: {en: or, de: oder}
yes: {en: Yes, de: Ja}
no: {en: No, de: Nein}
otherwise: {en: None of these, de: Nichts davon}
not_cases: {en: "Not {cases}", de: "Nicht {cases}"}
nothing: {en: none, de: keine}
nobody: {en: nobody, de: niemand}
empty: {en: empty, de: leer}
die: {en: d, de: W}

# Rulings
rolled: {en: "{player} rolls {answer}", de: "{player} würfelt {answer}"}
rolled_nobody: {en: "Roll: {answer}", de: "Wurf: {answer}"}
roll_for: {en: " for {about}", de: " für {about}"}
picked: {en: "{player} picks {answer}", de: "{player} wählt {answer}"}
drawn: {en: "The lot falls on {answer}", de: "Das Los fällt auf {answer}"}
decided_by: {en: "{player} decides", de: "{player} entscheidet"}
removed: {en: "Removed: {records}", de: "Entfernt: {records}"}
called: {en: "See: {title}", de: "Siehe: {title}"}
yes_on: {en: "Yes on {totals}", de: "Ja bei {totals}"}
removed_on: {en: "removed on {totals}", de: "entfernt bei {totals}"}
step_on: {en: "takes effect on {totals}", de: "wirkt bei {totals}"}
outcome: {en: Outcome, de: Ergebnis}
losses: {en: Losses, de: Verluste}
afterwards: {en: Afterwards, de: Danach}
assumptions: {en: "This rests on what the print does not say", de: "Das beruht auf Angaben, die nicht gedruckt sind"}
printed: {en: printed, de: gedruckt}
inferred: {en: inferred, de: erschlossen}
assumed: {en: assumed, de: angenommen}
set_by_you: {en: "Set for this run; the rules have {default}.", de: "Für diesen Lauf gesetzt; die Regeln haben {default}."}
house_rule: {en: "A house rule changes {name}.", de: "Eine Hausregel ändert {name}."}

# Requests
ask_roll: {en: "Roll {dice}{about}", de: "Würfle {dice}{about}"}
ask_choice: {en: "Which one?", de: "Was wählst du?"}
ask_draw: {en: "Draw lots: which one is it?", de: "Lose aus: Was trifft es?"}
ask_remove: {en: "Which one is removed?", de: "Was wird entfernt?"}
ask_case: {en: "Which applies?", de: "Was trifft zu?"}

# Answers that do not fit
bad_total: {en: "{dice} cannot show '{word}'; give a total from {least} to {most}", de: "{dice} kann nicht '{word}' zeigen; gib eine Summe von {least} bis {most} an"}
bad_faces: {en: "'{word}' is not a roll of {dice}; give each die, as in {example}", de: "'{word}' ist kein Wurf mit {dice}; gib jeden Würfel an, etwa {example}"}
bad_option: {en: "'{word}' is not on offer; choose from {known}", de: "'{word}' steht nicht zur Wahl; möglich sind {known}"}
already_ended: {en: "the run has ended, so the answer '{word}' is left over", de: "der Lauf ist zu Ende, die Antwort '{word}' bleibt übrig"}
nothing_to_undo: {en: there is no answer to take back, de: es gibt keine Antwort zum Zurücknehmen}

# Values that do not fit
did_you_mean: {en: "; did you mean '{word}'?", de: "; meinst du '{word}'?"}
empty_value: {en: "`{name}` is empty; fill it in, or leave it out", de: "`{name}` ist leer; trage etwas ein oder lass es weg"}
not_a_flag: {en: "`{name}` takes yes or no, not '{word}'", de: "`{name}` braucht ja oder nein, nicht '{word}'"}
not_a_number: {en: "`{name}` takes a whole number, not '{word}'", de: "`{name}` braucht eine ganze Zahl, nicht '{word}'"}
not_dice: {en: "`{name}` takes dice such as 3d6 (up to 100 dice of 1000 sides), not '{word}'", de: "`{name}` braucht Würfel wie 3W6 (bis 100 Würfel mit 1000 Seiten), nicht '{word}'"}
not_a_word: {en: "`{name}` takes a word, not {word}; if that is the word, put it in quotes", de: "`{name}` braucht ein Wort, nicht {word}; ist das gemeint, setze es in Anführungszeichen"}
not_a_name: {en: "`{name}` takes a name without commas, not '{word}'", de: "`{name}` braucht einen Namen ohne Komma, nicht '{word}'"}
cut_name: {en: "YAML takes '#' for a comment, so `{name}` is just '{word}'; put all of it in quotes", de: "YAML liest '#' als Kommentar, `{name}` ist also nur '{word}'; setze alles in Anführungszeichen"}
not_a_list: {en: "`{name}` takes a list, not {word}; start each entry with a dash", de: "`{name}` braucht eine Liste, nicht {word}; beginne jeden Eintrag mit einem Strich"}
not_a_mapping: {en: "{name} must be `key: value` entries", de: "{name} muss aus Einträgen `Schlüssel: Wert` bestehen"}
control_character: {en: "`{name}` holds a control character; delete it", de: "`{name}` enthält ein Steuerzeichen; lösche es"}
too_small: {en: "`{name}` is at least {limit}, not {word}", de: "`{name}` ist mindestens {limit}, nicht {word}"}
too_large: {en: "`{name}` is at most {limit}, not {word}", de: "`{name}` ist höchstens {limit}, nicht {word}"}
too_long: {en: "`{name}` holds at most {limit} entries", de: "`{name}` fasst höchstens {limit} Einträge"}
too_short: {en: "`{name}` needs at least {limit} entries", de: "`{name}` braucht mindestens {limit} Einträge"}
not_a_member: {en: "'{word}' is not a possible `{name}`", de: "'{word}' gibt es für `{name}` nicht"}
not_a_member_choose: {en: "'{word}' is not a possible `{name}`; choose from {known}", de: "'{word}' gibt es für `{name}` nicht; möglich sind {known}"}
not_a_key: {en: "'{word}' is not known in {name}", de: "'{word}' gibt es in {name} nicht"}
not_a_key_choose: {en: "'{word}' is not known in {name}; choose from {known}", de: "'{word}' gibt es in {name} nicht; möglich sind {known}"}
no_such_id: {en: "`{name}` points to '{word}', but no entry has that id", de: "`{name}` verweist auf '{word}', aber kein Eintrag hat diese id"}
no_such_id_choose: {en: "`{name}` points to '{word}', but no entry has that id; the ids are {known}", de: "`{name}` verweist auf '{word}', aber kein Eintrag hat diese id; es gibt {known}"}
key_twice: {en: "'{word}' and '{other}' mean the same in {name}; delete one", de: "'{word}' und '{other}' bedeuten in {name} dasselbe; lösche eines"}
id_twice: {en: "the id '{word}' is taken{where}; give each entry its own", de: "die id '{word}' ist schon vergeben{where}; jeder Eintrag braucht seine eigene"}
on_line: {en: " (line {line})", de: " (Zeile {line})"}
id_and_count: {en: "an `id` names one entry, so it cannot go with a `count` above 1; drop one of them", de: "eine `id` nennt einen Eintrag und passt nicht zu `count` über 1; lass eines weg"}
value_needed: {en: "`{name}` is missing, and this flow needs it; add it to the state", de: "`{name}` fehlt, wird hier aber gebraucht; ergänze es"}
field_needed: {en: "`{name}` is missing; add it", de: "`{name}` fehlt; ergänze es"}
check_failed: {en: "the check '{name}' fails: {source}", de: "die Prüfung '{name}' schlägt fehl: {source}"}
the_state: {en: the state, de: der Ausgangslage}
the_settings: {en: the settings, de: den Einstellungen}
