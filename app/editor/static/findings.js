// Shows the findings: underlined in the text, and listed below it with their quick fixes.

import { lintGutter, setDiagnostics } from "@codemirror/lint";

import { button, byId, element } from "./dom.js";
import { events, files } from "./files.js";
import { fileName, findingsElsewhere, request, uriOf } from "./lsp.js";
import { applyEdits, current, extensions, offsetOf, positionOf, show, view } from "./text.js";
import { say } from "./words.js";

const SEVERITIES = [null, "error", "warning", "info", "info"];
const MOST_LISTED = 100;

extensions.push(lintGutter());

const isChecked = (file) => file?.checkedText === file?.text;

function underline() {
  if (!current || !isChecked(current)) return;
  const diagnostics = current.findings.map(({ range, severity, message, fixes = [] }) => ({
    from: offsetOf(range.start),
    to: offsetOf(range.end),
    severity: SEVERITIES[severity],
    message,
    actions: fixes.map((fix) => ({ name: fix.title, apply: () => applyFix(current, fix) })),
  }));
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function applyFix(file, { edit }) {
  if (!isChecked(file)) return;
  const [edits] = Object.values(edit.changes);
  const { range, newText } = edits[0];
  const addedLines = newText.split("\n").length - 1;
  applyEdits(file, edits);
  if (!addedLines) return show(file, range.start);
  // The text of a new box is selected, to be typed over.
  show(file, { line: range.start.line + addedLines, character: 0 });
  const { from, to, text } = view.state.doc.lineAt(view.state.selection.main.head);
  view.dispatch({ selection: { anchor: from + text.match(/^.*?: /)[0].length, head: to } });
}

async function fetchFixes(file) {
  const { findings } = file;
  if (!findings?.length || !isChecked(file)) return;
  const range = { start: positionOf(0), end: positionOf(view.state.doc.length) };
  const params = { textDocument: { uri: uriOf(file) }, range, context: { diagnostics: [] } };
  const fixes = await request("textDocument/codeAction", params).catch(() => []);
  const keyOf = ({ range, message }) => JSON.stringify([range, message]);
  for (const finding of findings)
    finding.fixes = fixes.filter((fix) => keyOf(fix.diagnostics[0]) === keyOf(finding));
  underline();
  list();
}

// Errors come before warnings, and of each kind those of the shown file come first.
function list() {
  const inOrder = [...files.values()].sort((a, b) => (b === current) - (a === current));
  const items = [
    ...inOrder.flatMap((file) => (file.findings ?? []).map((finding) => ({ file, finding }))),
    ...[...findingsElsewhere].flatMap(([uri, findings]) => findings.map((finding) => ({ uri, finding }))),
  ].sort((a, b) => a.finding.severity - b.finding.severity);
  const isClean = !items.length && inOrder.length > 0 && inOrder.every(isChecked);
  const shown = items
    .slice(0, MOST_LISTED)
    .map(({ file, uri, finding }) => (file ? itemFor(file, finding) : itemElsewhere(uri, finding)));
  byId("findings").replaceChildren(
    ...(isClean ? [element("li", { className: "good" }, say("editor-no-findings"))] : shown),
  );
}

function itemElsewhere(uri, { severity, message }) {
  return element("li", { className: SEVERITIES[severity] }, `${fileName(uri)}: ${message}`);
}

function itemFor(file, { range, severity, message, fixes = [] }) {
  const place = button(`${file.name}:${range.start.line + 1}`, () => show(file, range.start), "link");
  const buttons = fixes.map((fix) => button(fix.title, () => applyFix(file, fix)));
  return element("li", { className: SEVERITIES[severity] }, place, element("span", {}, message), ...buttons);
}

function update(file) {
  list();
  if (!file || file !== current) return;
  underline();
  fetchFixes(file);
}

events.addEventListener("findings", ({ detail }) => update(detail));
events.addEventListener("show", () => update(current));
events.addEventListener("list", list);
events.addEventListener("edit", () => (byId("findings").ariaBusy = "true"));
events.addEventListener("checked", () => (byId("findings").ariaBusy = "false"));
byId("findings").dataset.checking = say("editor-checking");
