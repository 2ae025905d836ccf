// Shows the players' page in a frame. Its URL holds the state and the answers, which each edit plays again.

import { flow, markPassed } from "./chart.js";
import { byId, element } from "./dom.js";
import { desk, events, files, readFolder } from "./files.js";
import { morph } from "./morph.js";
import { renamings } from "./names.js";
import { store, stored } from "./storage.js";
import { applyEdits, show } from "./text.js";
import { say } from "./words.js";

const STYLES = ["colours.css", "page.css", "setup.css", "play.css", "frame.css"];
const START = "/flow/draft";

const frame = byId("page");
// An edit leaves these as they are, so that answers which fit no more come back when the rules do.
const urls = new Map();
// These inputs hold text that has not been sent yet, which a new screen leaves alone.
const typedIn = new Set();
let lastRequest = 0;

const gameUrl = (played = flow) => urls.get(played) ?? stored(`game ${played}`) ?? START;

// A job about a game needs these arguments.
export const trial = (url = gameUrl()) => ({ flow, url, renamings: renamings() });

export const showGame = (signal) => load(gameUrl(), signal);

// The odds are those of the game's start.
export function showOdds(signal) {
  const url = new URL(gameUrl(), location.href);
  url.searchParams.set("view", "odds");
  for (const name of ["answers", "dice"]) url.searchParams.delete(name);
  return load(url.pathname + url.search, signal);
}

// Shows a screen, and returns its URL unless a later request has overtaken it.
async function load(url, signal) {
  const request = ++lastRequest;
  const { html, boxes, has_ended, problems, notice } = await desk("page", trial(url), signal);
  if (request !== lastRequest) return null;
  const page = new DOMParser().parseFromString(html, "text/html");
  const { body } = frame.contentDocument;
  const isAnotherScreen = page.body.dataset.screen !== body.dataset.screen;
  page.getElementById("chart")?.remove();
  morph(body, page.body, (input) => typedIn.has(input));
  if (isAnotherScreen) frame.contentWindow.scrollTo(0, 0);
  byId("keep").hidden = !has_ended;
  byId("left-out").textContent = notice;
  markPassed(boxes);
  events.dispatchEvent(new CustomEvent("problems", { detail: problems }));
  return page.body.dataset.url;
}

function keep(played, url) {
  urls.set(played, url);
  store(`game ${played}`, url);
}

// A new house rule is tried on the game of the flow that it changes.
export const passGameOn = (parent, houseRule) => keep(houseRule, gameUrl(parent));

// The game takes each new name at once, since a later renaming may give its old name to something else.
export async function followRenamings(signal) {
  const before = trial();
  if (!before.renamings.length) return;
  const { url } = await desk("follow_renamings", before, signal);
  if (flow === before.flow && gameUrl() === before.url) keep(flow, url);
}

// Returns whether the page has refused the tap.
export async function follow(url) {
  const played = flow;
  const next = await load(url);
  if (next) keep(played, next);
  frame.contentDocument.querySelector(".pad, #verdict")?.scrollIntoView({ block: "nearest" });
  return Boolean(frame.contentDocument.getElementById("findings"));
}

// Calls `onTap` with the URL of each link that is followed and each form that is sent.
export async function prepareFrame(onTap) {
  const texts = await Promise.all(
    STYLES.map(async (name) => (await fetch(new URL(name, import.meta.url))).text()),
  );
  if (frame.contentDocument.URL !== "about:srcdoc") await new Promise((loaded) => (frame.onload = loaded));
  const page = frame.contentDocument;
  frame.title = say("editor-play");
  page.head.append(...texts.map((text) => element("style", {}, text)));
  page.documentElement.className = "scripted";
  const send = (form, pressed) => {
    const fields = new URLSearchParams(new FormData(form, pressed));
    typedIn.clear();
    onTap(`${form.getAttribute("action")}?${fields}`);
  };
  page.addEventListener("click", (event) => {
    const control = event.target.closest("a[href], button[name]");
    if (!control) return;
    event.preventDefault();
    if (control.form) send(control.form, control);
    else onTap(control.getAttribute("href"));
  });
  page.addEventListener("input", ({ target }) => typedIn.add(target));
  page.addEventListener("change", ({ target }) => target.name !== "typed" && send(target.form, null));
  page.addEventListener("submit", (event) => event.preventDefault());
}

export async function keepAsExample() {
  const { name, line, insert } = await desk("keep_example", trial());
  await readFolder();
  const file = files.get(name);
  const end = { line: (line ?? 1) - 1, character: Infinity };
  if (insert) applyEdits(file, [{ range: { start: end, end }, newText: insert }]);
  show(file, { line: end.line + 2, character: 0 });
}
