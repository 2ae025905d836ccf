// The page works without scripts. With them, taps queue up and the screen changes in place, the chart can be
// zoomed, and the page follows the rule files as they are edited.

import { followRun, zoom } from "./chart.js";
import {
  cancelOdds,
  canReload,
  noteTyping,
  onHistoryMove,
  reload,
  runQueue,
  syncWithOtherTabs,
  tap,
} from "./queue.js";
import { forgetPress, notePress } from "./screen.js";
import { storeLanguage } from "./session.js";
import { fetchStamp } from "./transport.js";

const STAMP_INTERVAL_MS = 1500;

function onClick(event) {
  const control = event.target.closest("a, button");
  const opensElsewhere = event.ctrlKey || event.metaKey || event.shiftKey;
  if (!control || (control.href && opensElsewhere)) return;
  if (control.id === "retry") runQueue();
  else if (control.id === "cancel") cancelOdds();
  else if (control.dataset.zoom) zoom(control.dataset.zoom);
  else if (control.dataset.key) {
    event.preventDefault();
    if (control.hreflang) storeLanguage(control.hreflang);
    // A roll that has been typed is no edit. It goes only with a button of its own request.
    const roll = control.form?.elements.typed;
    tap({ key: control.dataset.key, fields: roll ? [[roll.name, roll.value]] : [] });
  }
}

function onInput({ target }) {
  if (target.dataset.key && target.name !== "typed") noteTyping(target);
}

function onChange({ target }) {
  if (target.type === "file") sendFile(target);
  else if (target.name !== "typed") tap(null);
}

async function sendFile(input) {
  const [file] = input.files;
  if (!file) return;
  // One byte too many is enough for the page to say that the file is too large.
  const start = file.slice(0, Number(input.dataset.mostBytes) + 1);
  const content = new Blob([await new Response(start).arrayBuffer()]);
  // So that the same file can be chosen again once it is mended.
  input.value = "";
  tap({ file: { name: file.name, content } });
}

async function followFiles() {
  if (document.hidden) return;
  const stamp = await fetchStamp();
  if (stamp && stamp !== document.body.dataset.stamp && canReload()) reload(location.href);
}

document.documentElement.classList.add("scripted");
document.addEventListener("pointerdown", notePress);
document.addEventListener("keydown", forgetPress);
document.addEventListener("click", onClick);
document.addEventListener("input", onInput);
document.addEventListener("change", onChange);
document.addEventListener("submit", (event) => event.preventDefault());
document.addEventListener("visibilitychange", syncWithOtherTabs);
addEventListener("storage", syncWithOtherTabs);
addEventListener("popstate", onHistoryMove);
addEventListener("online", runQueue);
addEventListener("resize", followRun);
setInterval(followFiles, STAMP_INTERVAL_MS);
followRun();
// The document was made without the stored session.
reload(location.href);
