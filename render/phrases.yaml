# The words on a chart that do not come from the rules.
question: {en: Question, de: Frage}
action: {en: Action, de: Aktion}
call: {en: Has its own chart, de: Mit eigenem Ablauf}
end: {en: End, de: Ende}
start: {en: Start, de: Start}
otherwise: {en: else, de: sonst}
marks: {en: R = not as printed, de: R = nicht so gedruckt}
back_to: {en: "back to {step}", de: "zurück zu {step}"}
to_page: {en: "{letter}: go on, page\_{page}", de: "{letter}: weiter auf Seite\_{page}"}
from_page: {en: "{letter}: from page {page}", de: "{letter}: von Seite {page}"}
version: {en: "version {version}", de: "Version {version}"}
page: {en: "page {page} of {pages}", de: "Seite {page} von {pages}"}
description: {en: "A flowchart of {boxes} boxes. It begins with: {first}", de: "Ein Ablaufplan mit {boxes} Kästen. Er beginnt mit: {first}"}
