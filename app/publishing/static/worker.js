// Runs Python, away from the screen. Its first message says where the files are; all others are requests.

const MODULES = "/lib/python314.zip";
let bridge = null;

async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status} for ${url}`);
  return response;
}

async function unpacked(url, headers) {
  const response = await fetched(url);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip")), { headers });
}

// Pyodide asks for its binary by a fixed name, and needs a media type that not every host gives.
function serveBinary(python) {
  const binary = unpacked(`${python}pyodide.wasm.bin`, { "Content-Type": "application/wasm" });
  const modules = fetched(`${python}modules.zip`);
  const fetchFromHost = self.fetch;
  self.fetch = (url, options) => {
    if (String(url).endsWith("pyodide.asm.wasm")) return binary;
    return String(url).endsWith("modules.zip") ? modules : fetchFromHost(url, options);
  };
  return Promise.all([binary, modules]);
}

async function start({ python, base, rules }) {
  const [{ loadPyodide }, factory, lockFileContents, bundle] = await Promise.all([
    import(`${python}pyodide.js`),
    import(`${python}pyodide.asm.js`),
    fetched(`${python}pyodide-lock.txt`).then((response) => response.text()),
    unpacked(`${base}${rules}/rules.bin`).then((response) => response.arrayBuffer()),
    serveBinary(python),
  ]);
  const pyodide = await loadPyodide({
    indexURL: python,
    packageBaseUrl: python,
    stdLibURL: `${python}modules.zip`,
    createPyodideModule: factory.default,
    lockFileContents,
  });
  pyodide.FS.writeFile("/bundle", new Uint8Array(bundle));
  const page = pyodide.pyimport("trampel.in_browser.bridge").start("/bundle", `${MODULES}/templates`, rules);
  postMessage({ isReady: true });
  return { pyodide, page };
}

function isCancelled(cancelToken) {
  try {
    const look = new XMLHttpRequest();
    look.open("GET", cancelToken, false);
    look.send();
    return look.status !== 200;
  } catch {
    return true;
  }
}

async function answer({ address, languages, kept, via, file, cancelToken }) {
  const { pyodide, page } = await bridge;
  if (!file) return page.respond(address, languages, kept, via, () => isCancelled(cancelToken));
  pyodide.FS.writeFile("/upload", new Uint8Array(await file.content.arrayBuffer()));
  return page.respond_to_file(address, languages, kept, file.name, "/upload");
}

// Pyodide only warns of a binary that is cut short, and would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) =>
  instantiate(...given).catch((error) => {
    postMessage({ hasFailed: true });
    throw error;
  });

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
