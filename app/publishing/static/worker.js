// Runs Python, away from the screen. Its first message says where the files are; all others are requests.

import { MODULES, isCancelled, startPython, unpacked } from "./python.js";

let bridge = null;

async function start({ python, base, rules }) {
  const [pyodide, bundle] = await Promise.all([
    startPython(python),
    unpacked(`${base}${rules}/rules.bin`).then((response) => response.arrayBuffer()),
  ]);
  pyodide.FS.writeFile("/bundle", new Uint8Array(bundle));
  const page = pyodide.pyimport("trampel.in_browser.bridge").start("/bundle", `${MODULES}/templates`, rules);
  postMessage({ isReady: true });
  return { pyodide, page };
}

async function answer({ address, languages, kept, via, file, cancelToken }) {
  const { pyodide, page } = await bridge;
  if (!file) return page.respond(address, languages, kept, via, () => isCancelled(cancelToken));
  pyodide.FS.writeFile("/upload", new Uint8Array(await file.content.arrayBuffer()));
  return page.respond_to_file(address, languages, kept, file.name, "/upload");
}

self.onmessage = async ({ data }) => {
  if (data.python) {
    bridge = start(data);
    bridge.catch((error) => {
      console.error(error);
      postMessage({ hasFailed: true });
    });
    return;
  }
  try {
    postMessage({ id: data.id, answer: await answer(data) });
  } catch (error) {
    if (error.type !== "Cancelled") console.error(error);
    postMessage({ id: data.id });
  }
};
