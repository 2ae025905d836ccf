// Shows one file at a time in CodeMirror. Each file keeps its own cursor and its own undo history.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  invertedEffects,
  isolateHistory,
  redo,
  undo,
} from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { HighlightStyle, bracketMatching, indentService, syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, StateEffect } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";

import { byId, tell } from "./dom.js";
import { events, files, setText } from "./files.js";
import { store } from "./storage.js";
import { say } from "./words.js";

export const view = new EditorView({ parent: byId("text"), dispatchTransactions });
export let current = null;
let isBeingChanged = false;
// Other modules add to these before the first file is shown.
export const extensions = [];

const COLOURS = HighlightStyle.define([
  { tag: tags.definition(tags.propertyName), color: "var(--accent)" },
  { tag: tags.comment, color: "var(--faint)", fontStyle: "italic" },
]);
const PHRASES = {
  Find: say("editor-find"),
  Replace: say("editor-replace"),
  replace: say("editor-replace"),
  "replace all": say("editor-replace-all"),
  next: say("editor-next"),
  previous: say("editor-previous"),
  all: say("editor-all"),
  "match case": say("editor-match-case"),
  "by word": say("editor-by-word"),
};
// A double quote is mostly put around words that are there already, so none is added unasked.
const CLOSED = EditorState.languageData.of(() => [{ closeBrackets: { brackets: ["(", "[", "{", "'"] } }]);

// This effect marks a step in several files' histories, with each file's doc before and after that step.
const jointStep = StateEffect.define();
const jointStepsOf = ({ effects }) => effects.filter((effect) => effect.is(jointStep));

// A new line begins below the key of the line before, or further in if that key has no value yet.
function indentation(context, offset) {
  const { text } = context.lineAt(offset, -1);
  const [start] = text.match(/^[ -]*/);
  return start.length + (/:\s*([|>]-?)?\s*(#.*)?$/.test(text) ? context.unit : 0);
}

function stateOf(file) {
  if (file === current) return view.state;
  file.state ??= EditorState.create({
    doc: file.text,
    extensions: [
      extensions,
      /\.[ct]sv$/i.test(file.name)
        ? []
        : [yaml(), indentService.of(indentation), closeBrackets(), CLOSED, EditorView.lineWrapping],
      [lineNumbers(), history(), bracketMatching(), search(), highlightActiveLine(), highlightSpecialChars()],
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      invertedEffects.of(jointStepsOf),
      syntaxHighlighting(COLOURS),
      EditorState.phrases.of(PHRASES),
      EditorView.contentAttributes.of({ "aria-label": file.name }),
      EditorView.darkTheme.of(matchMedia("(prefers-color-scheme: dark)").matches),
      EditorView.updateListener.of(onUpdate),
    ],
  });
  return file.state;
}

// The new text is passed on first, so that it is checked while CodeMirror colours and shows it.
function dispatchTransactions(transactions) {
  if (!transactions.every(followInOtherFiles)) return;
  isBeingChanged = true;
  if (current && transactions.some(({ docChanged }) => docChanged))
    setText(current, transactions.at(-1).newDoc.toString());
  isBeingChanged = false;
  view.update(transactions);
}

function onUpdate({ docChanged, selectionSet }) {
  if (docChanged || selectionSet) events.dispatchEvent(new Event("cursor"));
}

// Shows a file, or none. With a `position` of the protocol, the cursor goes there.
export function show(file, position = null) {
  if (file !== current) {
    if (current) current.state = view.state;
    view.setState(file ? stateOf(file) : EditorState.create());
    current = file;
    store("file", file?.name ?? null);
    events.dispatchEvent(new Event("show"));
  }
  if (position) {
    const anchor = offsetOf(position);
    view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: "center" }) });
  }
  view.focus();
}

export function offsetOf({ line, character }, doc = view.state.doc) {
  const { from, to } = doc.line(Math.min(line + 1, doc.lines));
  return Math.min(from + character, to);
}

export function positionOf(offset = view.state.selection.main.head) {
  const line = view.state.doc.lineAt(offset);
  return { line: line.number - 1, character: offset - line.from };
}

function changesOf(file, edits) {
  const state = stateOf(file);
  const at = (position) => offsetOf(position, state.doc);
  return state.changes(
    edits.map(({ range, newText }) => ({ from: at(range.start), to: at(range.end), insert: newText })),
  );
}

// Makes edits of the protocol in a file, as one step that can be undone.
export const applyEdits = (file, edits) => change(file, { changes: changesOf(file, edits) });

// Makes the edits of several files, as one step that can be undone from any of them.
export function applyTogether(editsByFile) {
  const steps = editsByFile.map(([file, edits]) => {
    const changes = changesOf(file, edits);
    const before = stateOf(file).doc;
    return { file, changes, before, after: changes.apply(before) };
  });
  for (const { file, changes } of steps)
    change(file, { changes, effects: jointStep.of(steps), annotations: isolateHistory.of("full") });
}

// Undoes or redoes a joint step in the other files. If one has been edited since, it changes none and says so.
function followInOtherFiles(transaction) {
  const isUndo = transaction.isUserEvent("undo");
  if (!isUndo && !transaction.isUserEvent("redo")) return true;
  const steps = jointStepsOf(transaction).flatMap(({ value }) => value);
  const others = steps.filter(({ file }) => file !== current && files.get(file.name) === file);
  const moves = others.map(({ file, before, after }) => {
    const wanted = isUndo ? before : after;
    let { state } = file;
    if (!state.doc.eq(wanted)) (isUndo ? undo : redo)({ state, dispatch: (next) => (state = next.state) });
    return { file, state, fits: state.doc.eq(wanted) };
  });
  const edited = moves.filter(({ fits }) => !fits).map(({ file }) => file.name);
  if (edited.length) tell(say("editor-not-in-all-files", { files: edited.join(", ") }));
  else for (const { file, state } of moves) setState(file, state);
  return !edited.length;
}

function change(file, step) {
  if (file === current) view.dispatch(step);
  else setState(file, file.state.update(step).state);
}

function setState(file, state) {
  file.state = state;
  setText(file, state.doc.toString());
}

// A text can also change from outside, as when another program saves its file.
events.addEventListener("edit", ({ detail: file }) => {
  if (isBeingChanged || (file !== current && !file.state)) return;
  const { doc } = stateOf(file);
  if (doc.toString() !== file.text) change(file, { changes: { from: 0, to: doc.length, insert: file.text } });
});
