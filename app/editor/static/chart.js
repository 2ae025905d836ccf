// Shows the last good chart. A click on a box finds its line, and the box under the cursor lights up.

import { byId, element } from "./dom.js";
import { Refusal, desk, events, fileAt } from "./files.js";
import { current, positionOf, show } from "./text.js";
import { IS_ON_A_SITE } from "./transport.js";
import { say } from "./words.js";

const ZOOM_STEP = 1.25;

// This is the path of the flow that the chart and the panels are about.
export let flow = null;
// Each flow that has been drawn has its `svg` here, and the lines of its `boxes`.
const lastGood = new Map();
// A file whose text is too broken to tell stays with the flow that it was last about.
const flowOfFile = new Map();
// A file that is about no flow is shown with this one.
let fallback = null;
// The user has chosen a bundled flow from the list, which holds until another file is shown.
let isChosen = false;
let shown = null;
let passed = [];
let zoom = 1;
let drawing = Promise.resolve();
let isOutdated = false;

// Only one drawing is under way at a time, and edits meanwhile lead to one more.
function redraw() {
  if (!isOutdated) drawing = drawing.then(draw);
  isOutdated = true;
}

// Returns the flow of the shown file, which is known only once that has been drawn.
export async function settledFlow() {
  await drawing;
  return flow;
}

async function draw() {
  isOutdated = false;
  const file = current;
  try {
    const name = isChosen ? null : file?.name;
    const answer = file
      ? await desk("chart", { name, flow: (name && flowOfFile.get(file)) || fallback })
      : {};
    if (file === current) take(answer);
  } catch (error) {
    byId("chart-status").textContent =
      error instanceof Refusal ? error.message : say("editor-chart-is-behind");
  }
}

function take(answer) {
  flow = fallback = answer.flow ?? null;
  if (answer.is_about_it) flowOfFile.set(current, flow);
  // A game file says which charts are played, and a flow is not listed while it cannot be read.
  const isListed = [...byId("flows").options].some(({ value }) => value === flow);
  if (!answer.is_about_it || !isListed) listFlows();
  if (answer.svg) lastGood.set(flow, answer);
  const chart = lastGood.get(flow);
  const ofErrors = chart ? say("editor-chart-is-old") : say("editor-chart-has-errors");
  const trouble = answer.lacks_boxes ? say("editor-chart-lacks-boxes") : ofErrors;
  byId("chart-status").textContent = answer.svg || !flow ? "" : trouble;
  byId("chart").classList.toggle("old", !answer.svg);
  byId("flows").value = flow;
  if (chart?.svg !== shown?.svg) byId("chart").replaceChildren(...(chart ? [svgOf(chart)] : []));
  shown = chart;
  markBoxes();
  if (!isOutdated)
    events.dispatchEvent(new CustomEvent("chart", { detail: { isSound: Boolean(answer.svg) } }));
}

function svgOf({ svg }) {
  const root = element("div", { innerHTML: svg }).firstChild;
  root.style.setProperty("--natural-width", `${root.getAttribute("width")}px`);
  return root;
}

// Returns the lines of a box as they are now, though lines may have come or gone since it was drawn.
function linesOf({ path, first, last, text }) {
  const file = fileAt(path);
  const lines = file?.text.split("\n") ?? [];
  if (lines[first - 1]?.trimEnd() === text) return { file, first, last };
  const shifts = lines.flatMap((line, index) => (line.trimEnd() === text ? [index + 1 - first] : []));
  const [shift = 0] = shifts.sort((a, b) => Math.abs(a) - Math.abs(b));
  return { file, first: first + shift, last: last + shift };
}

function boxAtCursor() {
  const line = positionOf().line + 1;
  const isAround = ([, { path, first, last }]) => first <= line && line <= last && fileAt(path) === current;
  return Object.entries(shown?.boxes ?? {}).findLast(isAround)?.[0];
}

function markBoxes() {
  const id = byId("chart").classList.contains("old") ? null : boxAtCursor();
  const before = byId("chart").querySelector(".at-cursor");
  for (const box of byId("chart").querySelectorAll("[data-node]")) {
    box.classList.toggle("at-cursor", box.dataset.node === id);
    box.classList.toggle("passed", passed.includes(box.id));
  }
  const lit = byId("chart").querySelector(".at-cursor");
  if (lit !== before)
    requestAnimationFrame(() => lit?.scrollIntoView({ block: "nearest", inline: "nearest" }));
}

export function markPassed(ids) {
  passed = ids;
  markBoxes();
}

function goToBox({ target }) {
  const box = shown?.boxes[target.closest("[data-node]")?.dataset.node];
  if (!box) return;
  const { file, first } = linesOf(box);
  if (file) show(file, { line: first - 1, character: box.text.search(/\S/) });
  else
    byId("chart-status").textContent = say("editor-box-is-inherited", {
      id: target.closest("[data-node]").dataset.node,
    });
}

async function listFlows() {
  const { flows, substitutes } = await desk("charts").catch(() => ({ flows: [] }));
  const option = (path) => {
    const name = fileAt(path)?.name ?? path.split("/").pop();
    const substitute = substitutes[path];
    return element(
      "option",
      { value: path },
      substitute ? say("editor-replaced", { name, substitute }) : name,
    );
  };
  byId("flows").replaceChildren(...flows.map(option));
  Object.assign(byId("flows"), { value: flow, hidden: flows.length < 2 });
}

// A game file or a state stays in view, so that its effect on each chart can be seen.
function chooseFlow({ target }) {
  flow = fallback = target.value;
  isChosen = !fileAt(flow);
  if (flowOfFile.has(current) && fileAt(flow)) show(fileAt(flow));
  redraw();
}

function zoomBy(factor) {
  zoom *= factor;
  byId("chart").style.setProperty("--zoom", zoom);
}

byId("chart").onclick = goToBox;
Object.assign(byId("flows"), { onchange: chooseFlow, ariaLabel: say("editor-this-chart") });
Object.assign(byId("zoom-in"), { onclick: () => zoomBy(ZOOM_STEP), ariaLabel: say("editor-zoom-in") });
Object.assign(byId("zoom-out"), { onclick: () => zoomBy(1 / ZOOM_STEP), ariaLabel: say("editor-zoom-out") });
events.addEventListener("show", () => (isChosen = false));
events.addEventListener("list", () => {
  if (!fileAt(flow)) fallback = null;
  flowOfFile.clear();
});
for (const type of ["show", "list"]) events.addEventListener(type, redraw);
// A site's two workers load an edit side by side. The server first checks it, and draws what that has loaded.
events.addEventListener(IS_ON_A_SITE ? "edit" : "sent", redraw);
for (const type of ["show", "list", "save"]) events.addEventListener(type, listFlows);
events.addEventListener("cursor", markBoxes);
