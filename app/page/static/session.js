// Stores the session and the chosen language in the browser. Only Python knows what a session holds.

import { STORE } from "./transport.js";

const SESSION = `trampel evening ${STORE}`;
const LANGUAGE = `trampel language ${STORE}`;
const LAST_CHANGE = `trampel last change ${STORE}`;
const SEEN = `trampel seen ${STORE}`;
// Release 1.1 stored its session under these keys, and the club's settings that it was made under.
const SESSION_OF_FORMAT_1 = `trampel ${STORE}`;
const SETTINGS_OF_FORMAT_1 = `trampel ${STORE} settings`;

// What the browser would not store lasts as long as this document.
const unstored = new Map();

function read(area, key) {
  try {
    return unstored.get(key) ?? self[area].getItem(key);
  } catch {
    return null;
  }
}

function write(area, key, text) {
  try {
    self[area].setItem(key, text);
    unstored.delete(key);
  } catch {
    unstored.set(key, text);
  }
}

export function storedSession() {
  const evening = read("localStorage", SESSION_OF_FORMAT_1);
  const club = read("localStorage", SETTINGS_OF_FORMAT_1);
  return read("localStorage", SESSION) ?? (evening ? JSON.stringify({ format: 1, evening, club }) : "");
}

// An epoch is a part of this tab's history in which no other tab has changed the session.
export function currentEpoch() {
  const seen = JSON.parse(read("sessionStorage", SEEN) ?? "{}");
  return seen.evening === storedSession() ? seen.epoch : noteAsSeen(Math.random());
}

function noteAsSeen(epoch) {
  write("sessionStorage", SEEN, JSON.stringify({ epoch, evening: storedSession() }));
  return epoch;
}

export function storeSession(text) {
  const epoch = currentEpoch();
  write("localStorage", SESSION, text);
  write("localStorage", LAST_CHANGE, String(Date.now()));
  noteAsSeen(epoch);
}

// Returns for how many milliseconds an unfinished game has lain, or Infinity if there is none.
export function ageOfOpenGame() {
  const isOpen = storedSession().startsWith('{"format":2,"open":true');
  return isOpen ? Date.now() - Number(read("localStorage", LAST_CHANGE)) : Infinity;
}

export function storeLanguage(lang) {
  write("localStorage", LANGUAGE, lang);
}

export function chosenLanguage() {
  return read("localStorage", LANGUAGE);
}
