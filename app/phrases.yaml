# What the commands and the web page say to players.

# trampel run
how_to_change: {en: "Change a setting with --set NAME=VALUE. For the rest: trampel init DIR --from PACK, or a house rule.", de: "Eine Einstellung ändert --set NAME=WERT. Für alles andere: trampel init ORDNER --from PAKET oder eine Hausregel."}
seed: {en: "Seed {seed}; --seed {seed} repeats this run.", de: "Seed {seed}; --seed {seed} wiederholt diesen Lauf."}
waiting: {en: Waiting for an answer, de: Es fehlt eine Antwort}
go_on: {en: "To go on, put it in place of ANSWER:", de: "Setze sie an die Stelle von ANSWER:"}
or_auto: {en: "Or add --auto to let trampel roll and pick.", de: "Oder lass trampel mit --auto würfeln und wählen."}
keys_roll: {en: Enter rolls for you, de: Enter würfelt für dich}
keys_draw: {en: "Enter draws for you", de: "Enter lost für dich aus"}
keys_question: {en: y/n, de: j/n}
keys_choice: {en: type what stands before the bracket, de: "tippe, was vor der Klammer steht"}
choose_from: {en: "Choose from {keys}.", de: "Zur Wahl stehen {keys}."}
no_state: {en: "No STATE was given. Name a file or a bundled example (see trampel list), or add --ask.", de: "STATE fehlt. Nenne eine Datei oder ein Beispiel (siehe trampel list), oder nimm --ask."}
keys_undo: {en: u undoes, de: u macht rückgängig}
each_die: {en: "each die, as in {example}", de: "jeder Würfel, etwa {example}"}
taken_back: {en: "Taken back: {answer}", de: "Zurückgenommen: {answer}"}

# trampel list
sub_flow: {en: sub-flow, de: Unterablauf}
states: {en: Example states, de: Beispiele}

# Odds
odds: {en: Odds, de: Chancen}
never_ends: {en: never ends, de: endet nie}
mean: {en: "mean {mean}", de: "im Mittel {mean}"}
picks_equal: {en: "Picks: each distinct option counts as equally likely.", de: "Bei jeder Wahl gilt jede unterscheidbare Möglichkeit als gleich wahrscheinlich."}
picks_best: {en: "Picks: all are played to raise the mean of {expression}.", de: "Jede Wahl hebt das Mittel von {expression}, so weit es geht."}
picks_best_for: {en: "Picks: {player} plays to raise the mean of {expression}, the others to lower it.", de: "{player} wählt so, dass das Mittel von {expression} steigt, die anderen so, dass es sinkt."}
best_value: {en: "With best play: {value}", de: "Bei bestem Spiel: {value}"}
next_pick: {en: "The next pick, by {player}: {text}", de: "Die nächste Wahl, von {player}: {text}"}
best: {en: best, de: am besten}
pick_depends: {en: "Which pick comes next depends on the dice; give the rolls with --answers to see its options.", de: "Welche Wahl als nächste kommt, hängt von den Würfeln ab; gib die Würfe mit --answers an."}
decimal_mark: {en: ".", de: ","}

# The web page
choose_chart: {en: "Which chart?", de: "Welche Karte?"}
all_charts: {en: All charts, de: Alle Karten}
has_errors: {en: has errors, de: hat Fehler}
tab_field: {en: Set up, de: Aufbau}
tab_play: {en: Play, de: Spielen}
tab_ask: {en: Just ask, de: Nur fragen}
tab_settings: {en: Settings, de: Einstellungen}
start_from: {en: Start from an example, de: Mit einem Beispiel beginnen}
clear: {en: Start from nothing, de: Leer beginnen}
add_for: {en: Add for, de: Hinzufügen für}
add: {en: Add, de: Hinzufügen}
other_player: {en: Another player, de: Weiterer Spieler}
one_more: {en: One more, de: Eins mehr}
one_less: {en: One less, de: Eins weniger}
more: {en: More, de: Mehr}
apply: {en: Apply, de: Übernehmen}
play: {en: Play it through, de: Durchspielen}
file: {en: Load or save a file, de: Datei laden oder speichern}
save: {en: Save, de: Speichern}
load: {en: Load, de: Laden}
state_file: {en: State file, de: Datei}
your_dice: {en: Your own dice, de: Deine eigenen Würfel}
roll_for_me: {en: Roll for me, de: Für mich würfeln}
draw_for_me: {en: Draw for me, de: Für mich auslosen}
undo: {en: Undo, de: Rückgängig}
again: {en: Start again, de: Von vorn}
back_to_play: {en: Back to the game, de: Zurück zum Spiel}
so_far: {en: Step by step, de: Schritt für Schritt}
chart: {en: Chart, de: Karte}
changed: {en: changed, de: geändert}
reset: {en: Back to the defaults, de: Auf die Vorgaben zurück}
no_settings: {en: These rules have no settings., de: Diese Regeln haben keine Einstellungen.}
rules_changed: {en: "The rules have changed since this link was made. What you see follows today's rules.", de: "Die Regeln wurden geändert, seit dieser Link entstand. Was du siehst, folgt den heutigen Regeln."}
rules_broken: {en: "These rules have errors. The page comes back as it was once the file is mended.", de: "Diese Regeln haben Fehler. Sobald die Datei stimmt, ist die Seite wieder da."}
warnings: {en: Warnings about the rule files, de: Warnungen zu den Regeldateien}
cannot_read: {en: "This link does not fit the rules. Save its state to mend it by hand, or start again.", de: "Die Angaben in diesem Link passen nicht zu den Regeln. Speichere sie, um sie von Hand zu berichtigen, oder beginne neu."}
bad_link: {en: "`{name}` in this address cannot be read", de: "`{name}` in dieser Adresse ist nicht lesbar"}
too_big: {en: "this is more than the page takes ({limit} entries); use the command line", de: "das ist mehr, als die Seite fasst ({limit} Einträge); nimm die Kommandozeile"}
busy: {en: "other odds are being worked out; try again in a moment", de: "gerade werden andere Chancen berechnet; versuche es gleich noch einmal"}
no_file: {en: "choose a file first", de: "wähle zuerst eine Datei"}
no_odds_by_hand: {en: "There are no odds while a person has to give a result. Change that in the settings.", de: "Solange ein Mensch ein Ergebnis angeben muss, gibt es keine Chancen. Das lässt sich in den Einstellungen ändern."}
