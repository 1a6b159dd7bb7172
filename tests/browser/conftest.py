import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.driving import with_clock
from tests.browser.server import PROGRAM, Clock
from tests.processes import serving

expect.set_options(timeout=20_000)  # a busy machine is not a fault

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]
# Every new window would otherwise start processes for an address bar and a spare page.
UNUSED = ["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "SpareRendererForSitePerProcess"]
# This list replaces Playwright's own, so it repeats those that go online or change a navigation.
UNUSED += ["AimEnabled", "LensOverlay", "MediaRouter", "NetworkTimeServiceQuerying", "Translate"]
UNUSED += ["OptimizationHints", "PreconnectToSearch", "HttpsUpgrades", "PaintHolding"]
UNUSED += ["HttpsFirstBalancedModeAutoEnable", "AvoidUnnecessaryBeforeUnloadCheckSync"]
LEAN = ["--disable-gpu", f"--disable-features={','.join(UNUSED)}"]


@pytest.fixture(scope="module")  # no longer: Playwright's event loop stops Django's database calls
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium on PATH or in CHROMIUM")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=[*OFFLINE, *LEAN])


@pytest.fixture(scope="session")
def site_data(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="session")
def site(site_data):
    with serving(site_data, program=PROGRAM) as (address, _):
        yield address


@pytest.fixture
def site_clock(site_data):
    return Clock(site_data)


@pytest.fixture
def visit(browser, site):
    """Opens a fresh browser. The test fails on any script error, breach of policy or other host."""
    contexts, faults = [], []

    def open_page(width=1280, address=site, **options):
        size = {"width": width, "height": 800 if width > 500 else 640}
        options = {"reduced_motion": "reduce"} | options
        contexts.append(browser.new_context(base_url=address, viewport=size, **options))
        if options.get("java_script_enabled", True):
            with_clock(contexts[-1])
        page = contexts[-1].new_page()
        page.on("pageerror", faults.append)
        page.on(
            "console",
            lambda line: "Content Security Policy" in line.text and faults.append(line.text),
        )
        page.on(
            "request", lambda request: request.url.startswith(address) or faults.append(request.url)
        )
        return page

    yield open_page
    for context in contexts:
        for page in context.pages:
            page.unroute_all(behavior="ignoreErrors")  # a request may still be on its way
        context.close()
    assert not faults
