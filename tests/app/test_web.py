"""The web page's routes and guards, without a browser."""

import html
import io
import json
import random
import re
import socket
import threading
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
import yaml
from helpers import ELEPHANT, ROOT, cli, edit, field, figure, write

from trampel.web import Catalog, create_app, pages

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
        (address("edit/elefant-trampeln", **{'["state","speed"]': "fast"}), "whole number"),
        (address("edit/elefant-trampeln", do='["count","figures",7,1]'), "`do`"),
        (address("edit/elefant-trampeln", do='["count","figures",1,200]'), "100"),
    ],
    ids=range(8),
)
def test_bad_input_gets_its_cause_and_keeps_the_field(client, url, cause):
    response = client.get(url)
    assert response.status_code == 400
    assert cause in html.unescape(response.text)
    assert '"kind":"warrior","owner":"blau","count":3' in html.unescape(response.text)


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
    verbs = ["set", "add", "count", "point", "owner", "example", "reset", "view", "answer", "result"]
    for _ in range(400):
        state = CROWD | (
            {rng.choice(["figures", "order", "x"]): rng.choice(odd)} if rng.random() < 0.3 else {}
        )
        do = json.dumps([rng.choice(verbs), *rng.choices(odd, k=rng.randint(0, 3))])
        url = address(
            f"{rng.choice(['edit', 'edit', 'flow', 'save'])}/elefant-trampeln",
            state,
            do=do,
            view=rng.choice(["field", "play", "settings", "odds"]),
        )
        assert client.get(url, follow_redirects=True).status_code in (200, 400), url
    assert client.get(address(state="[" * 5000)).status_code == 400


def test_load_and_save(client):
    def load(data):
        return client.post(address("load/elefant-trampeln"), data={"file": (io.BytesIO(data), "feld.yaml")})

    saved = client.get(address("save/elefant-trampeln"))
    assert yaml.safe_load(saved.text) == state_in(load(saved.data)) == CROWD
    assert state_in(load("Spieler: Grün\nFiguren: []\n".encode("cp1252"))) == {
        "player": "grün",
        "figures": [],
    }
    assert "feld.yaml:1:1: error" in load(b"spleier: rot\n").text
    assert load(b"#" * 300_000).status_code == 413
    assert list(Path().iterdir()) == []


def test_taking_a_carrier_off_sets_its_riders_down(client):
    state = field(ELEPHANT, figure("warrior", rides="e1"))
    assert state_in(
        client.get(address("edit/elefant-trampeln", state, do='["count","figures",0,-1]'))
    ) == field(figure("warrior"))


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
    link = client.get("/flow/bridge").location
    assert "rules have changed" not in client.get(link).text
    edit("bridge.yaml", "load > most_load", "load > 5 + 0")
    assert "rules have changed" in client.get(link).text


def test_slow_odds_hold_up_nobody_else(client, monkeypatch):
    waiting, go_on, real = threading.Semaphore(0), threading.Event(), pages.odds
    monkeypatch.setattr(
        pages, "odds", lambda *arguments: waiting.release() or (go_on.wait(60) and real(*arguments))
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


def test_a_busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = cli("serve", "examples", "--port", taken.getsockname()[1])
    assert (result.exit_code, "is in use; try another" in result.stderr) == (1, True)
