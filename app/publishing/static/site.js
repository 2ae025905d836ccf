// Makes the site work offline, and takes newly published rules, but never in the middle of a game.

import { BASE, EDITION } from "./edition.js";
import { storageKey } from "./evening.js";
import { isIdle } from "./queue.js";
import { hasOneInForce, keep, latestEdition, putInForce } from "./store.js";

const root = document.documentElement;
// A newer edition that is complete in the store.
let newer = null;
let isLooking = false;

async function lookForNewRules() {
  if (isLooking || document.hidden || root.dataset.python === "starting") return;
  isLooking = true;
  try {
    const latest = await latestEdition();
    await keep(latest);
    if (latest.id !== EDITION.id) newer = latest;
    else await putInForce(latest, EDITION);
  } catch {
    // Offline, or half uploaded. What is in force stays.
  }
  isLooking = false;
  await showState();
  takeNewRulesIfFree();
}

async function showState() {
  const isKept =
    (await hasOneInForce()) && Boolean((await navigator.serviceWorker.getRegistration())?.active);
  root.dataset.kept = String(isKept);
  root.toggleAttribute("data-new-rules", newer !== null);
}

function isInAGame() {
  // A start page that has not come from Python does not know of the kept evening.
  const isKnown = document.body.dataset.library === BASE && root.dataset.awaitsLink === undefined;
  return !isKnown || "inAGame" in document.body.dataset;
}

function takeNewRulesIfFree() {
  if (isIdle() && !isInAGame()) takeNewRules();
}

async function takeNewRules() {
  const edition = newer;
  newer = null;
  if (!edition) return;
  await putInForce(edition, EDITION);
  carrySettingsOver(edition);
  location.reload();
}

// Where the club has changed one of its settings, the evening follows. The players' other changes stay.
function withNewSettings(settings, flow, edition) {
  const before = EDITION.settings[flow] ?? {};
  const after = edition.settings[flow] ?? {};
  const changed = { ...settings };
  for (const name of Object.keys({ ...before, ...after })) {
    if (JSON.stringify(before[name]) !== JSON.stringify(after[name])) changed[name] = after[name];
  }
  return changed;
}

function eveningWithNewSettings(text, edition) {
  const evening = JSON.parse(text);
  for (const left of Object.values(evening))
    left.settings = withNewSettings(left.settings, left.flow, edition);
  return JSON.stringify(evening);
}

function carrySettingsOver(edition) {
  try {
    const [route, query] = location.hash.split("?");
    const parameters = new URLSearchParams(query);
    if (route.startsWith("#/flow/")) {
      const flow = decodeURIComponent(route.slice("#/flow/".length));
      const settings = JSON.parse(parameters.get("settings") ?? "{}");
      parameters.set("settings", JSON.stringify(withNewSettings(settings, flow, edition)));
    }
    const evening = parameters.get("evening");
    if (evening) parameters.set("evening", eveningWithNewSettings(evening, edition));
    if (query) history.replaceState(null, "", `${route}?${parameters}`);
    const kept = localStorage.getItem(storageKey());
    if (kept) localStorage.setItem(storageKey(), eveningWithNewSettings(kept, edition));
  } catch {
    // The page itself tells of an address that it cannot read.
  }
}

async function begin() {
  await navigator.serviceWorker.register(`${BASE}offline.js`).catch(() => null);
  navigator.serviceWorker.ready.then(showState);
  for (const event of ["online", "trampel-ready"]) addEventListener(event, lookForNewRules);
  document.addEventListener("visibilitychange", lookForNewRules);
  addEventListener("trampel-idle", takeNewRulesIfFree);
  document.addEventListener("click", ({ target }) => target.id === "take-new-rules" && takeNewRules());
  lookForNewRules();
}

// Browsers allow all this only over HTTPS, and on the computer itself.
if (navigator.serviceWorker && self.caches) begin();
else root.dataset.kept = "never";
