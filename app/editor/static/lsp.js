// The client of the language server. With each exchange it first sends the texts that have changed.

import { events, files, folder } from "./files.js";
import { exchange } from "./transport.js";
import { LANG } from "./words.js";

// After the file that has changed, the rest of the folder waits this long, for the chart and the next key.
const PAUSE_MS = 150;
// Such a request takes the place of an unsent one of its kind, so that quick typing leaves no backlog.
const LATEST_ONLY = /completion|hover|codeAction/;

// The server has these texts, each with its version. It is null until the server is initialised.
let known = null;
let lastEdited = null;
let lastId = 0;
let isExchanging = false;
// The server has files left to check, and is to go on with them at this time.
let isBusy = false;
let restAt = 0;
const unsent = [];
const waiting = new Map();

export const uriOf = (file) => `${folder.uri}/${file.name.split("/").map(encodeURIComponent).join("/")}`;

export const fileName = (uri) => decodeURIComponent(uri.split("/").pop());

export function fileOf(uri) {
  return [...files.values()].find((file) => decodeURIComponent(uriOf(file)) === decodeURIComponent(uri));
}

export function request(method, params) {
  const older = unsent.findIndex((message) => message.method === method && LATEST_ONLY.test(method));
  if (older >= 0) receive({ id: unsent.splice(older, 1)[0].id, error: { message: "" } });
  return new Promise((resolve, reject) => {
    waiting.set(++lastId, { resolve, reject });
    unsent.push({ id: lastId, method, params });
    keepInStep();
  });
}

export async function keepInStep() {
  if (isExchanging) return;
  isExchanging = true;
  try {
    for (;;) {
      const anew = known === null;
      const start = anew ? opening() : [];
      const changed = [...changes()];
      const messages = [...start, ...changed, ...unsent.splice(0)];
      if (!messages.length && !(isBusy && performance.now() >= restAt)) break;
      const answering = exchange(
        messages.map((message) => ({ jsonrpc: "2.0", ...message })),
        anew,
      );
      if (changed.length) events.dispatchEvent(new Event("sent"));
      const answer = await answering;
      answer.messages.forEach(receive);
      isBusy = answer.isBusy;
      if (changed.length) restAt = performance.now() + PAUSE_MS;
    }
    if (isBusy) setTimeout(keepInStep, restAt - performance.now() + 1);
    else events.dispatchEvent(new Event("checked"));
  } catch (error) {
    known = null;
    unsent.length = 0;
    for (const { reject } of waiting.values()) reject(error);
    waiting.clear();
  }
  isExchanging = false;
}

function opening() {
  known = new Map();
  return [{ id: 0, method: "initialize", params: { capabilities: {}, locale: LANG, rootUri: folder.uri } }];
}

// The server begins its check with the last file that it is told of.
function* changes() {
  for (const file of known.keys()) {
    if (files.get(file.name) === file) continue;
    known.delete(file);
    yield { method: "textDocument/didClose", params: { textDocument: { uri: uriOf(file) } } };
  }
  for (const file of [...files.values()].sort((a, b) => (a === lastEdited) - (b === lastEdited))) {
    const { text } = file;
    const before = known.get(file);
    if (before?.text === text) continue;
    const textDocument = { uri: uriOf(file), version: (before?.version ?? 0) + 1 };
    known.set(file, { text, version: textDocument.version });
    if (before)
      yield { method: "textDocument/didChange", params: { textDocument, contentChanges: [{ text }] } };
    else
      yield {
        method: "textDocument/didOpen",
        params: { textDocument: { ...textDocument, languageId: "yaml", text } },
      };
  }
}

// The findings of files that the folder does not list are kept here, by their URIs.
export const findingsElsewhere = new Map();

function receive({ id, method, params, result, error }) {
  if (method === "textDocument/publishDiagnostics") noteFindings(params);
  if (error) waiting.get(id)?.reject(Object.assign(new Error(error.message), { isFromServer: true }));
  else waiting.get(id)?.resolve(result);
  waiting.delete(id);
}

function noteFindings({ uri, diagnostics }) {
  const file = fileOf(uri);
  // The findings of an older text are dropped. The server will send those of the present one.
  if (file && known.get(file)?.text !== file.text) return;
  if (file) Object.assign(file, { findings: diagnostics, checkedText: file.text });
  else findingsElsewhere.set(uri, diagnostics);
  events.dispatchEvent(new CustomEvent("findings", { detail: file }));
}

events.addEventListener("edit", ({ detail }) => {
  lastEdited = detail;
  keepInStep();
});
events.addEventListener("list", keepInStep);
