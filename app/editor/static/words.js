// Words the editor's messages in the user's language.

import { CATALOGUE } from "./catalogue.js";
import { WISHES, store, stored } from "./storage.js";

const wanted = [WISHES.get("lang"), stored("language"), ...navigator.languages, "en"];
export const LANG = wanted.map((code) => code?.slice(0, 2)).find((code) => code in CATALOGUE);
if (WISHES.has("lang")) store("language", LANG);

export function say(id, values = {}) {
  return CATALOGUE[LANG][id].replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export function wordThePage() {
  document.documentElement.lang = LANG;
  for (const holder of document.querySelectorAll("[data-word]"))
    holder.textContent = say(holder.dataset.word);
}

export function otherLanguage() {
  const code = Object.keys(CATALOGUE).find((other) => other !== LANG);
  return { code, name: new Intl.DisplayNames(code, { type: "language" }).of(code) };
}
