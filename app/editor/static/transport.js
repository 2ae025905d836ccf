// Talks to `trampel edit`. A published site has another file of this name, and no server.

import { showTrouble } from "./dom.js";
import { WISHES, store, stored } from "./storage.js";
import { say } from "./words.js";

const FORBIDDEN = 403;
const newId = () => crypto.randomUUID();
const PAGE = newId();

// A server that is started again has a new key, which the page that it opens passes on to this one.
const givenKey = WISHES.get("key");
if (givenKey) store("key", givenKey);

export const IS_ON_A_SITE = false;

async function post(url, body) {
  const headers = { "Trampel-Key": stored("key") ?? givenKey };
  const response = await fetch(url, { method: "POST", headers, body }).catch(() => null);
  if (!response) showTrouble("server", say("editor-no-server"));
  else showTrouble("server", response.status === FORBIDDEN ? say("editor-wrong-key") : "");
  if (!response?.ok) throw new Error(`no answer from ${url}`);
  return response.json();
}

// Sends messages to the language server, which starts `anew` if so asked.
export function exchange(messages, anew) {
  return post(`lsp?id=${PAGE}${anew ? "&anew" : ""}`, JSON.stringify(messages));
}

export async function send(request, signal) {
  const id = newId();
  const cancel = () => post(`cancel?id=${id}`).catch(() => null);
  signal?.addEventListener("abort", cancel);
  try {
    return await post(`desk?id=${id}`, JSON.stringify(request));
  } finally {
    signal?.removeEventListener("abort", cancel);
  }
}
