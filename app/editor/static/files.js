// Holds the folder's files, each with its saved text and its draft. A draft is stored at each keystroke.

import { ask, showTrouble } from "./dom.js";
import { keysAfter, store, stored } from "./storage.js";
import { send } from "./transport.js";
import { LANG, say } from "./words.js";

// A file has a `name`, a `text`, the `saved` text with its `stamp`, and the `base` stamp of its draft.
export const files = new Map();
export const folder = { root: "", uri: "" };
// This sends `edit` when a text has changed, `list` when files have come or gone, and `save` after a save.
export const events = new EventTarget();

// A Refusal says why the desk has not done a job.
export class Refusal extends Error {
  constructor(errors) {
    super(errors.map(({ text }) => text).join("\n"));
    this.errors = errors;
  }
}

export async function desk(job, given = {}, signal = null) {
  const drafts = Object.fromEntries(unsaved().map(({ name, text }) => [name, text]));
  const answer = await send({ job, arguments: given, drafts, lang: LANG }, signal);
  signal?.throwIfAborted();
  if (answer.errors) throw new Refusal(answer.errors);
  return answer;
}

export const isUnsaved = (file) => file.text !== file.saved;
export const unsaved = () => [...files.values()].filter(isUnsaved);
export const fileAt = (path) => [...files.values()].find(({ name }) => `${folder.root}/${name}` === path);

const announce = (type, detail) => events.dispatchEvent(new CustomEvent(type, { detail }));
const draftKey = (name) => `draft ${folder.root}/${name}`;
const unstored = new Set();

export function setText(file, text) {
  if (text === file.text) return;
  file.text = text;
  announce("edit", file);
  storeDraft(file);
}

function storeDraft(file) {
  if (!isUnsaved(file)) file.base = file.stamp;
  const draft = isUnsaved(file) ? { text: file.text, base: file.base } : null;
  if (store(draftKey(file.name), draft) || !draft) unstored.delete(file);
  else unstored.add(file);
  showTrouble("storage", unstored.size ? say("editor-no-storage") : "");
}

addEventListener("beforeunload", (event) => unstored.size && event.preventDefault());

// Reading and saving take turns, so that an older answer never follows a newer one.
let lastTurn = Promise.resolve();
function inTurn(work) {
  lastTurn = lastTurn.then(work, work);
  return lastTurn;
}

export const readFolder = () => inTurn(read);

async function read() {
  const known = Object.fromEntries([...files.values()].map(({ name, stamp }) => [name, stamp]));
  const listing = await desk("files", { known });
  Object.assign(folder, { root: listing.root, uri: listing.uri });
  const before = [...files.keys()].join();
  const names = new Set([...Object.keys(listing.files), ...keysAfter(draftKey("")), ...files.keys()]);
  for (const name of names) {
    const { stamp = "", text = null } = listing.files[name] ?? {};
    if (!files.has(name)) add(name, text, stamp);
    else if (files.get(name).stamp !== stamp) noteSaved(files.get(name), text, stamp);
  }
  if ([...files.keys()].join() !== before) announce("list");
}

// The draft of a file that is gone stays, as a file that is not saved.
function add(name, saved, stamp) {
  const draft = stored(draftKey(name));
  const file = { name, saved, stamp, text: draft?.text ?? saved, base: draft?.base ?? stamp };
  files.set(name, file);
  storeDraft(file);
}

function noteSaved(file, saved, stamp) {
  const hadNoDraft = !isUnsaved(file);
  Object.assign(file, { saved, stamp });
  if (hadNoDraft && saved === null) return forget(file);
  if (hadNoDraft) setText(file, saved);
  storeDraft(file);
  announce("save");
}

export function forget(file) {
  files.delete(file.name);
  unstored.delete(file);
  store(draftKey(file.name), null);
}

export async function saveAll() {
  for (const file of unsaved()) await inTurn(() => save(file));
}

async function save(file) {
  const { name, text, base } = file;
  const answer = await desk("save", { name, text, stamp: base });
  file.stamp = answer.stamp;
  file.saved = answer.stamp ? answer.text : null;
  if (answer.is_saved) file.base = answer.stamp;
  storeDraft(file);
  announce("save");
  if (!answer.is_saved && isUnsaved(file)) await resolveConflict(file);
}

async function resolveConflict(file) {
  const answers = { mine: say("editor-save-mine") };
  if (file.saved !== null) answers.theirs = say("editor-take-theirs");
  const choice = await ask([say("editor-conflict", { name: file.name })], answers);
  if (choice === "theirs") setText(file, file.saved);
  if (choice !== "mine") return;
  file.base = file.stamp;
  await save(file);
}
