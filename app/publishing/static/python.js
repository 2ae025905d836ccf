// Starts Pyodide in a web worker, from the files of a site.

export const MODULES = "/lib/python314.zip";

export async function fetched(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status} for ${url}`);
  return response;
}

export async function unpacked(url, headers) {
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

export async function startPython(python) {
  const [{ loadPyodide }, factory, lockFileContents] = await Promise.all([
    import(`${python}pyodide.js`),
    import(`${python}pyodide.asm.js`),
    fetched(`${python}pyodide-lock.txt`).then((response) => response.text()),
    serveBinary(python),
  ]);
  return loadPyodide({
    indexURL: python,
    packageBaseUrl: python,
    stdLibURL: `${python}modules.zip`,
    createPyodideModule: factory.default,
    lockFileContents,
  });
}

// A busy worker gets no message, so a cancel token is the URL of a blob, which is revoked to cancel.
export function isCancelled(cancelToken) {
  try {
    const look = new XMLHttpRequest();
    look.open("GET", cancelToken, false);
    look.send();
    return look.status !== 200;
  } catch {
    return true;
  }
}

// Pyodide only warns of a binary that is cut short, and would then wait for ever.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = (...given) =>
  instantiate(...given).catch((error) => {
    postMessage({ hasFailed: true });
    throw error;
  });
