// Fills the panels below the chart once the typing pauses: Play, the odds, the examples and the changes.

import { flow, markPassed } from "./chart.js";
import { button, byId, element } from "./dom.js";
import { Refusal, desk, events, fileAt } from "./files.js";
import { renamingsSinceSave } from "./names.js";
import { follow, followRenamings, prepareFrame, showGame, showOdds, trial } from "./play.js";
import { show } from "./text.js";
import { say } from "./words.js";

const PAUSE_MS = 300;
const PANELS = { play: "page", odds: "page", examples: "examples", changes: "changes" };

let open = null;
let isSound = false;
let work = new AbortController();
let lastTap = null;

function markAsOld(isOld) {
  byId("panel-status").hidden = !isOld;
  byId("panel").classList.toggle("old", isOld);
}

function stopWork() {
  work.abort();
  work = new AbortController();
}

// The open panel comes first. The tabs of the examples and the changes show a count even while closed.
async function refresh(pause, first = open) {
  stopWork();
  const { signal } = work;
  await new Promise((resume) => setTimeout(resume, pause));
  // The panels go by the state that a tap is about to leave.
  await lastTap;
  if (signal.aborted) return;
  markAsOld(!isSound);
  if (!isSound) return setBadge("examples", "");
  await followRenamings(signal).catch(() => null);
  if (signal.aborted) return;
  const fillers = { play: showGame, odds: showOdds, examples: fillExamples, changes: fillChanges };
  for (const name of new Set([first, "examples", "changes"])) {
    await fillers[name]?.(signal).catch((error) => showFailure(name, error));
    if (signal.aborted) return;
    if (name === open) byId("panel").ariaBusy = "false";
  }
}

function showFailure(name, error) {
  if (!(error instanceof Refusal) || PANELS[name] === "page") return;
  setBadge(name, "!", "error");
  byId(name).replaceChildren(element("ul", {}, ...error.errors.map((remark) => itemFor(remark, "error"))));
}

function setBadge(name, text, kind = "") {
  Object.assign(byId(`tab-${name}`).dataset, { badge: text, kind });
}

function itemFor({ text, path, line }, className = "") {
  const file = fileAt(path);
  const place =
    file && button(`${file.name}:${line}`, () => show(file, { line: line - 1, character: 0 }), "link");
  return element("li", { className }, place, element("span", {}, text));
}

async function fillExamples(signal) {
  const { examples, never_taken } = await desk("examples", { flow }, signal);
  const failed = examples.filter(({ remarks }) => remarks.length);
  const others = examples.filter(({ remarks }) => !remarks.length);
  const passed = others.filter(({ is_overruled }) => !is_overruled);
  setBadge(
    "examples",
    examples.length ? `${passed.length}/${passed.length + failed.length}` : "",
    failed.length ? "error" : "good",
  );
  byId("examples").replaceChildren(
    element("p", {}, examples.length ? "" : say("editor-no-examples")),
    ...failed.flatMap(({ name, remarks, trace }) => [
      element("h3", { className: "error" }, `✗ ${name}`),
      element("ul", {}, ...remarks.map((remark) => itemFor(remark))),
      element("pre", {}, trace.join("\n")),
    ]),
    element(
      "ul",
      {},
      ...others.map(({ name, is_overruled }) =>
        element("li", {}, is_overruled ? say("editor-overruled", { name }) : `✓ ${name}`),
      ),
    ),
    element("h3", {}, never_taken.length ? say("editor-never-taken") : ""),
    element("ul", {}, ...never_taken.map((remark) => itemFor(remark))),
  );
}

async function fillChanges(signal) {
  const { groups, count } = await desk(
    "changes",
    { ...trial(), flow: open === "changes" ? flow : null, since_save: renamingsSinceSave() },
    signal,
  );
  setBadge("changes", count ? String(count) : "");
  const heading = () => rowOf("th", ["", say("editor-before"), say("editor-now")]);
  const tables = groups.flatMap(([title, reason, rows]) => [
    element("h3", {}, title),
    element("p", {}, reason),
    element("table", { hidden: !rows.length }, heading(), ...rows.map(changeRow)),
  ]);
  byId("changes").replaceChildren(...(tables.length ? tables : [element("p", {}, say("editor-no-changes"))]));
}

function changeRow([subject, before, now, grid]) {
  return rowOf("td", [subject, before, [now, ...grid.map((cells) => cells.join(" | "))].join("\n")]);
}

function rowOf(tag, cells) {
  return element("tr", {}, ...cells.map((cell) => element(tag, {}, cell)));
}

function openPanel(name) {
  open = name;
  Object.assign(byId("panel"), { hidden: !name, ariaBusy: "true" });
  byId("panel").dataset.tab = name;
  byId("keep").hidden = true;
  markPassed([]);
  for (const [tab, id] of Object.entries(PANELS)) {
    byId(`tab-${tab}`).ariaSelected = String(tab === name);
    byId(id).hidden = id !== PANELS[name];
  }
}

export function showPanel(name) {
  openPanel(name);
  refresh(0);
}

// A refused value must be seen, even if another tab has been clicked meanwhile.
function showIfRefused(isRefused) {
  if (!isRefused || open === "play") return;
  openPanel("play");
  stopWork();
}

async function onTap(url) {
  if (open !== "play") openPanel("play");
  lastTap = follow(url).then(showIfRefused, () => markAsOld(true));
  // The page stays as the tap has left it, with any message about that tap.
  refresh(PAUSE_MS, null);
  await lastTap;
  if (open === "play") byId("panel").ariaBusy = "false";
}

for (const name of Object.keys(PANELS))
  byId(`tab-${name}`).onclick = () => showPanel(name === open ? null : name);
events.addEventListener("problems", ({ detail }) => {
  byId("problems").replaceChildren(...detail.map((each) => itemFor(each, "error")));
});
events.addEventListener("edit", stopWork);
events.addEventListener("save", () => refresh(PAUSE_MS));
events.addEventListener("chart", ({ detail }) => {
  isSound = detail.isSound;
  refresh(PAUSE_MS);
});
await prepareFrame(onTap);
