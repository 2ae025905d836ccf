// Asks the Python in the worker. This file takes the place of the one that asks a server.

import { BASE, EDITION } from "./edition.js";

// Several sites may share one host, and with it the browser's storage.
export const STORE = BASE;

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

// Sends a request to the worker, which polls the cancel token.
async function askPython(request, signal) {
  if (!worker) startWorker();
  const cancelToken = URL.createObjectURL(new Blob(["alive"]));
  const cancel = () => URL.revokeObjectURL(cancelToken);
  signal.addEventListener("abort", cancel);
  const id = ++lastId;
  try {
    return await new Promise((resolve, reject) => {
      waiting.set(id, { resolve, reject });
      worker.postMessage({ id, ...request, languages: navigator.languages.join(), cancelToken });
    });
  } finally {
    signal.removeEventListener("abort", cancel);
    cancel();
  }
}

// Every address gets the same document, and stands behind its `#`.
function addressIn(url) {
  if (url.startsWith("/")) return url;
  const behindHash = new URL(url, location.href).hash.slice(1);
  return behindHash.startsWith("/") ? behindHash : "/";
}

// The start page was written when the site was published, and need not wait for Python.
async function readyMadeStart(chosen) {
  const spoken = navigator.languages.map((language) => language.slice(0, 2));
  const wanted = [chosen, ...spoken, "en", EDITION.languages[0]];
  const lang = wanted.find((code) => EDITION.languages.includes(code));
  const response = await fetch(`${BASE}${EDITION.rules}/start.${lang}.html`);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return { status: response.status, text: await response.text() };
}

export function ask({ url, file, kept, via, lang }, signal) {
  let address = addressIn(url);
  if (address === "/" && !kept && (!lang || EDITION.languages.includes(lang))) return readyMadeStart(lang);
  if (lang && !/[?&]lang=/.test(address)) address += `${address.includes("?") ? "&" : "?"}lang=${lang}`;
  return askPython({ address, file, kept, via }, signal);
}

export function pageFrom(text, url) {
  const page = new DOMParser().parseFromString(text, "text/html");
  // An address without a route of its own must not lead out of the site.
  page.body.dataset.url ||= `#${addressIn(url)}`;
  if (addressIn(url) === "/") page.body.dataset.url = BASE;
  delete root.dataset.awaitsLink;
  return page;
}

// New rules come by `site.js`.
export async function fetchStamp() {
  return null;
}

if (addressIn(location.href).startsWith("/flow/")) root.dataset.awaitsLink = "";
startWorker();
