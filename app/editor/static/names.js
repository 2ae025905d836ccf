// Completes and explains names, finds their definition and their uses, and renames them.

import {
  acceptCompletion,
  autocompletion,
  completionStatus,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { hoverTooltip, keymap } from "@codemirror/view";

import { ask, button, element, labelled, tell } from "./dom.js";
import { events, folder, unsaved } from "./files.js";
import { fileName, fileOf, request, uriOf } from "./lsp.js";
import { store, stored } from "./storage.js";
import { applyTogether, current, extensions, offsetOf, positionOf, show, view } from "./text.js";
import { say } from "./words.js";

const WORD = /^[\p{L}\p{N}_]*$/u;
// A word that is begun gets completions unasked, and so does the place after a key, a dot or a brace.
const OPENS_COMPLETION = /([\p{L}_.{']|: )$/u;
const MOST_RANKS = 99;
const MOST_RENAMINGS = 50;

// The latest renamings are kept, each as the old name and the new one, so that a trial game can follow them.
export const renamings = () => stored(`renamings ${folder.root}`) ?? [];
// This many of them have been made since all files were last saved.
export const renamingsSinceSave = () => stored(`renamings since save ${folder.root}`) ?? 0;
events.addEventListener("save", () => {
  if (!unsaved().length) store(`renamings since save ${folder.root}`, null);
});

function atCursor(method, offset, more = {}) {
  const place = { textDocument: { uri: uriOf(current) }, position: positionOf(offset) };
  return request(`textDocument/${method}`, { ...place, ...more });
}

const description = (text) => element("div", { className: "description" }, text);

async function complete({ state, pos, explicit }) {
  if (!explicit && !OPENS_COMPLETION.test(state.sliceDoc(Math.max(pos - 2, 0), pos))) return null;
  const items = await atCursor("completion", pos).catch(() => []);
  const range = items[0]?.textEdit.range;
  const options = items.map(({ label, textEdit, documentation }, rank) => ({
    label,
    apply: textEdit.newText,
    info: documentation && (() => description(documentation)),
    boost: -Math.min(rank, MOST_RANKS),
  }));
  return { from: range ? offsetOf(range.start, state.doc) : pos, options, validFor: WORD };
}

async function explain({ state }, offset) {
  const found = await atCursor("hover", offset).catch(() => null);
  if (!found) return null;
  const [pos, end] = [found.range.start, found.range.end].map((position) => offsetOf(position, state.doc));
  return { pos, end, create: () => ({ dom: description(found.contents.value) }) };
}

function takeCompletion() {
  if (!selectedCompletion(view.state)) moveCompletionSelection(true)(view);
  return acceptCompletion(view) || completionStatus(view.state) !== null;
}

extensions.push(
  // Until a word of the list is chosen, Enter begins a new line. What is typed may be a name still to come.
  autocompletion({ override: [complete], icons: false, selectOnOpen: false }),
  keymap.of([{ key: "Tab", run: takeCompletion }]),
  hoverTooltip(explain, { hideOnChange: true }),
);

export async function goToDefinition() {
  const found = await atCursor("definition");
  if (!found) return tell(say("editor-no-name-here"));
  if (fileOf(found.uri)) return show(fileOf(found.uri), found.range.start);
  return tell(say("editor-defined-elsewhere", { file: fileName(found.uri) }));
}

export async function listReferences() {
  const found = await atCursor("references", undefined, { context: { includeDeclaration: true } });
  if (!found.length) return tell(say("editor-no-name-here"));
  return tell(element("ul", { className: "uses" }, ...found.map(lineOfUse)));
}

function lineOfUse({ uri, range: { start } }) {
  const file = fileOf(uri);
  const place = `${file?.name ?? fileName(uri)}:${start.line + 1}`;
  if (!file) return element("li", {}, place);
  const goThere = ({ target }) => {
    target.closest("dialog").close();
    show(file, start);
  };
  return element(
    "li",
    {},
    button(place, goThere, "link"),
    element("code", {}, file.text.split("\n")[start.line].trim()),
  );
}

// The dialog opens before the server has said what the old name is, so that no key lands in the text.
async function askForRenaming() {
  const { state } = view;
  const word = state.wordAt(state.selection.main.head);
  const input = element("input", { placeholder: word ? state.sliceDoc(word.from, word.to) : "" });
  const answer = ask([labelled(say("editor-new-name"), input)], { rename: say("editor-rename") });
  const { placeholder } = await atCursor("prepareRename").catch((error) => {
    input.closest("dialog").close();
    throw error;
  });
  if (!input.value) Object.assign(input, { value: placeholder }).select();
  return [placeholder, (await answer) && input.value];
}

export async function rename() {
  const [oldName, newName] = await askForRenaming();
  if (!newName) return;
  // The edits fit only the texts that they were made for.
  const notice = element("dialog", {}, say("editor-renaming", { name: newName }));
  document.body.append(notice);
  document.body.inert = true;
  notice.showModal();
  try {
    const { changes } = await atCursor("rename", undefined, { newName });
    const edited = Object.keys(changes).map((uri) => [fileOf(uri), changes[uri]]);
    if (edited.some(([file]) => !file))
      throw Object.assign(new Error(say("editor-cannot-rename")), { isFromServer: true });
    store(`renamings ${folder.root}`, [...renamings(), [oldName, newName]].slice(-MOST_RENAMINGS));
    store(`renamings since save ${folder.root}`, renamingsSinceSave() + 1);
    applyTogether(edited);
  } finally {
    notice.remove();
    document.body.inert = false;
  }
  show(current);
}
