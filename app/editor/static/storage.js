// Stores texts in the browser, and reads the wishes behind the `#` of the editor's address.

// Several sites may share one host, and with it the browser's storage.
const PREFIX = `trampel editor ${new URL("./", location.href).pathname} `;

export const WISHES = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);

export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

// Returns whether the browser has taken the value. A value of null removes the key.
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

// Returns the rest of each key that begins like this.
export function keysAfter(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length));
  } catch {
    return [];
  }
}

// Makes this the one tab that edits, so that two cannot overwrite each other's drafts.
export function claimTheEditor(onLosingIt) {
  store("tab", Math.random());
  addEventListener("storage", ({ key }) => key === `${PREFIX}tab` && onLosingIt());
  // A page that the browser has put aside hears of no other tab.
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
}
