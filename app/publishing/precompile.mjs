// node precompile.mjs RUNTIME SOURCES.zip MODULES.zip (page | editor)
//
// Bytecode suits only the Python that made it, so Pyodide itself runs `precompile.py`.

import { readFileSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const [runtime, sources, modules, purpose] = process.argv.slice(2);
try {
  const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
  const pyodide = await loadPyodide({ indexURL: runtime + sep, env: { PYTHONHASHSEED: "0" } });
  pyodide.FS.writeFile("/sources.zip", readFileSync(sources));
  pyodide.runPython(`
    import sys
    at_start = list(sys.modules)
    sys.path.append("/sources.zip")
    from trampel.in_browser.precompile import precompile
    archives = [path for path in sys.path if path.endswith(".zip")]
    precompile(archives, at_start, "/modules.zip", for_editor="${purpose}" == "editor")
  `);
  writeFileSync(modules, pyodide.FS.readFile("/modules.zip"));
} catch (error) {
  console.error(String(error.message).trim().split("\n").pop());
  process.exitCode = 1;
}
