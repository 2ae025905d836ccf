"""Finds all problems in flows, game files, examples, states and settings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..errors import InputError, Report, TrampelError
from ..findings import Finding
from ..reading.files import bundled, files_under, head_of, kind_of, peek_kind, read_tree
from ..reading.tree import Map, Tree
from ..spelling import fold
from .analysis.bounds import Space
from .analysis.examples import open_examples, state_of
from .building.accepting import without_accepted
from .building.lint import constant_conditions, missing_translations, unknown_players
from .building.loader import Loader
from .expressions.types import by_spelling
from .procedure import Data, Procedure
from .words import hint

_SECTIONS = {
    "state": "the state",
    "settings": "the setting",
    "terms": "the term",
    "vars": "the var",
    "rulings": "the ruling",
}


def validate(
    paths: Iterable[Path], flow: Path | None, game: Path | None, settings: Sequence[Data], lang: str
) -> list[Finding]:
    """States and settings are held against `flow`, if given; states under the layers of `settings`."""
    validator, paths = _Validator(flow, game, settings, lang), list(paths)
    files = list(
        dict.fromkeys(file for path in paths for file in (files_under(path) if path.is_dir() else [path]))
    )
    if not files:
        return [Finding("not-found", "there are no YAML or JSON files here; `trampel init DIR` makes some")]
    for file in files:
        validator.check(file, file in paths)
    names, trees = set(map(str, files)), validator.trees
    found = without_accepted(
        validator.report.findings, [tree for name, tree in trees.items() if name not in names]
    )
    report = Report()
    report.extend(
        without_accepted(found, [tree for name, tree in trees.items() if name in names], audit=True)
    )
    return report.findings


class _Validator:
    def __init__(self, flow: Path | None, game: Path | None, settings: Sequence[Data], lang: str) -> None:
        self.settings, self.lang = settings, lang
        self.flow, self.game, self.report = flow, game, Report()
        self.trees: dict[str, Map] = {}
        self._loads: dict[tuple[Path, str], tuple[Loader, Procedure | None]] = {}
        self._flows: dict[Path, list[Path]] = {}

    def load(self, path: Path, kind: str = "flow") -> tuple[Loader, Procedure | None]:
        """A procedure only if there is no error."""
        if (path, kind) not in self._loads:
            loader = Loader()
            rules = loader.load(path, kind, self.game)
            self._loads[path, kind] = (
                loader,
                Procedure(rules) if rules and not loader.report.error_count else None,
            )
        return self._loads[path, kind]

    def flows_in(self, folder: Path) -> list[Path]:
        if folder not in self._flows:
            self._flows[folder] = [
                path for path in sorted(folder.glob("*.y*ml")) if peek_kind(path) == "flow"
            ]
        return self._flows[folder]

    def check(self, path: Path, is_named: bool) -> None:
        tree = read_tree(path, self.report)
        kind = tree is not None and kind_of(tree, path)
        try:
            if kind == "examples":
                self._examples(path)
            elif kind == "data" and tree is not None:
                self._data(path, tree, is_named)
            elif kind:
                self._rules(path, kind)
        except TrampelError as error:
            self.report.extend(error.findings)

    def _rules(self, path: Path, kind: str) -> None:
        loader, procedure = self.load(path, kind)
        self.report.extend(loader.report.findings)
        self.trees |= {tree.span.source.name: tree for tree in loader.library.trees}
        self.report.extend(missing_translations(loader.context.texts))
        self.report.extend(constant_conditions(loader.context.conditions))
        self.report.extend(unknown_players(loader.context.world))
        users = [loader]
        if kind == "game":
            others = [self.load(flow)[0] for flow in self.flows_in(path.parent)]
            users = [
                other for other in others if any(t.span.source.name == str(path) for t in other.library.trees)
            ]
        if users and hasattr(loader, "game"):
            self.report.extend(_unused(loader, path, users))
        if procedure and kind == "flow":
            procedure.lenient.read({}, procedure.intake.defaults)  # for the records in `default`
            for name in procedure.rules.bounds:
                Space(procedure.intake.program, name)

    def _examples(self, path: Path) -> None:
        examples, flow = open_examples(path, self.report)
        loader, procedure = self.load(flow) if flow else (None, None)
        self.report.extend(f for f in (loader.report.findings if loader else ()) if f.severity == "error")
        for example in examples if procedure else ():
            assert procedure
            expect, outcomes = example.map("expect"), procedure.rules.chart.outcomes
            if (outcome := expect.scalar("outcome")) and outcome not in outcomes:
                self.report.add(
                    "unknown-value",
                    outcome.span,
                    f"no end has the outcome '{outcome}'{hint(outcome, outcomes)}",
                )
            try:
                if "error" not in expect and not getattr(example.get("state"), "broken", False):
                    procedure.intake.begin(state_of(example), procedure.constants(example.map("settings")))
                procedure.lenient.read(expect.map("state"), procedure.intake.defaults)
            except InputError as error:
                self.report.extend(error.findings)

    def _data(self, path: Path, tree: Tree, is_named: bool) -> None:
        """A state or settings file names no flow, so it is held against the nearby one that suits it best."""
        near = self.flows_in(path.parent) or self.flows_in(path.parent / "..")
        for flows in [[self.flow]] if self.flow else [near, list(bundled().values())]:
            loads = [self.load(flow) for flow in flows if flow == self.flow or peek_kind(flow) == "flow"]
            procedures = [procedure for _, procedure in loads if procedure]
            called = {chart.path for procedure in procedures for chart in procedure.rules.charts[:-1]}
            fits = [
                _fit(p, tree, self.settings, self.lang)
                for p in procedures
                if p.rules.chart.path not in called
            ]
            if fits := [fit for fit in fits if fit[0][0] or self.flow or not tree]:
                _, findings, name = min(fits, key=lambda fit: fit[0])
                suffix = f" (checked against {name})" if fits[1:] else ""
                self.report.extend(replace(found, content=found.message + suffix) for found in findings)
                return
            if broken := [f for loader, _ in loads for f in loader.report.findings if f.severity == "error"]:
                self.report.extend(broken)
                return
        message = (
            "this is no flow (`format`, `start`, `nodes`), nor a state or settings for a flow near it; "
            "try --flow"
        )
        self.report.add("wrong-kind" if is_named else "not-checked", head_of(tree), message)


def _fit(
    procedure: Procedure, tree: Tree, layers: Sequence[Data], lang: str
) -> tuple[tuple[int, ...], list[Finding], str]:
    """How well a file suits a flow, the less the better, and its findings there."""
    rules, keys = procedure.rules, set(map(fold, tree)) if isinstance(tree, Map) else set()
    state, settings = (
        len(keys & by_spelling({name: entry.declaration for name, entry in section.items()}).keys())
        for section in (rules.state, rules.settings)
    )
    if settings > state:
        return (-settings,), _findings(procedure.intake.settings, tree, lang), rules.chart.name
    k = procedure.constants(procedure.tidy_settings(*layers, lang=lang) if state else None)
    findings = _findings(procedure.intake.begin, tree, k, lang)
    unsuited = _findings(procedure.lenient.begin, tree, k, lang)
    return (-state, len(unsuited), len(findings)), findings, rules.chart.name


def _findings(function: Any, *arguments: Any) -> list[Finding]:
    try:
        function(*arguments)
    except InputError as error:
        return list(error.findings)
    return []


def _unused(loader: Loader, path: Path, users: list[Loader]) -> Iterator[Finding]:
    used = {
        name for user in (loader, *users) for name in (*user.context.world.used, *user.context.used_rulings)
    }
    used |= {name for chart in loader.charts.values() for name in chart.results}
    # Where something could not be read, a name may be used in it, or be what a misspelt word means.
    errors = [
        finding
        for user in (loader, *users)
        for finding in user.report.findings
        if finding.severity == "error"
    ]
    sources = (
        {tree.span.source.name: tree.span.source for user in users for tree in user.library.trees}
        if errors
        else {}
    )
    text = "\n".join(
        [*(line for source in sources.values() for line in source.lines), *(f.message for f in errors)]
    )
    for (section, name), key in loader.game.places.items():
        is_idle = section in _SECTIONS and name not in used and key.span.source.name == str(path)
        if is_idle and len(re.findall(rf"\b{re.escape(name)}\b", text)) < 2:
            yield Finding.at(
                "unused", key.span, f"nothing uses {_SECTIONS[section]} '{name}'; use it or delete it"
            )
