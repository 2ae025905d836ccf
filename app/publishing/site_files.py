"""Makes the files of a site. Each folder is named by a hash of its content, for cache busting."""

from __future__ import annotations

import gzip
import hashlib
import io
import json
from collections.abc import Iterable, Mapping
from importlib import metadata
from pathlib import Path

from .. import page
from ..in_browser.bridge import Bridge
from ..in_browser.bundle import Bundle
from ..one_file import BYTE_ORDER_MARK, one_file
from ..page import FlowRegistry
from .python_archive import LIBRARIES
from .runtime import VERSION

#: This file lists the others. By it a browser learns of new rules, and trampel knows a site of its own.
EDITION = "trampel-edition.txt"

_STATIC = Path(__file__).with_name("static")
_PAGES_STATIC = Path(page.__file__).with_name("static")
_ICONS = ("icon-192.png", "icon-512.png")
_AT_THE_TOP = ("offline.js", *_ICONS)
_MANIFEST = "manifest.webmanifest"
_COLOUR = "#1f4f9c"

Files = dict[str, bytes]


def site_files(registry: FlowRegistry, bundle: Bundle, rules: bytes, runtime: Path, modules: bytes) -> Files:
    """Returns the files in the order in which to write them: none comes before a file that it names.

    `rules` is the pickled `bundle`.
    """
    languages = bundle.languages
    lang = languages[0]
    folders = {
        "python": python_files(runtime, modules, LIBRARIES.values()),
        "page": _page_files(),
        "rules": {"rules.bin": rules, **_interviews(registry, languages)},
    }
    # The start pages come into the folder of the rules, and depend on the templates among the modules.
    names = folder_names(folders | {"rules": {**folders["rules"], "modules": modules}})
    files = in_their_folders(folders, names)
    title = registry.title(lang)
    edition = edition_of(names) | {"languages": languages}

    files |= {name: (_STATIC / name).read_bytes() for name in _AT_THE_TOP}
    files[_MANIFEST] = _manifest(title, lang)
    start_pages = {language: _start_page(bundle, names["rules"], language) for language in languages}
    files |= {
        f"{names['rules']}/start.{language}.html": html.encode() for language, html in start_pages.items()
    }
    files["index.html"] = _index(start_pages[lang], names["page"], edition).encode()
    return with_listing(files, edition)


def folder_names(folders: Mapping[str, Files]) -> dict[str, str]:
    return {kind: f"{kind}-{_digest(contents)}" for kind, contents in folders.items()}


def in_their_folders(folders: Mapping[str, Files], names: Mapping[str, str]) -> Files:
    return {
        # Not every host compresses what it sends. Compressors differ, so the folders are named before this.
        f"{names[kind]}/{name}": _packed(data) if name.endswith(".bin") else data
        for kind, contents in folders.items()
        for name, data in contents.items()
    }


def edition_of(names: Mapping[str, str]) -> dict[str, object]:
    return {"id": " ".join(names.values()), **names}


def with_listing(files: Files, edition: Mapping[str, object]) -> Files:
    hashes = {name: hash_of(name, data) for name, data in files.items()}
    # Some hosts add to each HTML file, so a browser is not to check those.
    pages = {name: hash for name, hash in hashes.items() if name.endswith(".html")}
    # Some hosts refuse the manifest or recompress the icons. A browser plays without them, and keeps none.
    extras = {name: hashes.pop(name) for name in (_MANIFEST, *_ICONS) if name in hashes}
    listing = {**edition, "files": hashes | dict.fromkeys(pages), "pages": pages, "extras": extras}
    return files | {EDITION: json.dumps(listing, indent=1).encode()}


def hash_of(name: str, data: bytes) -> str:
    """Returns the hash of a file as `store.js` works it out."""
    is_text = not name.endswith((".bin", ".zip", ".png"))
    return hashlib.sha256(data.replace(b"\r", b"") if is_text else data).hexdigest()


def _digest(files: Mapping[str, bytes]) -> str:
    digest = hashlib.sha256()
    for name, data in sorted(files.items()):
        digest.update(f"{name} {len(data)} ".encode() + data)
    return digest.hexdigest()[:12]


def _packed(data: bytes) -> bytes:
    """Compresses data reproducibly. `gzip.compress` would write a header that differs among Pythons."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=9, mtime=0) as file:
        file.write(data)
    return packed.getvalue()


def python_files(runtime: Path, modules: bytes, libraries: Iterable[str]) -> Files:
    """Returns Pyodide and the modules, under suffixes that every host knows."""
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    return {
        "pyodide.js": (runtime / "pyodide.mjs").read_bytes(),
        "pyodide.asm.js": (runtime / "pyodide.asm.mjs").read_bytes(),
        "pyodide.wasm.bin": (runtime / "pyodide.asm.wasm").read_bytes(),
        "pyodide-lock.txt": json.dumps({"info": lock["info"], "packages": {}}).encode(),
        "modules.zip": modules,
        "licences.txt": _licences(libraries).encode(),
    }


def _licences(libraries: Iterable[str]) -> str:
    parts = [
        f"Pyodide {VERSION}, unchanged but for the names of its files: Mozilla Public License 2.0. "
        "Its source is that of the project pyodide/pyodide. "
        "It holds CPython, of whose library a part is here as bytecode: "
        "Python Software Foundation License 2, copyright Python Software Foundation."
    ]
    for name in dict.fromkeys(libraries):
        library = metadata.distribution(name)
        texts = [file.read_text(encoding="utf-8") for file in library.files or () if "LICENSE" in file.name]
        parts += [f"{name} {library.version}", *texts]
    return "\n\n".join(parts)


def _page_files() -> Files:
    """Returns the scripts and styles. A file of the site replaces the page's file of the same name."""
    paths = [*_PAGES_STATIC.iterdir(), *_STATIC.iterdir()]
    return {path.name: path.read_bytes() for path in paths if path.name not in (*_AT_THE_TOP, "one_file.css")}


def _interviews(registry: FlowRegistry, languages: list[str]) -> Files:
    flows = [(flow.procedure, flow.first_settings) for flow in registry.listed]
    return {
        f"interview.{language}.html": one_file(flows, language, site_url="../").encode()
        for language in languages
    }


def _manifest(title: str, lang: str) -> bytes:
    icons = [
        {"src": f"icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"} for size in (192, 512)
    ]
    manifest = {
        "name": title,
        "lang": lang,
        "start_url": "./",
        "display": "standalone",
        "theme_color": _COLOUR,
    }
    return json.dumps({**manifest, "icons": icons}).encode()


def _start_page(bundle: Bundle, rules_folder: str, lang: str) -> str:
    html: str = json.loads(Bridge(bundle, rules_folder).respond(f"/?lang={lang}", ""))["text"]
    return html


def _index(start_page: str, page_folder: str, edition: Mapping[str, object]) -> str:
    """Returns `index.html`. It is the start page, which shows at once, with a head that loads the rest."""
    head, body = start_page.split("</head>", 1)
    head = head.replace('"/static/', f'"{page_folder}/').replace('href="data:,"', 'href="icon-192.png"')
    additions = (_STATIC.parent / "head.html").read_text(encoding="utf-8")
    data = json.dumps(edition).replace("<", "\\u003c")
    return f"{BYTE_ORDER_MARK}{head}{additions.format(page=page_folder, edition=data)}</head>{body}"
