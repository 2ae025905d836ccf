"""No slip in a bundled file gets a traceback, and what still loads still runs and draws."""

import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from helpers import PACKS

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


def mutated(text, rng):
    lines = text.splitlines()
    at = rng.choice([n for n, line in enumerate(lines) if line.strip() and not line.lstrip().startswith("#")])
    tokens = re.findall(r"\w+|\s+|.", lines[at])
    parts, n = (lines, at) if rng.random() < 0.4 else (tokens, rng.randrange(len(tokens)))
    match rng.choice(["delete", "repeat", "swap", "misspell", "indent", "borrow"]):
        case "delete":
            del parts[n]
        case "repeat":
            parts.insert(n, parts[n])
        case "swap":
            other = rng.randrange(len(parts))
            parts[n], parts[other] = parts[other], parts[n]
        case "misspell":
            place = rng.randrange(len(parts[n]))
            parts[n] = (
                parts[n][:place]
                + rng.choice(["", "x", "0", ":", "'", "[", "{", ",", "-", "#"])
                + parts[n][place + 1 :]
            )
        case "indent":
            parts[n] = " " * rng.choice([0, 1, 2, 4, 6, 8, 10]) + parts[n].lstrip()
        case "borrow":
            parts[n] = rng.choice(re.findall(r"\w+", text) if parts is tokens else lines)
    lines[at : at + 1] = ["".join(tokens)] if parts is tokens else lines[at : at + 1]
    return "\n".join(lines)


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
