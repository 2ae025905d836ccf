// This service worker answers from the cache that `store.js` has filled, and asks the host for anything else.
//
// It does not decide which edition is active, as a browser would swap it at any restart, even in a game.

const STORE = `trampel ${self.registration.scope}`;

async function respond(request) {
  const store = await caches.open(STORE);
  const url = request.url.split("#")[0].replace(/\/(\?.*)?$/, "/index.html");
  return (await store.match(url, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { method, url, cache } = event.request;
  const isOurs = method === "GET" && url.startsWith(self.registration.scope);
  if (isOurs && cache !== "no-store") event.respondWith(respond(event.request));
});
