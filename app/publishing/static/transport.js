// Asks the Python in the worker. This file takes the place of the one that asks a server.

import { BASE, EDITION } from "./edition.js";
import { followClubSettings } from "./kept_evening.js";

// Every address gets the same document, and stands behind its `#`.
export const LOADS_THE_RIGHT_PAGE = false;

const root = document.documentElement;
const waiting = new Map();
let lastId = 0;
let worker = null;

function startWorker() {
  root.dataset.python = "starting";
  worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = giveUp;
  worker.onmessage = ({ data }) => {
    if (data.hasFailed) giveUp();
    else if (data.isReady) announce("ready");
    else settle(data);
  };
  worker.postMessage({ python: `${BASE}${EDITION.python}/`, base: BASE, rules: EDITION.rules });
}

function announce(state) {
  root.dataset.python = state;
  dispatchEvent(new Event("trampel-python"));
}

// The next request starts a new worker.
function giveUp() {
  worker?.terminate();
  worker = null;
  announce("failed");
  for (const id of waiting.keys()) settle({ id });
}

function settle({ id, answer }) {
  const { resolve, reject } = waiting.get(id);
  waiting.delete(id);
  if (answer) resolve(JSON.parse(answer));
  else reject(new Error("Python gave no answer"));
}

// A busy worker gets no message, but it can look whether an address of a blob still leads somewhere.
async function ask(url, file, signal) {
  if (!worker) startWorker();
  const lifeline = URL.createObjectURL(new Blob(["alive"]));
  const cut = () => URL.revokeObjectURL(lifeline);
  signal?.addEventListener("abort", cut);
  const id = ++lastId;
  try {
    return await new Promise((resolve, reject) => {
      waiting.set(id, { resolve, reject });
      worker.postMessage({
        id,
        address: addressIn(url),
        languages: navigator.languages.join(),
        file,
        lifeline,
      });
    });
  } finally {
    signal?.removeEventListener("abort", cut);
    cut();
  }
}

function addressIn(url) {
  if (url.startsWith("/")) return url;
  const behindHash = new URL(url, location.href).hash.slice(1);
  return behindHash.startsWith("/") ? behindHash : "/";
}

// The start page was written when the site was published, and need not wait for Python.
async function readyMadeStart() {
  const spoken = navigator.languages.map((language) => language.slice(0, 2));
  const lang = [...spoken, "en", EDITION.languages[0]].find((code) => EDITION.languages.includes(code));
  const response = await fetch(`${BASE}${EDITION.rules}/start.${lang}.html`);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return { status: response.status, text: await response.text() };
}

export async function fetchPage({ url, file }, signal) {
  const { status, text } = await (addressIn(url) === "/" ? readyMadeStart() : ask(url, file, signal));
  const page = new DOMParser().parseFromString(text, "text/html");
  // Several sites may share one host, and with it the browser's storage.
  page.body.dataset.library = BASE;
  // An address without a route of its own must not lead out of the site.
  page.body.dataset.url ||= addressIn(url) === "/" ? BASE : `#${addressIn(url)}`;
  delete root.dataset.awaitsLink;
  return { page, isDone: status < 400 };
}

// New rules come by `site.js`.
export async function fetchStamp() {
  return null;
}

export async function download(url) {
  const { text } = await ask(url);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/yaml" }));
  link.download = "state.yaml";
  link.click();
}

followClubSettings();
if (addressIn(location.href).startsWith("/flow/")) root.dataset.awaitsLink = "";
startWorker();
