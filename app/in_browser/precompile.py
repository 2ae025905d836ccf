"""Runs in Pyodide when a site is published. It compiles the modules that a run may import, and no others."""

from __future__ import annotations

import ast
import importlib.util
import marshal
import zipfile
from collections.abc import Iterable, Iterator

#: These modules are imported by name, where no statement shows it.
_ALSO_NEEDED = (
    "trampel.in_browser.bridge",
    *(
        f"encodings.{name}"
        for name in ("ascii", "cp437", "cp1252", "latin_1", "raw_unicode_escape", "unicode_escape")
    ),
    *(f"encodings.utf_{name}" for name in ("8_sig", "16", "16_be", "16_le", "32", "32_be", "32_le")),
)
#: Some function of a needed module imports each of these, but no run comes to call it.
_NEVER_NEEDED = frozenset(
    {
        *("argparse", "bdb", "ctypes", "doctest", "email", "ftplib", "http.client", "http.server"),
        *("multiprocessing", "pdb", "pickletools", "plistlib", "pydoc", "_pydecimal", "_pyrepl", "tarfile"),
        *("unittest", "urllib.request", "webbrowser", "xml", "importlib.metadata", "mimetypes", "jinja2.ext"),
        *("trampel.api", "trampel.engine.api.tools", "trampel.engine.checking.loading"),
        *("trampel.render.importing", "trampel.render.plots"),
    }
)
#: The editor runs nearly all of trampel. Its libraries import the modules of these packages by name.
_WHOLE_PACKAGES = ("encodings.", "fontTools.ttLib.tables.")
_NEVER_NEEDED_BY_THE_EDITOR = frozenset(
    {"doctest", "pdb", "pydoc", "_pyrepl", "unittest", "trampel.publishing", "trampel.web"}
)
#: This header marks bytecode that is not to be checked against its source.
_UNCHECKED = (1).to_bytes(4, "little") + bytes(8)
#: A fixed date makes the same sources give the same archive.
_NO_DATE = (1980, 1, 1, 0, 0, 0)


def precompile(
    archives: Iterable[str], imported_at_start: Iterable[str], target: str, *, for_editor: bool
) -> None:
    """Writes an archive of the compiled modules, with the data files of the last archive that is given."""
    sources: dict[str, bytes] = {}
    for name in archives:
        with zipfile.ZipFile(name) as archive:
            contents = {path: archive.read(path) for path in archive.namelist()}
        sources |= {path: data for path, data in contents.items() if path.endswith(".py")}
    modules = list(map(_module_at, sources))
    if for_editor:
        first = [
            "trampel.editor.bridge",
            *(module for module in modules if module.startswith(_WHOLE_PACKAGES)),
        ]
    else:
        first = [*_ALSO_NEEDED, *(module for module in modules if module.startswith("templates."))]
    left_out = _NEVER_NEEDED_BY_THE_EDITOR if for_editor else _NEVER_NEEDED
    with zipfile.ZipFile(target, "w") as archive:
        for path in sorted(contents.keys() - sources.keys()):
            archive.writestr(zipfile.ZipInfo(path, _NO_DATE), contents[path], zipfile.ZIP_DEFLATED, 9)
        for path in sorted(_needed(sources, [*imported_at_start, *first], left_out)):
            # Pyodide reads its own docstrings.
            keeps_all = path.startswith(("trampel/", "pyodide/", "_pyodide/"))
            code = compile(sources[path], path, "exec", dont_inherit=True, optimize=0 if keeps_all else 2)
            data = importlib.util.MAGIC_NUMBER + _UNCHECKED + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(f"{path}c", _NO_DATE), data, zipfile.ZIP_DEFLATED, 9)


def _module_at(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _needed(sources: dict[str, bytes], first: list[str], left_out: frozenset[str]) -> set[str]:
    """Returns the paths of all that the first modules may import.

    It does its own graph search, as importing the engine's would compile the whole engine once more.
    """
    paths = {_module_at(path): path for path in sources}
    found = set()
    pending = list(first)
    while pending:
        module = pending.pop()
        path = paths.get(module)
        if path and path not in found:
            found.add(path)
            pending.append(module.rpartition(".")[0])
            pending += (name for name in _imports_in(sources[path], path) if not _is_among(name, left_out))
    return found


def _is_among(module: str, packages: frozenset[str]) -> bool:
    parts = module.split(".")
    return not packages.isdisjoint(".".join(parts[:length]) for length in range(1, len(parts) + 1))


def _imports_in(source: bytes, path: str) -> Iterator[str]:
    """Yields each module that the source imports, also in functions. An imported name may be one too."""
    package = path.rpartition("/")[0].replace("/", ".")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield module
            yield from (f"{module}.{alias.name}" for alias in node.names)
