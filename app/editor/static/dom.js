// Builds elements and dialogs. A text is always put in as text.

import { say } from "./words.js";

export const byId = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter((child) => child));
  return made;
}

export function button(label, onclick, className = "") {
  return element("button", { type: "button", onclick, className }, label);
}

// Shows a dialog, and returns the key of the chosen answer, or null. The first answer is that of Enter.
export function ask(content, answers, leaving = say("editor-cancel")) {
  const choices = Object.entries(answers).map(([key, label]) => button(label, () => dialog.close(key)));
  choices[0]?.classList.add("primary");
  const buttons = element(
    "div",
    { className: "answers" },
    ...choices,
    button(leaving, () => dialog.close()),
  );
  const parts = content.map((part) => (typeof part === "string" ? element("p", {}, part) : part));
  const dialog = element("dialog", {}, ...parts, buttons);
  dialog.onkeydown = (event) => {
    if (event.key !== "Enter" || !event.target.matches("input")) return;
    event.preventDefault();
    choices[0].click();
  };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue || null);
    };
  });
}

export function tell(...lines) {
  return ask(lines, {}, say("editor-close"));
}

export function labelled(label, control) {
  return element("label", {}, label, control);
}

// Shows a problem that lasts, such as a stopped server, until it is shown as empty.
const troubles = new Map();
export function showTrouble(kind, text) {
  if ((troubles.get(kind) ?? "") === text) return;
  troubles.set(kind, text);
  const texts = [...troubles.values()].filter((found) => found);
  Object.assign(byId("trouble"), { hidden: !texts.length, textContent: texts.join(" ") });
}

export function download(name, base64) {
  const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
}

export function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",").pop());
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

// Returns the files that the user chooses, which may be none.
export function chooseFiles(properties) {
  const input = element("input", { type: "file", ...properties });
  input.click();
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve([...input.files]);
  });
}
