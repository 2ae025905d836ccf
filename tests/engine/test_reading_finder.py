"""Which file a name means."""

import pickle
from pathlib import Path

import pytest
from helpers import write

from trampel.engine.errors import InputError
from trampel.engine.reading.files import Finder

FLOW = "format: 1\nstart: a\nnodes:\n  a: {end: A}\n"


@pytest.fixture
def finder(tmp_path):
    write("packs/siege/wall.yaml", FLOW)
    write("packs/siege/wall.examples.yaml", "format: 1\nexamples: []\n")
    write("packs/siege/siege.yaml", "format: 1\n")
    write("packs/siege/states/night.yaml", "dark: true\n")
    return Finder(tmp_path / "packs")


def test_only_the_given_packs_are_known(finder):
    assert list(finder.flows()) == ["siege", "wall"]
    assert list(finder.states()) == ["night"]
    assert finder.locate("night", state=True).name == "night.yaml"
    assert pickle.loads(pickle.dumps(finder)) == finder
    with pytest.raises(InputError, match="no file or bundled flow 'craps'"):
        Finder().locate("craps")


def test_a_file_in_the_folder_comes_before_a_bundled_one(finder):
    write("club/wall.yml", FLOW)
    assert finder.beside("wall", Path("club")) == Path("club/wall.yml")
    assert finder.beside("siege", Path("club")) == finder.flows()["siege"]
    assert finder.names_near(Path("club")) == ["wall", "siege"]


def test_a_name_that_the_user_gives_must_mean_one_file(finder):
    write("wall.yaml", FLOW)
    with pytest.raises(InputError, match="could mean your file"):
        finder.locate("wall")
    with pytest.raises(InputError, match="did you mean 'night'"):
        finder.locate("nigth", state=True)


def test_no_name_leads_out_of_the_fence(finder):
    write("club/own.yaml", FLOW)
    write("other.yaml", FLOW)
    fenced = Finder(finder.bundled, (Path("club"),))
    assert finder.beside("../other", Path("club"))
    assert fenced.beside("../other", Path("club")) is None
    assert fenced.beside("own", Path("club"))
    assert fenced.beside("wall", Path("club"))


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (FLOW, "flow"),
        ("format: 1\nterms: {a: 1}\n", "game"),
        ("format: 1\nexamples: []\n", "examples"),
        ("dark: true\n", "data"),
        ("format: 1\nextends: siege\n", "game"),
        ("format: 1\nextends: wall\n", "flow"),
        ("format: 1\nextends: file\n", "flow"),
        ("", None),
    ],
)
def test_the_kind_of_a_file(finder, text, kind):
    write("file.yaml", text)
    assert finder.peek_kind(Path("file.yaml")) == kind
