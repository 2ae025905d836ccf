// Makes the site work offline, and takes newly published rules, but never in the middle of a game.

import { BASE, EDITION } from "./edition.js";
import { ageOfOpenGame } from "./session.js";
import { isIdle } from "./queue.js";
import { hasActiveEdition, keep, latestEdition, activate } from "./store.js";

// A game that has lain for so long no longer holds new rules back.
const ABANDONED_GAME_MS = 6 * 60 * 60 * 1000;

const root = document.documentElement;
// This is a newer edition that is complete in the cache, if there is one.
let newer = null;
let isLooking = false;
// This is the error of the last look for new rules that failed.
let failure = null;

async function lookForNewRules() {
  if (isLooking || document.hidden || root.dataset.python === "starting") return;
  isLooking = true;
  try {
    const latest = await latestEdition();
    const isNewer = latest.id !== EDITION.id;
    await (isNewer ? keep(latest) : activate(latest, EDITION));
    newer = isNewer ? latest : null;
  } catch (error) {
    // The device is offline or out of room, or the site is half uploaded. The active edition stays.
    failure = error;
  }
  isLooking = false;
  await showState();
  takeNewRulesIfFree(false);
}

async function showState() {
  const isStored = await hasActiveEdition().catch(() => false);
  const registration = await navigator.serviceWorker.getRegistration().catch(() => null);
  const hasFailed = !registration || (failure && !isStored);
  root.dataset.kept = hasFailed ? "failed" : String(isStored && Boolean(registration.active));
  root.style.setProperty("--faulty-file", JSON.stringify(failure?.cause ? ` (${failure.cause})` : ""));
  root.toggleAttribute("data-new-rules", newer !== null);
}

// A game without answers begins with the tap that shows it. A moment later, its dice may be rolling.
function showsAGame(hasJustCome) {
  const hasAnswers =
    /[?&](answers|dice)=/.test(location.hash) || /view=ask&.*(asked|inside)=/.test(location.hash);
  return / (play|ask|odds)$/.test(document.body.dataset.screen) && (hasAnswers || !hasJustCome);
}

// Where Python does not start, no game can go on, and a new edition may mend that.
function takeNewRulesIfFree(hasJustTapped) {
  // The open game may be another tab's.
  const hasOpenGame = ageOfOpenGame() < ABANDONED_GAME_MS;
  const isInAGame = showsAGame(hasJustTapped) || hasOpenGame || "awaitsLink" in root.dataset;
  if (root.dataset.python === "failed" || (isIdle() && !isInAGame)) takeNewRules();
}

async function takeNewRules() {
  const edition = newer;
  newer = null;
  if (!edition) return;
  // A game that began now would lose its rules a moment later.
  root.inert = true;
  try {
    await activate(edition, EDITION);
    location.reload();
  } catch {
    // Another tab has tidied it away, and there is no network to fetch it again.
    root.inert = false;
    showState();
  }
}

async function begin() {
  await navigator.serviceWorker.register(`${BASE}offline.js`).catch(() => null);
  navigator.serviceWorker.ready.then(showState);
  for (const event of ["online", "storage", "trampel-python"]) addEventListener(event, lookForNewRules);
  document.addEventListener("visibilitychange", lookForNewRules);
  addEventListener("trampel-idle", () => takeNewRulesIfFree(true));
  document.addEventListener("click", ({ target }) => target.id === "take-new-rules" && takeNewRules());
  lookForNewRules();
}

// Browsers allow all this only over HTTPS, and on the computer itself.
if (navigator.serviceWorker && self.caches) begin();
else root.dataset.kept = "never";
