import shutil

import pytest
from browsers import HEIGHT, WIDTH, Chromium, webkit
from helpers import needs
from hypothesis import HealthCheck, settings
from phone import Phone, slow_server

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Each test runs in an empty folder, in English."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    path = needs(shutil.which("chromium"), "chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    """A phone. A script error fails the test."""
    context = browser.new_context(viewport={"width": WIDTH, "height": HEIGHT}, locale="en")
    page, errors = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors


@pytest.fixture(scope="session")
def webkit_browser():
    with webkit() as opened:
        yield opened


@pytest.fixture(params=["chromium", "webkit"])
def any_browser(request):
    if request.param == "chromium":
        return Chromium(request.getfixturevalue("page"))
    return request.getfixturevalue("webkit_browser")


@pytest.fixture(scope="session")
def bundled_server():
    with slow_server() as server:
        yield server


@pytest.fixture
def phone(any_browser, bundled_server):
    """On the bundled packs, with no evening kept."""
    bundled_server.is_down = False
    phone = Phone(any_browser, bundled_server.url).open(evening={})
    phone.run("localStorage.clear()")
    return phone
