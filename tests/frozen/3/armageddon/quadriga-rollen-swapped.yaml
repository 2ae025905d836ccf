#
# A house rule: Quadriga (Rollen) with Ja and Nein swapped at step 7. Only what differs is listed.
format: 1
title:
  de: Quadriga (Rollen), Schritt 7 vertauscht
  en: Quadriga (rolling), step 7 swapped
extends: quadriga-rollen

nodes:
  chariot_crowded:
    ruling: swapped
    yes: who_is_aboard
    no: find_majority

  find_majority:
    ruling: swapped
    next: who_drives

  who_drives:
    number: 8a
    question:
      de: Lenkt ein anderer Spieler oder niemand?
      en: Does another player drive, or nobody?
    if: driver != player
    ruling: who-drives
    yes: finished
    no: finished

  who_is_aboard:
    ruling: swapped
    cases:
      - number: 8b
        question:
          de: Sind nur Krieger eines Spielers an Bord?
          en: Only one player's warriors aboard?
        if: len(owners(crew)) == 1
        ruling: lost-box
        next: thin_out_crew
      - number: 8c
        question:
          de: Sind eigene und fremde Krieger an Bord?
          en: Own and foreign warriors aboard?
        if: len(owners(crew)) > 1
        next: melee

rulings:
  swapped:
    status: inferred
    reason:
      de: Ja und Nein bei Schritt 7 sind vertauscht; nur so endet jede Überbesetzung.
      en: Yes and No at step 7 are swapped; only then does all overcrowding end.
  who-drives:
    reason:
      de: Es lenkt, wer die meisten Krieger an Bord hat, bei Gleichstand niemand.
      en: Whoever has most warriors aboard drives; in a tie, nobody.
  step-seven:
    status: assumed
    reason:
      de: Bleibt eine Überbesetzung, gilt der Fall als ungeklärt.
      en: If overcrowding remains, the case counts as unresolved.
