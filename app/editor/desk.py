"""Answers all that the editor's page asks beside the language server: files, previews and exports."""

from __future__ import annotations

import base64
import json
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import indent

from trampel.engine.api import Finding, InputError, Procedure, TrampelError, files_under, speaking
from trampel.engine.api.assistance import Renamings, appended
from trampel.engine.messages import cause_of

from .. import api
from ..i18n import Message, translate
from ..packs import FINDER
from . import new_files, playing, results
from .charts import FolderCharts, Loaded
from .folder import RuleFolder, rule_files_in, without_common_folder, zip_of
from .preview import preview
from .renamings import reused_name_in
from .saved_charts import SavedCharts

#: The answer to a request is data that JSON can hold.
Answer = Mapping[str, object]


class Cancelled(Exception):
    """Ends long work whose result the page no longer waits for."""


class Desk:
    """The Desk of one folder. It keeps no draft: each request brings them all."""

    def __init__(self, root: Path) -> None:
        self.folder = RuleFolder(root)
        self.writing = threading.Lock()
        self.forget_charts()

    def forget_charts(self) -> None:
        self.loaded: Loaded = {}
        self.saved = SavedCharts(self.folder, self.loaded)

    def answer(self, request: str, is_cancelled: Callable[[], bool] = lambda: False) -> str:
        """Takes a JSON object with a `job`, the `lang`, the `drafts` and the job's `arguments`.

        The answer is the job's own, or has the `errors` that kept it from being done.
        """
        given = json.loads(request)
        try:
            with speaking(given["lang"]):
                jobs = _Jobs(self, given["drafts"], given["lang"], is_cancelled)
                return json.dumps(_JOBS[given["job"]](jobs, **given["arguments"]))
        except TrampelError as error:
            return json.dumps({"errors": list(map(results.remark_of, error.findings))})
        except OSError as error:
            return json.dumps({"errors": [{"text": translate(cause_of(error), given["lang"])}]})
        except Cancelled:
            return json.dumps({"errors": []})


class _Jobs:
    """The jobs of one request. A `flow` is the path of a flow as `charts` or `chart` has given it."""

    def __init__(
        self, desk: Desk, drafts: Mapping[str, str], lang: str, is_cancelled: Callable[[], bool]
    ) -> None:
        self._desk = desk
        self._folder = desk.folder
        self._drafts = drafts
        self._lang = lang
        self._is_cancelled = is_cancelled
        buffers = {self._folder.path_of(name): text.encode(errors="replace") for name, text in drafts.items()}
        self._charts = FolderCharts(self._folder.root, replace(FINDER, buffers=buffers), desk.loaded)

    def _watch(self) -> None:
        if self._is_cancelled():
            raise Cancelled

    def _path(self, flow: str) -> Path:
        """Returns the path of a flow or game file: one of the folder, of its edition, or a bundled one."""
        path = Path(flow)
        if name := self._folder.name_of(path):
            return self._folder.path_of(name)
        if path in map(Path.resolve, FINDER.flows().values()) or path in self._charts.flows():
            return path
        return self._folder.path_of(flow)

    def _load(self, flow: str) -> Procedure:
        return self._charts.load(self._path(flow))

    def files(self, known: Mapping[str, str]) -> Answer:
        """Lists the stamp of each file, and its text unless the page knows it by that stamp."""
        files = {
            name: {"stamp": stamp} if known.get(name) == stamp else {"stamp": stamp, "text": text}
            for name, (text, stamp) in self._folder.files().items()
        }
        if files.keys() != known.keys():
            # A file that comes or goes can change what a name means.
            self._desk.forget_charts()
        return {"root": self._folder.root.as_posix(), "uri": self._folder.root.as_uri(), "files": files}

    def save(self, name: str, text: str, stamp: str) -> Answer:
        """Saves a text, unless the file no longer has this stamp. It returns the file as it is then."""
        with self._desk.writing:
            is_saved = self._folder.read(name).stamp == stamp
            if is_saved:
                self._folder.save(name, text)
            return {"is_saved": is_saved, **self._folder.read(name)._asdict()}

    def set_aside(self, name: str) -> Answer:
        self._folder.set_aside(name, self._drafts.get(name))
        return {}

    def _create(self, texts: Mapping[str, str], warnings: Iterable[Finding] = ()) -> Answer:
        self._folder.create({name: text.encode() for name, text in texts.items()})
        return {"name": next(iter(texts)), "warnings": list(map(results.remark_of, warnings))}

    def new_chart(self, title: str) -> Answer:
        return self._create(new_files.from_the_starter(title, self._lang))

    def new_house_rule(self, title: str, parent: str) -> Answer:
        return self._create(new_files.house_rule(title, self._path(parent), self._folder.root, self._lang))

    def new_from_drawing(self, name: str, content: str) -> Answer:
        flow = new_files.imported(name, base64.b64decode(content), self._lang)
        return self._create({f"{new_files.stem_for(name.partition('.')[0])}.yaml": flow.text}, flow.warnings)

    def parents(self) -> Answer:
        """Lists the flows and game files that a house rule can extend."""
        paths = dict.fromkeys(map(Path.resolve, (*files_under(self._folder.root), *FINDER.flows().values())))
        kinds = {path.as_posix(): FINDER.peek_kind(path) for path in paths}
        return {kind: [path for path in kinds if kinds[path] == kind] for kind in ("flow", "game")}

    def charts(self) -> Answer:
        """Lists the flows, and for each one that the edition does not play the name of its substitute."""
        played = {flow: self._charts.games.played_for(flow) for flow in self._charts.flows()}
        substitutes = {flow.as_posix(): other.name for flow, other in played.items() if other != flow}
        return {"flows": [flow.as_posix() for flow in played], "substitutes": substitutes}

    def chart(self, name: str | None, flow: str | None) -> Answer:
        """Draws the flow that a file is about. For any other file, it draws `flow` or else the first."""
        own = self._charts.flow_for(self._folder.path_of(name)) if name else None
        path = own or (self._path(flow) if flow else next(iter(self._charts.flows()), None))
        if path is None:
            return {}
        chosen = {"flow": path.as_posix(), "is_about_it": own is not None}
        # The language server reports the errors.
        with suppress(InputError):
            return {**chosen, **preview(self._charts, self._charts.load(path), self._lang)}
        return {**chosen, "lacks_boxes": self._charts.finder.peek_kind(path) in ("game", "data")}

    def page(self, flow: str, url: str, renamings: Renamings = ()) -> Answer:
        return playing.played_page(self._charts, self._load(flow), url, renamings, self._lang, self._watch)

    def follow_renamings(self, flow: str, url: str, renamings: Renamings) -> Answer:
        return {"url": playing.url_after(renamings, url, self._load(flow), self._lang)}

    def keep_example(self, flow: str, url: str, renamings: Renamings = ()) -> Answer:
        """Returns the new text of the flow's examples file. A file that is lacking is created."""
        procedure = self._load(flow)
        game, _ = playing.game_at(url, renamings, procedure, self._lang)
        example = playing.example_of(game, procedure)
        own = [path for path in results.examples_files(self._charts, procedure) if self._folder.name_of(path)]
        if not own:
            beside = self._folder.name_of(procedure.path.with_suffix("")) or procedure.path.stem
            # By itself, an examples file is for the flow that its name has before the first dot.
            stem = procedure.path.stem
            head = f"format: 1\nflow: {json.dumps(stem)}\n" if "." in stem else "format: 1\n"
            return self._create({f"{beside}.examples.yaml": f"{head}examples:\n{indent(example, '  ')}"})
        edit = appended(example, "examples", own[0], self._charts.finder)
        if edit is None:
            raise InputError(Finding("bad-value", Message("edit-cannot-add-example", file=own[0].name)))
        return {"name": self._folder.name_of(own[0]), "line": edit.place.line, "insert": edit.text}

    def examples(self, flow: str) -> Answer:
        return results.example_results(self._charts, self._load(flow), self._lang)

    def changes(self, flow: str | None, url: str, renamings: Renamings = (), since_save: int = 0) -> Answer:
        """Compares the drafts with the saved files. The last `since_save` renamings are not saved yet."""
        if not self._drafts:
            return {"groups": [], "count": 0}
        saved, renamed = self._desk.saved.in_the_names_of(self._charts.finder, renamings)
        changed = results.changes(saved, self._charts, self._lang, self._watch)
        groups = [*results.renamed(renamed, self._lang), *changed]
        count = sum(len(group.rows) for group in groups)
        with suppress(InputError):
            if groups and flow:
                before, after = results.versions_of(self._path(flow), saved, self._charts)
                old, new = saved.load(before), self._charts.load(after)
                game, notice = playing.game_at(url, renamings, new, self._lang)
                if name := reused_name_in(game, renamings[-since_save:] if since_save else (), renamed):
                    notice = translate(Message("edit-name-is-reused", name=name), self._lang)
                if before != after or not new_files.is_the_starter(before):
                    groups.append(results.changed_odds(old, new, game, notice, self._watch))
        return {"groups": groups, "count": count}

    def export(self, flow: str, format: str) -> Answer:
        """Returns one chart as `svg` or `pdf`, or all charts as a `booklet` or an `interview`."""
        if format in ("svg", "pdf"):
            drawing = api.Flow(self._load(flow), self._lang).render(
                format, page="a4" if format == "pdf" else None
            )
        else:
            flows = [api.Flow(procedure, self._lang) for procedure in self._charts.played()]
            drawing = api.booklet(*flows) if format == "booklet" else api.interview(*flows)
        warnings = list(map(results.remark_of, drawing.warnings))
        return {"content": base64.b64encode(drawing.data).decode(), "warnings": warnings}

    def rules_among(self, files: Mapping[str, str]) -> Answer:
        """Returns a zip of the rule files among these files. One of them may be a zip itself."""
        contents: dict[str, bytes] = {}
        for name, encoded in files.items():
            data = base64.b64decode(encoded)
            contents |= rule_files_in(data) if name.lower().endswith(".zip") else {name: data}
        return {"content": base64.b64encode(zip_of(without_common_folder(contents))).decode()}

    def zip(self) -> Answer:
        return {"content": base64.b64encode(self._folder.zipped(self._drafts)).decode()}


_JOBS: dict[str, Callable[..., Answer]] = {
    name: job for name, job in vars(_Jobs).items() if not name.startswith("_")
}
