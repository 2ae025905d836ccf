// Says which edition of the site this document belongs to, and where the site lies.

export const EDITION = JSON.parse(document.getElementById("edition").textContent);
export const BASE = new URL("./", location.href).href;
