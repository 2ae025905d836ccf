// Caches editions of the site in the browser. One is active once its `index.html` stands under that name.

import { BASE } from "./edition.js";

const STORE = `trampel ${BASE}`;

async function fromHost(name, cache) {
  const response = await fetch(BASE + name, { cache });
  if (!response.ok) throw new Error(`status ${response.status} for ${name}`, { cause: name });
  return response;
}

export async function latestEdition() {
  return (await fromHost("trampel-edition.txt", "no-store")).json();
}

// The files at the top have the same names in every edition, so they wait under another.
function stagingUrl(edition, name) {
  return name.includes("/") ? BASE + name : `${BASE}${edition.id.replaceAll(" ", ",")}/${name}`;
}

// Returns a file's SHA-256. A text is hashed without carriage returns, which a transfer may add.
async function hashOf(name, content) {
  const isText = !/\.(bin|zip|png)$/.test(name);
  const bytes = await (
    isText ? new Blob([(await content.text()).replaceAll("\r", "")]) : content
  ).arrayBuffer();
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return [...hash].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// Some hosts add to each HTML file, so those have no hash.
async function isComplete(edition, name, content) {
  if (edition.files[name]) return edition.files[name] === (await hashOf(name, content));
  const html = await content.text();
  return html.includes("</html>") && (name !== "index.html" || html.includes(edition.id));
}

async function checkedFile(edition, name, cache) {
  const response = await fromHost(name, cache);
  const content = await response.blob();
  if (!(await isComplete(edition, name, content)))
    throw new Error(`${name} is not of this edition`, { cause: name });
  return new Response(content, { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
}

// Caches an edition. Throws if a file is missing or cut short, as during an upload, with its name as the
// cause.
export async function keep(edition) {
  const store = await caches.open(STORE);
  for (const name of Object.keys(edition.files)) {
    const place = stagingUrl(edition, name);
    if (await store.match(place)) continue;
    // The browser mostly has just loaded what is in the folders.
    const anew = () => checkedFile(edition, name, "no-store");
    await store.put(
      place,
      await (name.includes("/") ? checkedFile(edition, name, "default").catch(anew) : anew()),
    );
  }
}

export async function hasActiveEdition() {
  return Boolean(await (await caches.open(STORE)).match(`${BASE}index.html`));
}

// Makes an edition the active one. The files of the one before it stay, for any tab that still runs that.
export async function activate(edition, before) {
  await keep(edition);
  const store = await caches.open(STORE);
  for (const name of Object.keys(edition.files).filter((name) => !name.includes("/"))) {
    await store.put(BASE + name, await store.match(stagingUrl(edition, name)));
  }
  const folders = [edition, before].flatMap(({ id }) => [...id.split(" "), id.replaceAll(" ", ",")]);
  for (const { url } of await store.keys()) {
    const [folder, file] = url.slice(BASE.length).split("/");
    const isNeeded = file ? folders.includes(folder) : folder in edition.files;
    if (!isNeeded) await store.delete(url);
  }
}
