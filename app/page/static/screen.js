// Decides what is in view. A new page comes without moving what is under the player's finger.

import { followRun } from "./chart.js";
import { morph } from "./morph.js";

// The second half of a double tap comes within this time, and nobody acts on a new screen sooner than that.
const DOUBLE_TAP_MS = 500;
const REACTION_MS = 250;
const POINT_OUT_MS = 4000;

let lastPress = null;

export function notePress(event) {
  const element = event.target.closest("a, button, input, select, summary");
  if (element) lastPress = { element, x: event.clientX, y: event.clientY, time: performance.now() };
}

export function forgetPress() {
  lastPress = null;
}

export function show(page, isBeingEdited) {
  const before = situation();
  const focused = document.activeElement;
  const anchor = [lastPress?.element, focused].find(isOnScreen);
  const anchorBefore = anchor?.getBoundingClientRect();

  morph(document.body, page.body, isBeingEdited);
  document.title = page.title;
  document.documentElement.lang = page.documentElement.lang;

  const after = situation();
  const card = document.getElementById("now");
  if (after.screen !== before.screen) scrollTo(0, 0);
  else if (card && (after.request !== before.request || card.querySelector(".error")))
    reveal(card, anchor, anchorBefore);
  else keepInPlace(anchor, anchorBefore);
  document.getElementById("question")?.scrollIntoView({ block: "nearest" });
  if (!focused?.isConnected || focused === document.body) card?.focus({ preventScroll: true });
  followRun();
  shieldLastPress();
}

function situation() {
  return { screen: document.body.dataset.screen, request: document.getElementById("now")?.dataset.request };
}

function isOnScreen(element) {
  if (!element?.isConnected || element === document.body) return false;
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

function keepInPlace(anchor, before) {
  if (anchor?.isConnected && !anchor.closest(".dock"))
    scrollBy(0, anchor.getBoundingClientRect().top - before.top);
}

// A new request must be read from its top. A control elsewhere that has brought it about keeps its place.
function reveal(card, anchor, anchorBefore) {
  if (anchor?.isConnected && !card.contains(anchor) && !card.querySelector(".error")) {
    keepInPlace(anchor, anchorBefore);
    return;
  }
  const { top, bottom } = card.getBoundingClientRect();
  scrollBy(0, Math.min(top, Math.max(bottom - innerHeight, 0)));
}

// Where something else has come under the finger, a second tap there was not meant for it.
function shieldLastPress() {
  if (!lastPress || lastPress.isShielded) return;
  const { element, x, y, time } = lastPress;
  if (element.contains(document.elementFromPoint(x, y))) return;
  lastPress.isShielded = true;
  const shield = document.createElement("div");
  shield.className = "shield";
  shield.style.left = `${x}px`;
  shield.style.top = `${y}px`;
  // It must not take the focus from the card.
  shield.addEventListener("mousedown", (event) => event.preventDefault());
  document.documentElement.append(shield);
  setTimeout(() => shield.remove(), Math.max(time + DOUBLE_TAP_MS - performance.now(), REACTION_MS));
}

// Brings the controls into view by which a problem may be mended, and makes them stand out for a moment.
function pointOut(keys) {
  const controls = [...document.querySelectorAll("[data-key]")].filter(({ dataset }) =>
    keys.includes(dataset.key.replace(/ control$/, "")),
  );
  const ring = { boxShadow: "0 0 0 2px var(--bad)" };
  for (const control of controls) control.animate([ring, ring, { boxShadow: "none" }], POINT_OUT_MS);
  const [first] = controls;
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(first);
  first.scrollIntoView({ block: "center" });
  first.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (!target.dataset.remedies) return;
  pointOut(JSON.parse(target.dataset.remedies));
});
