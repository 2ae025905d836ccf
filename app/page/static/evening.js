// Keeps the evening in the browser, for when the start page is opened by an address that does not hold it.

function storageKey() {
  return `trampel ${document.body.dataset.library}`;
}

function eveningIn(url) {
  return new URLSearchParams(url.split("?")[1]).get("evening");
}

export function keepEvening() {
  const evening = eveningIn(document.body.dataset.home);
  try {
    if (!evening) return;
    localStorage.setItem(storageKey(), evening);
    dispatchEvent(new Event("trampel-evening-kept"));
  } catch {
    // A browser that stores nothing still has the address.
  }
}

// The start page's address with the kept evening. Null if this is no start page that lacks one.
export function resumingUrl() {
  const { screen, home } = document.body.dataset;
  if (screen !== "index.html" || eveningIn(home)) return null;
  try {
    const evening = localStorage.getItem(storageKey());
    return evening && `${home}&${new URLSearchParams({ evening })}`;
  } catch {
    return null;
  }
}
