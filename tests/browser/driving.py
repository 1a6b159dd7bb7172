"""What a player does in the browser, and what every page owes them."""

from contextlib import contextmanager
from pathlib import Path
from weakref import WeakSet

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LONGER_THAN_A_DOUBLE_CLICK = 320
AXE = Axe().axe_script
MEASURES = Path(__file__).with_name("measures.js").read_text(encoding="utf-8")
OF_ANY_PAGE = ("sideways", "smallText", "breakableAmounts")
LONGER_THAN_A_DOUBLE_TAP = 450
_WITH_CLOCKS = WeakSet()


def with_clock(context):
    """It runs as a real one does, until a test puts it forward or stops it."""
    context.clock.install()
    _WITH_CLOCKS.add(context)


def let_pass(page, milliseconds):
    """At once. Without JavaScript a page has no clock, and nothing that waits for one."""
    if page.context in _WITH_CLOCKS:
        page.clock.fast_forward(milliseconds)


@contextmanager
def clock_stopped(page):
    """Only `let_pass` moves it, so a busy machine cannot stretch the time between two presses."""
    now = page.evaluate("Date.now()") // 1000 + 2
    page.clock.set_fixed_time(now)  # or `now` could be past by the time of the pause
    page.clock.pause_at(now)
    page.clock.set_system_time(now)
    yield
    page.clock.resume()


@contextmanager
def nothing_posted(page):
    posts = []

    def note(request):
        if request.method == "POST":
            posts.append(request.url)

    page.on("request", note)
    yield
    # Requests are reported in order, so any that the block began is known once this is answered.
    page.evaluate("fetch('/healthz').then(reply => reply.status)")
    page.remove_listener("request", note)
    assert not posts


def sit_down(page, table="default", mode="coach", seed=7):
    page.goto(f"/setup/?table={table}")
    page.get_by_label("Seed").fill(str(seed))
    page.locator(f"[name=mode][value={mode}]").check()
    page.get_by_role("button", name="Deal me in").click()
    expect(page.locator(".actions")).to_be_visible()
    page.wait_for_load_state()  # the buttons show before their scripts have run


def version(page):
    return int(page.locator("[name=version]").input_value())


def take(page, key, by="keys"):
    """Fold, call, raise or go on, by its key or by its button, and wait for the answer."""
    page.wait_for_load_state()
    before = version(page)
    let_pass(page, LONGER_THAN_A_DOUBLE_CLICK)
    if by == "keys":
        page.keyboard.press(key)
    else:
        page.locator(f"[data-key={key}]").click()
    expect(page.locator("[name=version]")).to_have_value(str(before + 1))


def is_my_turn(page):
    return page.locator(".move").count() > 0


def faults(page, *measures):
    script = f"names => {{ const all =\n{MEASURES}; return names.flatMap(name => all[name]()) }}"
    return page.evaluate(script, list(measures))


def check_page(page):
    assert not faults(page, *OF_ANY_PAGE), page.url
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {AXE} }}")
    # Only the violations come back: carrying every passed rule out of the browser is slow.
    violations = page.evaluate(
        "axe.run({resultTypes: ['violations'], selectors: false}).then(all => all.violations)"
    )
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert not [
        (each["id"], node["html"], node["failureSummary"])
        for each in serious
        for node in each["nodes"][:3]
    ]


def double_tap(page, button):
    """The second tap lands on the page that the first leads to, however busy the machine is."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    now = page.evaluate("Date.now()") // 1000 + 2
    page.clock.set_fixed_time(now)
    with page.expect_event("load"):
        page.mouse.click(box["x"] + 9, box["y"] + 9)
    landed = page.url
    with nothing_posted(page):
        page.mouse.click(box["x"] + 12, box["y"] + 9)
    assert page.url == landed
    page.clock.set_system_time(now + 1)
