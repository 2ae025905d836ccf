// Runs the editor's Python, away from the screen. Its first message says where the files are.

import { MODULES, fetched, isCancelled, startPython } from "./python.js";

const PACKAGES = "/lib/python3.14/site-packages";
const MS_BETWEEN_LOOKS = 100;
// trampel reads files that lie beside its modules, which it cannot do inside an archive.
const START = `
import sys, zipfile
with zipfile.ZipFile("${MODULES}") as archive:
    archive.extractall("${PACKAGES}", [name for name in archive.namelist() if name.startswith("trampel/")])
sys.path.insert(0, "${PACKAGES}")
from trampel.editor.bridge import Bridge
Bridge()
`;

let python = null;
let pyodide = null;
let bridge = null;
let lastCall = Promise.resolve();
const installed = new Set();

async function install(wheel) {
  if (installed.has(wheel)) return;
  const content = await (await fetched(`${python}${wheel}.zip`)).arrayBuffer();
  pyodide.unpackArchive(content, "zip", { extractDir: PACKAGES });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  installed.add(wheel);
}

const METHODS = {
  install,
  async start(folder) {
    python = folder;
    pyodide = await startPython(python);
    await install("rpds");
    bridge = pyodide.runPython(START);
  },
  unpack: (zipped) => bridge.unpack(zipped),
  exchange: (messages, anew) => bridge.exchange(messages, anew),
  answer(request, cancelToken) {
    let due = performance.now();
    return bridge.answer(request, () => {
      if (performance.now() < due) return false;
      due = performance.now() + MS_BETWEEN_LOOKS;
      return isCancelled(cancelToken);
    });
  },
};

self.onmessage = ({ data: { id, method, given } }) => {
  lastCall = lastCall
    .then(() => METHODS[method](...given))
    .then(
      (result) => postMessage({ id, result }),
      (error) => postMessage({ id, error: String(error) }),
    );
};
