"""No slip in a bundled file gets a traceback, and what still loads still runs and draws."""

import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import PACKS
from slips import mutated

import trampel
from trampel.engine.errors import FindingLog
from trampel.engine.reading.parsing.parser import parse
from trampel.engine.reading.schema import validator
from trampel.engine.reading.tree import Map
from trampel.engine.source import Source

#: Each file, with a flow and a state that use it.
FILES = {
    "armageddon/armageddon.yaml": ("quadriga-rollen", "wagen-gegen-krieger"),
    "armageddon/elefant-trampeln.yaml": ("elefant-trampeln", "elefanten-im-gedraenge"),
    "armageddon/quadriga-trampeln.yaml": ("quadriga-trampeln", "gespann-gegen-bogen"),
    "armageddon/quadriga-rollen.yaml": ("quadriga-rollen-swapped", "wagen-gegen-krieger"),
    "armageddon/quadriga-rollen-swapped.yaml": ("quadriga-rollen-swapped", "wagen-gegen-krieger"),
    "armageddon/trampelwuerfe.yaml": ("quadriga-trampeln", "gespann-gegen-bogen"),
    "armageddon/handgemenge.yaml": ("quadriga-rollen", "wagen-gegen-krieger"),
    "armageddon/states/elefanten-im-gedraenge.yaml": ("elefant-trampeln", "elefanten-im-gedraenge"),
    "examples/craps.yaml": ("craps", None),
    "examples/risk.yaml": ("risk", "ten-against-ten"),
    "examples/risk.examples.yaml": ("risk", "ten-against-ten"),
}


def try_mutations(name, seeds):
    """Returns how many were found faulty."""
    shutil.copytree(PACKS / name.split("/")[0], pack := Path(name.split("/")[0]), dirs_exist_ok=True)
    path, (flow, state), faulty = Path(name), FILES[name], 0
    flow = pack / f"{flow}.yaml"
    for seed in seeds:
        rng, text = random.Random(f"{name} {seed}"), (PACKS / name).read_text(encoding="utf-8")
        for _ in range(rng.choice([1, 1, 2, 4])):
            text = mutated(text, rng)
        path.write_text(text, encoding="utf-8")
        findings = trampel.validate(flow if path.stem == "armageddon" else path, flow=flow)
        assert all(
            finding.file and finding.line >= 1 and finding.column >= 1 and str(finding)
            for finding in findings
        ), seed
        if any(finding.severity == "error" for finding in findings):
            faulty += 1
            continue
        with suppress(trampel.TrampelError):
            if ".examples." in name:
                trampel.run_examples(path)
            loaded = trampel.load(flow)
            run = loaded.start(state and pack / "states" / f"{state}.yaml")
            run.auto(seed)
            assert run.text()
            assert loaded.render(run=run, conditions=True).data
    return faulty


@pytest.mark.slow
@pytest.mark.parametrize("name", FILES)
def test_mutations(name):
    assert try_mutations(name, range(25)) >= 5


@pytest.mark.parametrize("name", ["armageddon/handgemenge.yaml", "examples/risk.yaml"])
def test_the_parts_that_earlier_versions_showed_valid_hide_no_violation(name, monkeypatch):
    def found_in(text):
        tree = parse(Source(name, text.splitlines()), FindingLog())
        return sorted(map(repr, validator.violations(tree, "flow"))) if isinstance(tree, Map) else []

    text = (PACKS / name).read_text(encoding="utf-8")
    versions = [text, *(mutated(text, random.Random(seed)) for seed in range(40))]
    one_after_another = list(map(found_in, versions))
    assert sum(map(bool, one_after_another)) >= 5
    for version, found in zip(versions, one_after_another, strict=True):
        monkeypatch.setattr(validator, "_valid_parts", set())
        assert found == found_in(version)
