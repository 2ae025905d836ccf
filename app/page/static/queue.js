// Carries out taps one at a time, in the order in which they were made.
//
// A tap is kept as the key of its control, and is looked up only when its turn comes. So it acts just as if
// the player had waited for each screen. The key of an answer holds its request, and is on no later screen.

import { storedSession, currentEpoch } from "./session.js";
import { download, fetchPage } from "./requests.js";
import { show } from "./screen.js";

const MISSED_NOTICE_MS = 4000;
const root = document.documentElement;

// A job has any of: the `key` of a control, `typed` texts by the keys of their inputs, a `file`, a `url`
// with the way by which the player came to it (`via`).
let jobs = [];
let running = null;
let abort = new AbortController();
let lastKey = null;
// The screen was made from this stored session.
let shownSession = null;
// These are the keys of the inputs whose text the server has not taken yet.
const edited = new Set();

export function isIdle() {
  return jobs.length === 0 && edited.size === 0;
}

// Text in an input that has been left does not hold up a reload, which keeps it on the screen.
export function canReload() {
  return jobs.length === 0 && !edited.has(document.activeElement?.dataset.key);
}

export function noteTyping(input) {
  edited.add(input.dataset.key);
}

// Queues a job, and before it all that has been typed and is not on its way yet.
export function tap(job) {
  const typed = new Map();
  for (const key of edited) {
    const text = controlWith(key)?.value;
    const sent = jobs.map((earlier) => earlier.typed?.get(key)).filter((earlier) => earlier !== undefined);
    if (text === undefined) edited.delete(key);
    else if (text !== sent.pop()) typed.set(key, text);
  }
  if (typed.size) jobs.push({ typed });
  if (job) jobs.push(job);
  runQueue();
}

// Shows an address in place of the present one. An entry of the history that showed this device's session
// shows it as it is now.
export function reload(url, via = history.state?.epoch ? "reload" : "link") {
  jobs.push({ url, via, replaces: true });
  runQueue();
}

// Shows the session as another tab has left it. What is being typed stays on the screen.
export function syncWithOtherTabs() {
  if (!isBehindOtherTabs()) return;
  jobs.push({ via: "sync", replaces: true });
  runQueue();
}

// A tab that shows an offer has no epoch, and stays as it is.
function isBehindOtherTabs() {
  return Boolean(history.state?.epoch) && storedSession() !== shownSession;
}

// The browser has gone back or forward, so taps that are waiting were meant for another screen. The session
// goes along, unless another tab has changed it since.
export function onHistoryMove() {
  edited.clear();
  dropJobs();
  reload(location.href, history.state?.epoch === currentEpoch() ? "history" : "link");
}

// Cancels the odds and leaves the screen as it is. If the URL has already moved on to them, shows the game.
export function cancelOdds() {
  dropJobs();
  if (isForOdds(location.href)) reload(location.href.replace("view=odds", "view=play"));
  else runQueue();
}

function dropJobs() {
  jobs = [];
  running = null;
  abort.abort();
  abort = new AbortController();
}

function isForOdds(url) {
  return /[?&]view=odds(&|$)/.test(url);
}

export async function runQueue() {
  markPending();
  if (running) return;
  if (root.dataset.trouble !== "missed") delete root.dataset.trouble;
  while (jobs.length) {
    const job = (running = jobs[0]);
    const request = requestFor(job);
    if (request && isForOdds(request.url)) root.dataset.trouble = "working";
    const send = request?.saveAs ? download : fetchPage;
    const via = job.via ?? "tap";
    const result = request && (await send({ ...request, via }, abort.signal).catch(() => null));
    if (running !== job) return;
    if (root.dataset.trouble === "working") delete root.dataset.trouble;
    if (request && !result) {
      root.dataset.trouble = "offline";
      break;
    }
    jobs.shift();
    if (result?.page) finish(job, request, result);
    lastKey = job.key;
    markPending();
  }
  running = null;
  root.setAttribute("aria-busy", "false");
  if (isIdle()) dispatchEvent(new Event("trampel-idle"));
}

function markPending() {
  root.setAttribute("aria-busy", String(jobs.length > 0));
  for (const control of document.querySelectorAll("[data-pending]")) delete control.dataset.pending;
  for (const job of jobs) controlWith(job.key)?.setAttribute("data-pending", "");
}

function controlWith(key) {
  return [...document.querySelectorAll("[data-key]")].find((control) => control.dataset.key === key);
}

// Returns the request for a job, or null if there is nothing to ask for.
function requestFor(job) {
  if (job.url) return { url: job.url };
  if (job.via === "sync") return isBehindOtherTabs() ? { url: location.href } : null;
  if (job.typed) return requestForTexts(job.typed);
  const control = job.file ? document.getElementById("upload") : controlWith(job.key);
  if (!control) {
    const isRepeat = job.key === lastKey || job.key?.startsWith("answer ");
    if (!isRepeat) tellOfMissedTap();
    return null;
  }
  if (control.disabled) return null;
  if (job.file) return { url: control.getAttribute("action"), file: job.file };
  if (control.form) return { url: formUrl(control.form, [[control.name, control.value], ...job.fields]) };
  return control.href ? { url: control.href, saveAs: control.download } : null;
}

function requestForTexts(typed) {
  const inputs = [...typed.keys()].map(controlWith).filter(Boolean);
  if (inputs.length < typed.size) tellOfMissedTap();
  if (!inputs.length) return null;
  const fields = inputs.map((input) => [input.name, typed.get(input.dataset.key)]);
  return { url: formUrl(inputs[0].form, fields) };
}

function formUrl(form, fields) {
  const hidden = [...form.querySelectorAll("input[type=hidden]")].map((input) => [input.name, input.value]);
  return `${form.getAttribute("action")}?${new URLSearchParams([...hidden, ...fields])}`;
}

function finish(job, request, { page, isDone }) {
  for (const [key, text] of job.typed ?? []) {
    if (controlWith(key)?.value === text) edited.delete(key);
  }
  // What follows a refused step counted on it, and would take its message off the screen.
  if (!isDone && !job.replaces) jobs = [];
  show(page, (input) => edited.has(input.dataset.key) || (input.name === "typed" && !job.key));
  shownSession = storedSession();
  const url = new URL(document.body.dataset.url || request.url, location.href).href;
  const state = "offer" in document.body.dataset ? null : { epoch: currentEpoch() };
  if (job.replaces || url === location.href) history.replaceState(state, "", url);
  else history.pushState(state, "", url);
}

function tellOfMissedTap() {
  root.dataset.trouble = "missed";
  setTimeout(() => {
    if (root.dataset.trouble === "missed") delete root.dataset.trouble;
  }, MISSED_NOTICE_MS);
}
