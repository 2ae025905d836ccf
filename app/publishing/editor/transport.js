// Runs the language server and the desk in a worker each, so that findings never wait for a layout. This
// file takes the place of the one that talks to a server. The browser stores the saved files as one zip.

import { base64Of, showTrouble } from "./dom.js";
import { BASE, EDITION } from "./edition.js";
import { store, stored } from "./storage.js";
import { activate, latestEdition } from "./store.js";
import { say } from "./words.js";

const WRITES_FILES = /^(save|set_aside|keep_example|new_.*)$/;
const NEEDS_TYPST = /^(pdf|booklet)$/;

export const IS_ON_A_SITE = true;

const showFailure = () => showTrouble("python", say("editor-cannot-start"));

// Returns a function that calls a method of a new worker.
function startWorker() {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  const waiting = new Map();
  let lastId = 0;
  worker.onerror = showFailure;
  worker.onmessage = ({ data: { id, result, error, hasFailed } }) => {
    if (hasFailed) return showFailure();
    const { resolve, reject } = waiting.get(id);
    waiting.delete(id);
    if (error) console.error(error);
    if (error) reject(new Error(error));
    else resolve(result);
  };
  return (method, ...given) =>
    new Promise((resolve, reject) => {
      waiting.set(++lastId, { resolve, reject });
      worker.postMessage({ id: lastId, method, given });
    });
}

const callServer = startWorker();
const callDesk = startWorker();

// The workers have the files of this zip.
let rules = null;

async function start() {
  const published = async () => base64Of(await (await fetch(`${BASE}${EDITION.rules}/rules.zip`)).blob());
  rules = stored("rules") ?? (await published());
  const starts = [callServer, callDesk].map(async (call) => {
    await call("start", `${BASE}${EDITION.python}/`);
    await call("unpack", rules);
  });
  await Promise.all(starts);
}

const started = start();
started.then(keepForOffline, showFailure);

// A newer editor is taken at the next visit. Browsers allow all this only over HTTPS and on the computer itself.
async function keepForOffline() {
  try {
    await navigator.serviceWorker.register(`${BASE}offline.js`);
    await activate(await latestEdition(), EDITION);
    document.documentElement.dataset.kept = "true";
  } catch {
    // The computer is offline or out of room, or the site is half uploaded. What is kept stays.
  }
}

export async function exchange(messages, anew) {
  await started;
  return JSON.parse(await callServer("exchange", JSON.stringify(messages), anew));
}

export async function send(request, signal) {
  await started;
  if (NEEDS_TYPST.test(request.arguments.format)) await callDesk("install", "typst");
  const answer = await askTheDesk(request, signal);
  if (!WRITES_FILES.test(request.job) || answer.errors || (await keepTheFolder(request))) return answer;
  return { errors: [{ text: say("editor-cannot-save") }] };
}

async function askTheDesk(request, signal) {
  const cancelToken = URL.createObjectURL(new Blob(["alive"]));
  const cancel = () => URL.revokeObjectURL(cancelToken);
  signal?.addEventListener("abort", cancel);
  try {
    return JSON.parse(await callDesk("answer", JSON.stringify(request), cancelToken));
  } finally {
    signal?.removeEventListener("abort", cancel);
    cancel();
  }
}

let isKept = true;
addEventListener("beforeunload", (event) => isKept || event.preventDefault());

// Returns whether the job stands. A save that the browser cannot store is taken back, so that the draft stays.
async function keepTheFolder({ job, lang }) {
  const { content } = await askTheDesk({ job: "zip", arguments: {}, drafts: {}, lang });
  const isStored = keepRules(content);
  if (!isStored && job === "save") {
    await callDesk("unpack", rules);
    return false;
  }
  [rules, isKept] = [content, isStored];
  showTrouble("rules", isKept ? "" : say("editor-no-storage"));
  await callServer("unpack", rules);
  return true;
}

export const hasOwnRules = () => stored("rules") !== null;

// Stores a zip in place of the rules, or with null goes back to the published ones. Returns whether it could.
export const keepRules = (zipped) => store("rules", zipped);
