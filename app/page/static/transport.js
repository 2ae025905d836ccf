// Sends requests to the server. A published site has another file of this name, and no server.

const TIMEOUT_MS = 20000;

// Under this name the browser stores what belongs to these rules.
export const STORE = document.body.dataset.library;

// Returns the response's status and text, or throws if none came. `lang` holds unless the URL names a
// language.
export async function ask({ url, file, kept, via, lang }, signal) {
  const abort = new AbortController();
  signal.addEventListener("abort", () => abort.abort());
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  const body = new FormData();
  body.append("kept", new Blob([kept]), "kept");
  if (file) body.append("file", file.content, file.name);
  const address = new URL(url, location.href);
  if (lang && !address.searchParams.has("lang")) address.searchParams.set("lang", lang);
  try {
    const headers = { "Trampel-Via": via };
    const response = await fetch(address, { method: "POST", headers, body, signal: abort.signal });
    return { status: response.status, text: await response.text() };
  } finally {
    clearTimeout(timer);
  }
}

export function pageFrom(text) {
  return new DOMParser().parseFromString(text, "text/html");
}

// Returns the stamp of the rule files, or null while the server cannot be reached.
export async function fetchStamp() {
  try {
    const response = await fetch("/stamp");
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}
