// What the site must know of the evening that the page keeps: whether a game is open, and under which of the
// club's settings it was made.

import { BASE, EDITION } from "./edition.js";

const EVENING = `trampel ${BASE}`;
const LAST_TAP = `${EVENING} last tap`;
const CLUB_SETTINGS = `${EVENING} settings`;
const ENDED = `${EVENING} ended`;
const MOST_ENDED = 20;
// A game that has lain for so long is over, whatever its state.
const EVENING_MS = 6 * 60 * 60 * 1000;

function isOpen({ flow, answers, asked, inside, undo }, ended) {
  const areOpen = [answers, asked].filter(Boolean).map((given) => !ended.includes(`${flow} ${given}`));
  return areOpen.includes(true) || Boolean(inside) || undo?.[0] === "chart";
}

// It may be another tab's.
export function hasOpenGame() {
  try {
    const isRecent = Date.now() - Number(localStorage.getItem(LAST_TAP)) < EVENING_MS;
    const games = Object.values(JSON.parse(localStorage.getItem(EVENING) ?? "{}"));
    return isRecent && games.some((game) => isOpen(game, endedGames()));
  } catch {
    return false;
  }
}

function endedGames() {
  return JSON.parse(localStorage.getItem(ENDED) ?? "[]");
}

function noteVerdict() {
  const parameters = new URLSearchParams(location.hash.split("?")[1]);
  if (!document.getElementById("verdict") || parameters.has("inside")) return;
  const given = parameters.get(parameters.get("view") === "ask" ? "asked" : "answers");
  const ended = [`${flowIn(location.hash)} ${given}`, ...endedGames()];
  localStorage.setItem(ENDED, JSON.stringify(ended.slice(0, MOST_ENDED)));
}

function flowIn(hash) {
  return decodeURIComponent(hash.split("?")[0].slice("#/flow/".length));
}

// Where the club has changed one of its settings, the evening follows. The players' other changes stay.
function renewed(settings, flow, earlier) {
  const before = earlier[flow] ?? {};
  const after = EDITION.settings[flow] ?? {};
  const changed = { ...settings };
  for (const name of Object.keys({ ...before, ...after })) {
    if (JSON.stringify(before[name]) !== JSON.stringify(after[name])) changed[name] = after[name];
  }
  return changed;
}

function renewedEvening(text, earlier) {
  const evening = JSON.parse(text);
  for (const left of Object.values(evening)) left.settings = renewed(left.settings, left.flow, earlier);
  return JSON.stringify(evening);
}

function renewKeptEvening(earlier) {
  const kept = localStorage.getItem(EVENING);
  if (kept) localStorage.setItem(EVENING, renewedEvening(kept, earlier));
}

function renewAddress(earlier) {
  const [route, query] = location.hash.split("?");
  const parameters = new URLSearchParams(query);
  if (parameters.has("view")) {
    const settings = JSON.parse(parameters.get("settings") ?? "{}");
    parameters.set("settings", JSON.stringify(renewed(settings, flowIn(route), earlier)));
  }
  if (parameters.has("evening"))
    parameters.set("evening", renewedEvening(parameters.get("evening"), earlier));
  if (query) history.replaceState(null, "", `${route}?${parameters}`);
}

function follow(storage, renew) {
  const earlier = storage.getItem(CLUB_SETTINGS);
  const now = JSON.stringify(EDITION.settings);
  if (earlier && earlier !== now) renew(JSON.parse(earlier));
  storage.setItem(CLUB_SETTINGS, now);
}

// The address is this tab's own, and so is the note of the settings that it was made under.
export function followClubSettings() {
  try {
    follow(localStorage, renewKeptEvening);
    follow(sessionStorage, renewAddress);
  } catch {
    // Nothing is stored, or the page will tell of an address that it cannot read.
  }
}

addEventListener("trampel-evening-kept", () => {
  noteVerdict();
  localStorage.setItem(LAST_TAP, Date.now());
  localStorage.setItem(CLUB_SETTINGS, JSON.stringify(EDITION.settings));
});
