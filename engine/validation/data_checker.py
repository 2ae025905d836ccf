"""Checks a state or settings file. It names no flow, so it is held against the one that suits it best."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ..errors import InputError
from ..findings import CheckId, Finding
from ..messages import Message
from ..model.types import Named, by_spelling
from ..name_log import note_lookup
from ..playing.data_files import Data
from ..playing.procedure import Procedure
from ..reading.files import head_of
from ..reading.resemblance import resembles_data
from ..reading.tree import Map, Tree
from ..spelling import fold
from .load_cache import LoadCache


@dataclass(frozen=True)
class _Fit:
    """A measure of how well a file suits one flow."""

    flow: str
    #: The flow knows this many of the file's keys.
    known_keys: int
    #: The file has this many findings even if values may be missing.
    contradictions: int
    findings: list[Finding]

    @property
    def rank(self) -> tuple[int, int, int]:
        """Returns a key by which the best fit sorts first."""
        return -self.known_keys, self.contradictions, len(self.findings)


class DataChecker:
    """A checker of state and settings files, which tries each against the flows near it."""

    def __init__(self, loads: LoadCache, flow: Path | None, settings: Sequence[Data], lang: str) -> None:
        self._loads = loads
        self._flow = flow
        self._settings = settings
        self._lang = lang

    def findings(self, path: Path, tree: Tree, if_unfit: CheckId) -> list[Finding]:
        """Returns the file's findings. If it suits no flow at all, it has one, with the id `if_unfit`."""
        for flows in self._candidates(path):
            loads = [self._loads.load_for(path, flow) for flow in flows]
            procedures = [load.procedure for load in loads if load.procedure]
            if flows and flows[0].parent in path.parents:
                _note_keys(tree, procedures)
            fits = self._fits(procedures, tree)
            findings = _findings_of_best(fits) if fits else None
            errors = [error for load in loads for error in load.loader.log.errors]
            # Unless it suits a sound flow, the one that it is meant for may be among the broken ones.
            if errors and findings != []:
                return errors
            if findings is not None:
                return findings
        return [Finding.at(if_unfit, head_of(tree), Message("file-of-no-kind"))]

    def _candidates(self, path: Path) -> Iterator[list[Path]]:
        """Yields the flows to try, in groups, beginning with the nearest."""
        if self._flow:
            yield [self._flow]
            return
        finder = self._loads.finder
        yield self._loads.flows_in(path.parent) or self._loads.flows_in(_folder_above(path.parent))
        yield [flow for flow in finder.flows().values() if finder.peek_kind(flow) == "flow"]

    def _fits(self, procedures: list[Procedure], tree: Tree) -> list[_Fit]:
        sub_flows = {chart.path for procedure in procedures for chart in procedure.rules.sub_flows}
        return [
            self._fit(procedure, tree)
            for procedure in procedures
            if procedure.rules.chart.path not in sub_flows
            and (self._flow or not tree or _may_be_meant_for(procedure, tree))
        ]

    def _fit(self, procedure: Procedure, tree: Tree) -> _Fit:
        rules = procedure.rules
        state_keys = _known_keys(tree, rules.state_declarations)
        setting_keys = _known_keys(tree, rules.setting_declarations)
        if isinstance(tree, Map) and setting_keys > state_keys:
            return _Fit(rules.chart.name, setting_keys, 0, _findings(lambda: procedure.constants(tree)))
        if faults_of_note := _findings(lambda: procedure.saved_settings(tree)):
            return _Fit(rules.chart.name, state_keys, len(faults_of_note), faults_of_note)
        layers = [procedure.saved_settings(tree), *self._settings] if state_keys else []
        settings = procedure.constants(procedure.plain_settings(*layers))
        lang = rules.language(self._lang)
        findings = _findings(lambda: procedure.builder.begin(tree, settings, lang))
        contradictions = findings and _findings(lambda: procedure.lenient_builder.begin(tree, settings, lang))
        return _Fit(rules.chart.name, state_keys, len(contradictions), findings)


def _note_keys(tree: Tree, procedures: list[Procedure]) -> None:
    """Lets an editor complete the keys of a file that does not yet show which flow it is for."""
    for key in tree if isinstance(tree, Map) else ():
        for procedure in procedures:
            note_lookup(key, procedure.rules.state_declarations, is_a_guess=True)


def _folder_above(folder: Path) -> Path:
    """Returns the parent as the user would spell it, so that no file is reported under two names."""
    if folder.name in ("", ".."):
        return folder / ".."
    return folder.parent


def _may_be_meant_for(procedure: Procedure, tree: Tree) -> bool:
    declarations = {**procedure.rules.state_declarations, **procedure.rules.setting_declarations}
    if _known_keys(tree, declarations):
        return True
    return isinstance(tree, Map) and resembles_data(tree, by_spelling(declarations))


def _known_keys(tree: Tree, declarations: Mapping[str, Named]) -> int:
    if not isinstance(tree, Map):
        return 0
    return len(set(map(fold, tree)).intersection(by_spelling(declarations)))


def _findings(attempt: Callable[[], object]) -> list[Finding]:
    try:
        attempt()
    except InputError as error:
        return list(error.findings)
    return []


def _findings_of_best(fits: list[_Fit]) -> list[Finding]:
    best = min(fits, key=lambda fit: fit.rank)
    if len(fits) == 1:
        return best.findings
    return [
        replace(finding, content=Message("checked-against", cause=finding.content, flow=best.flow))
        for finding in best.findings
    ]
