"""The web page's routes and guards, without a browser."""

import html
import io
import json
import mimetypes
import os
import random
import re
import socket
import threading
from html import unescape
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import yaml
from helpers import ELEPHANT, ROOT, cli, edit, field, figure, write

from trampel.page.views import odds as odds_view
from trampel.web import Catalog, create_app

CROWD = field(ELEPHANT, figure("warrior", count=3))


@pytest.fixture(scope="module")
def client():
    return create_app(Catalog(None)).test_client()


def address(route="flow/elefant-trampeln", state=CROWD, **more):
    return f"/{route}?{urlencode({'state': state if isinstance(state, str) else json.dumps(state), **more})}"


def state_in(response):
    return json.loads(dict(parse_qsl(urlsplit(response.location).query))["state"])


@pytest.mark.parametrize(
    ("host", "listens", "status"),
    [
        ("localhost:8000", None, 200),
        ("127.0.0.1", None, 200),
        ("[::1]:80", None, 200),
        ("other.example", None, 400),
        ("192.0.2.7:8000", None, 400),
        ("192.0.2.7:8000", "0.0.0.0", 200),
        ("other.example", "0.0.0.0", 400),
        ("pc.fritz.box:8000", "0.0.0.0", 200),
        ("pc.fritz.box:8000", None, 400),
        ("pc.fritz.box.example", "0.0.0.0", 400),
        ("[", "0.0.0.0", 400),
    ],
)
def test_the_host_header(host, listens, status):
    """The test client calls the app in this process; nothing is sent anywhere."""
    client = create_app(Catalog(ROOT / "tests/support/wall.yaml"), host=listens).test_client()
    assert client.get("/", environ_overrides={"HTTP_HOST": host}).status_code == status


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (address(view="play", answers="19"), "from 3 to 18"),
        (address(view="odds", settings='{"combat": "ask"}'), "a person has to"),
        (address(view="nowhere"), "`view`"),
        (address(settings="{"), "`settings`"),
        (address(view="play", answers="12," * 1000), "1000"),
        (address("edit/elefant-trampeln", **{'[["state","speed"],""]': "fast"}), "whole number"),
        (address("edit/elefant-trampeln", do='["count","figures",7,1]'), "`do`"),
        (
            address(
                "edit/elefant-trampeln",
                lines='{"figures":[[0,1,null],[1,3,null]]}',
                do='["count","figures",1,2000]',
            ),
            "1000",
        ),
    ],
    ids=range(8),
)
def test_bad_input_gets_its_cause_and_keeps_the_field(client, url, cause):
    response = client.get(url)
    assert response.status_code == 400
    assert cause in html.unescape(response.text)
    assert '"kind":"warrior","owner":"blau","count":3' in html.unescape(response.text)


def _odd_value(odd, rng):
    one, other = rng.choices(odd, k=2)
    inner = {"flow": rng.choice(["risk", "quadriga-rollen", one]), rng.choice(["state", "settings"]): other}
    lines = [[0, 1, None], [1, 3, None], [2, 0, {"kind": one, rng.choice(["rides", "id", "owner"]): other}]]
    return rng.choice(
        [one, [one, other], [[one, other]], ["game", inner], {"armageddon": inner}, {"figures": lines}]
    )


@pytest.mark.slow
def test_no_address_gets_a_server_error(client):
    rng = random.Random(1)
    odd = [
        None,
        True,
        -1,
        0,
        1,
        10**30,
        1.5,
        "",
        "x",
        "figures",
        "state",
        "\ud800",
        [],
        {},
        ["state"],
        ["state", "figures", 0, "kind"],
        ["settings", "dice"],
        [[1]],
        {"kind": 1},
    ]
    verbs = [
        "set",
        "add",
        "count",
        "point",
        "owner",
        "example",
        "reset",
        "view",
        "answer",
        "die",
        "on",
        "all",
    ]
    extras = ["lines", "evening", "undo", "inside", "dice", "players", "way", "all"]
    for _ in range(400):
        state = CROWD | (
            {rng.choice(["figures", "order", "x"]): rng.choice(odd)} if rng.random() < 0.3 else {}
        )
        do = json.dumps([rng.choice(verbs), *rng.choices(odd, k=rng.randint(0, 3))])
        url = address(
            f"{rng.choice(['edit', 'edit', 'flow', 'save'])}/elefant-trampeln",
            state,
            do=do,
            view=rng.choice(["field", "play", "settings", "odds", "ask"]),
            **{rng.choice(extras): json.dumps(_odd_value(odd, rng))},
        )
        assert client.get(url, follow_redirects=True).status_code in (200, 400), url
        if "evening" in url:
            for path in ("/", "/flow/quadriga-zug"):
                evening = dict(parse_qsl(urlsplit(url).query))["evening"]
                arrival = client.get(path, query_string={"evening": evening}, follow_redirects=True)
                assert arrival.status_code in (200, 400), evening
    assert client.get(address(state="[" * 5000)).status_code == 400


def test_load_and_save(client):
    def load(data):
        return client.post(address("load/elefant-trampeln"), data={"file": (io.BytesIO(data), "feld.yaml")})

    saved = client.get(address("save/elefant-trampeln"))
    assert yaml.safe_load(saved.text) == state_in(load(saved.data)) == CROWD
    german = "Spieler: Grün\nFiguren: [{Art: Elefant, Besitzer: grün, zieht: ja}]\n".encode("cp1252")
    assert state_in(load(german)) == field(figure("elephant", "Grün", moving=True), player="Grün")
    assert state_in(client.get(address("load/elefant-trampeln"))) == CROWD
    assert "feld.yaml:1:1: error" in load(b"spleier: rot\n").text
    assert load(b"#" * 300_000).status_code == 413
    assert list(Path().iterdir()) == []


def test_a_refused_name_can_be_allowed():
    catalog = Catalog(ROOT / "tests/support/wall.yaml")
    host = {"HTTP_HOST": "pc.example"}
    assert (
        "--allow-host pc.example" in create_app(catalog).test_client().get("/", environ_overrides=host).text
    )
    allowed = create_app(catalog, names=["PC.example"]).test_client()
    assert allowed.get("/", environ_overrides=host).status_code == 200


def test_scripts_are_scripts_whatever_the_system_says(client, monkeypatch):
    monkeypatch.setattr(mimetypes, "guess_type", lambda *given, **named: ("text/plain", None))
    assert client.get("/static/page.js").mimetype == "text/javascript"


def test_two_saves_with_one_time_and_size_are_both_seen():
    path = write("lamp.yaml", "format: 1\nstart: a\nnodes:\n  a: {end: One}\n")
    client = create_app(Catalog(Path())).test_client()
    for old, new in [("One", "Two"), ("Two", "Six")]:
        edit(path, old, new)
        os.utime(path, (1000, 1000))
        assert f">{new}</h2>" in client.get("/flow/lamp?view=play").text


def test_a_mended_example_state_is_an_example_again():
    cli("init", ".")
    client = create_app(Catalog(Path())).test_client()
    good = Path("state.yaml").read_bytes()
    write("state.yaml", "load: [")
    assert "has errors" in client.get("/").text
    write("state.yaml", good)
    assert "has errors" not in client.get("/").text
    assert ">state</button>" in client.get("/flow/bridge?view=field").text


def test_text_stays_text():
    mark = "<script>alert(1)</script>"
    edit(write("wall.yaml", (ROOT / "tests/support/wall.yaml").read_bytes()), "Is a dog awake?", mark)
    client = create_app(Catalog(Path())).test_client()
    state = {"player": mark, "guards": [{"id": mark, "kind": "archer"}]}
    for view in ("field", "play", "ask"):
        response = client.get(address("flow/wall", state, view=view, answers="2", owner=mark))
        assert (response.status_code, mark in response.text, html.escape(mark) in response.text) == (
            200,
            False,
            True,
        )
    assert "default-src 'self'" in response.headers["Content-Security-Policy"]


def test_nothing_outside_the_folder_is_served():
    write("outside.yaml", "format: 1\nstart: a\nnodes:\n  a: {end: Private}\n")
    write("pack/caller.yaml", "format: 1\nextends: ../outside\n")
    Path("pack/link.yaml").symlink_to(Path("outside.yaml").resolve())
    client = create_app(Catalog(Path("pack"))).test_client()
    for url, status in (
        ("/flow/caller", 422),
        ("/flow/link", 404),
        ("/flow/../outside", 404),
        ("/flow/craps", 404),
        ("/static/../server.py", 404),
    ):
        response = client.get(url, follow_redirects=True)
        assert (response.status_code, "Private" in response.text) == (status, False)


def test_a_link_knows_when_the_rules_have_changed():
    cli("init", ".")
    client = create_app(Catalog(Path())).test_client()
    link = unescape(re.search(r'data-url="([^"]*)"', client.get("/flow/bridge").text)[1])
    assert "rules have changed" not in client.get(link).text
    edit("bridge.yaml", "load > most_load", "load > 5 + 0")
    assert "rules have changed" in client.get(link).text


def test_slow_odds_hold_up_nobody_else(client, monkeypatch):
    waiting, go_on, real = threading.Semaphore(0), threading.Event(), odds_view.odds
    monkeypatch.setattr(
        odds_view, "odds", lambda *arguments: waiting.release() or (go_on.wait(60) and real(*arguments))
    )
    slow = [
        threading.Thread(target=client.application.test_client().get, args=[address(view="odds")])
        for _ in range(2)
    ]
    for thread in slow:
        thread.start()
        assert waiting.acquire(timeout=60)
    statuses = [client.get(address(view=view)).status_code for view in ("play", "odds")]
    go_on.set()
    for thread in slow:
        thread.join()
    assert statuses == [200, 429]
    assert re.search(r"0\.74 %", client.get(address(view="odds")).text)


def test_odds_that_take_too_long_point_to_the_command(client, monkeypatch):
    monkeypatch.setattr(odds_view, "_SECONDS", -1)
    assert "takes too long here" in client.get(address(view="odds")).text


@pytest.mark.parametrize(
    ("asking", "is_about_settings"),
    [("", False), ("if: wet, ask_if: wet,", False), ("if: wet, ask_if: by_eye,", True)],
)
def test_missing_odds_point_to_the_settings_only_if_these_can_help(asking, is_about_settings):
    text = f"""
        format: 1
        settings: {{by_eye: {{type: bool, default: true, status: printed}}}}
        state: {{wet: {{type: bool, default: true}}}}
        start: look
        nodes:
          look: {{question: Wet?, {asking} yes: done, no: done}}
          done: {{end: Done}}
    """
    client = create_app(Catalog(write("rules/rain.yaml", text).parent)).test_client()
    page = client.get("/flow/rain?view=odds").text
    assert "There are no odds" in page
    assert ("Change that in the settings" in page) == is_about_settings


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "examples", "--port", taken.getsockname()[1])
    assert (result.exit_code, "is in use; try another" in result.stderr) == (1, True)
