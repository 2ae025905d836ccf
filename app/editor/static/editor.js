// Starts the editor, lists the files, and binds the buttons and the keys.

import * as commands from "./commands.js";
import { ask, button, byId, showTrouble, tell } from "./dom.js";
import { Refusal, events, files, isUnsaved, readFolder, saveAll, unsaved } from "./files.js";
import "./findings.js";
import { keepInStep } from "./lsp.js";
import { goToDefinition, listReferences, rename } from "./names.js";
import { showPanel } from "./panels.js";
import { keepAsExample } from "./play.js";
import { WISHES, claimTheEditor, store, stored } from "./storage.js";
import { current, show } from "./text.js";
import { IS_ON_A_SITE } from "./transport.js";
import { otherLanguage, say, wordThePage } from "./words.js";

const LOOK_AT_THE_FOLDER_MS = 2000;

let isInCharge = true;
let commandsAtWork = 0;

// Carries out a command, and tells the user if it is refused or fails.
async function perform(command) {
  commandsAtWork += 1;
  showFiles();
  try {
    await command();
  } catch (error) {
    if (error instanceof Refusal) await tell(...error.errors.map(withPlace));
    else await tell(error.isFromServer ? error.message : say("editor-failed"));
  }
  commandsAtWork -= 1;
  showFiles();
}

function withPlace({ text, path, line }) {
  return path ? `${path.split("/").pop()}:${line}: ${text}` : text;
}

function status() {
  if (commandsAtWork) return say("editor-working");
  if (unsaved().length) return say("editor-unsaved");
  return IS_ON_A_SITE ? say("editor-saved-in-browser") : say("editor-saved");
}

function fileButton(file) {
  const worst = Math.min(...(file.findings ?? []).map(({ severity }) => severity));
  const made = button(file.name, () => show(file), [null, "error", "warning"][worst] ?? "");
  made.classList.toggle("unsaved", isUnsaved(file));
  return Object.assign(made, { ariaCurrent: String(file === current) });
}

function showFiles() {
  const key = ({ name }) => `${name.split("/").length} ${name.replace(/\.[^.]*$/, "").replace(".", " ")}`;
  const inOrder = [...files.values()].sort((a, b) => (key(a) < key(b) ? -1 : 1));
  const buttons = inOrder.map(fileButton);
  // A button that is replaced while it is pressed gets no click.
  const isSame = buttons.map((made) => made.outerHTML).join("") === byId("files").innerHTML;
  if (!isSame) byId("files").replaceChildren(...buttons);
  byId("status").textContent = status();
  byId("revert").disabled = !current || !isUnsaved(current) || current.saved === null;
  byId("welcome").hidden = files.size > 0;
  byId("writing").classList.toggle("empty", files.size === 0);
  document.title = `${unsaved().length ? "● " : ""}${current?.name ?? "trampel"}`;
}

function showSomeFile() {
  if (current && files.get(current.name) === current) return;
  const isAChart = ({ text }) => /^nodes:/m.test(text);
  const all = [...files.values()];
  show(files.get(WISHES.get("file") ?? stored("file")) ?? all.find(isAChart) ?? all[0] ?? null);
}

const BUTTONS = {
  new: commands.newFile,
  open: () => commands.openOtherRules(),
  save: saveAll,
  zip: commands.downloadZip,
  revert: commands.revert,
  remove: commands.remove,
  definition: goToDefinition,
  references: listReferences,
  rename,
  keep: () => keepAsExample().then(() => showPanel("examples")),
};

function onKey(event) {
  const isSave = (event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "s";
  const id = isSave ? "save" : { F2: "rename", F12: event.shiftKey ? "references" : "definition" }[event.key];
  if (!id) return;
  event.preventDefault();
  if (!document.querySelector("dialog")) byId(id).click();
}

function onDrop(event) {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  event.stopPropagation();
  const isAZip = IS_ON_A_SITE && /\.zip$/i.test(file.name);
  perform(() => (isAZip ? commands.openOtherRules(file) : commands.importDrawing(file)));
}

function bindCommands() {
  for (const [id, command] of Object.entries(BUTTONS)) byId(id).onclick = () => perform(command);
  for (const exporter of document.querySelectorAll("[data-export]")) {
    exporter.onclick = () => perform(() => commands.exportAs(exporter.dataset.export));
  }
  const { code, name } = otherLanguage();
  const switchLanguage = () => store("language", code) && location.reload();
  Object.assign(byId("language"), { textContent: name, lang: code, onclick: switchLanguage });
  byId("open").hidden = !IS_ON_A_SITE;
  for (const page of [document, byId("page").contentDocument]) {
    page.addEventListener("keydown", onKey);
    page.addEventListener(
      "dragover",
      (event) => event.dataTransfer.types.includes("Files") && event.preventDefault(),
    );
    page.addEventListener("drop", onDrop, { capture: true });
  }
}

async function stepBack() {
  if (!isInCharge) return;
  isInCharge = false;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  await ask([say("editor-in-another-tab")], {}, say("editor-go-on-here"));
  location.reload();
}

// Follows what other programs do to the folder, and finds a server again that was stopped.
async function followTheFolder() {
  try {
    await readFolder();
    showTrouble("folder", "");
    showFiles();
    keepInStep();
    document.body.dataset.ready = "";
  } catch (error) {
    if (error instanceof Refusal) showTrouble("folder", error.message);
  }
  if (!IS_ON_A_SITE) setTimeout(() => isInCharge && followTheFolder(), LOOK_AT_THE_FOLDER_MS);
}

wordThePage();
bindCommands();
claimTheEditor(stepBack);
events.addEventListener("list", showSomeFile);
for (const type of ["edit", "list", "save", "show", "findings"]) events.addEventListener(type, showFiles);
// A server that is started again opens the same address, with a new key.
addEventListener("hashchange", () => location.reload());
followTheFolder();
