"""The table on phones, upright and on their sides, measured as it is drawn."""

import json
import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import OF_ANY_PAGE, faults, sit_down, take, version
from tests.processes import run

UPRIGHT = [(360, 640), (360, 740), (390, 844)]
PHONES = [*UPRIGHT, *((height, width) for width, height in UPRIGHT)]
OF_A_TABLE = (*OF_ANY_PAGE, "overlaps", "outOfSight", "cutShort")


def turn(page, width, height):
    page.set_viewport_size({"width": width, "height": height})


@pytest.fixture(scope="module")
def felts(tmp_path_factory):
    made = run(
        *(sys.executable, "-m", "tests.browser.felts"),
        RETRIEVER_DATA_DIR=str(tmp_path_factory.mktemp("felts")),
        DJANGO_SETTINGS_MODULE="retriever_site.settings",
        ALLOWED_HOSTS="testserver",
    )
    assert not made.stderr
    return json.loads(made.stdout)


@pytest.fixture
def phone(visit, felts):
    """Shows each of `felts` at /felt/NAME. A club's table is told that nothing has changed."""
    page = visit(360, has_touch=True)
    page.route("**/clubs/*/tables/**", lambda route: route.fulfill(status=204))
    page.route(
        "**/felt/*",
        lambda route: route.fulfill(
            body=felts[route.request.url.rpartition("/")[2]], content_type="text/html"
        ),
    )
    return page


def test_every_felt_is_whole_legible_and_in_reach_both_ways_up(phone, felts):
    found = {}
    for name in felts:
        phone.goto(f"/felt/{name}")
        is_full = name.endswith("-10")
        for size in (
            [*PHONES, (375, 553), (667, 331), (768, 1024), (1280, 800)]
            if is_full
            else [(360, 640), (640, 360)]
        ):
            turn(phone, *size)
            found[name, size] = faults(phone, *OF_A_TABLE, *["smallTargets"] * (size in PHONES))
    assert not "\n".join(f"{where}: {wrong}" for where, wrong in found.items() if wrong)


def test_the_measured_felts_hold_the_parts_that_are_hard_to_fit(phone):
    for name, parts in {
        "club-10": {".viewer .clock": 1, ".viewer .dealer": 1, ".bet:visible": 10, ".sizing": 1},
        "club-side-pots": {".side-pots:visible": 1, ".hole": 10},
        "unknown-10": {".with-sample": 9, ".own-label": 9, ".rake:visible": 1},
        "coach-10": {".last-grade + * .advice": 1, ".move": 3},
    }.items():
        phone.goto(f"/felt/{name}")
        assert {part: phone.locator(part).count() for part in parts} == parts


def test_the_measures_find_what_is_wrong(phone):
    phone.goto("/felt/club-10")
    phone.evaluate(
        """() => {
          const style = (selector) => document.querySelector(selector).style;
          style(".viewer .clock").cssText = "left: 40%; z-index: 0";
          style(".viewer [data-stack]").fontSize = "9px";
          style(".controls").marginTop = "100vh";
          document.querySelector("h1").append(" −$630");
        }"""
    )
    found = "\n".join(faults(phone, *OF_A_TABLE))
    for fault in ("clock .* over .* hole", "clock .* behind", "9.0 px", "off the screen", "break"):
        assert re.search(fault, found)


@pytest.mark.short_pass
def test_the_phone_can_be_turned_in_the_middle_of_a_hand(visit):
    page = visit(360, has_touch=True)
    sit_down(page)
    for size in [(640, 360), (360, 640), (844, 390)]:
        before = version(page), page.locator(".felt").inner_text()
        turn(page, *size)
        assert (version(page), page.locator(".felt").inner_text()) == before
        take(page, "c", "mouse")
        assert not faults(page, *OF_A_TABLE)


def test_on_its_side_the_cards_and_buttons_stay_while_the_working_is_read(phone):
    phone.goto("/felt/coach-10")
    turn(phone, 640, 360)
    for part in ("Odds, equity and outs", "The sums", "Their ranges"):
        phone.get_by_text(part, exact=True).tap()
    assert phone.evaluate("scrollY") > 360
    for part in (".viewer .hole", ".board", ".actions"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not faults(phone, *OF_ANY_PAGE)


def test_on_its_side_a_new_decision_is_read_from_the_top(visit):
    page = visit(360)
    turn(page, 640, 360)
    sit_down(page)
    page.evaluate("scrollTo(0, 300)")
    expect(page.locator(".advice")).not_to_be_in_viewport()
    take(page, "c", "mouse")
    expect(page.locator(".advice")).to_be_in_viewport(ratio=0.99)


def test_on_its_side_the_whole_range_grid_can_be_painted(visit):
    page = visit(360, has_touch=True)
    turn(page, 640, 360)
    page.goto("/calculator/")
    page.get_by_role("button", name="Paint a range for player 2").tap()
    for part in (".paint-grid", "#painter .row", "#painter .primary"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    assert not faults(page, *OF_ANY_PAGE)


def test_a_link_shows_nothing_of_its_hand_until_asked(visit):
    page = visit(360)
    sit_down(page, mode="silent")
    take(page, "f")
    page.get_by_role("link", name="Share").click()
    page.get_by_role("link", name="Open", exact=True).last.click()
    expect(page.get_by_role("button", name="Play these cards yourself")).to_be_in_viewport()
    expect(page.locator(".card:visible, .grade:visible, .headlines:visible")).to_have_count(0)
    assert not re.search(r"[−+]\$", page.locator("main").inner_text())
    page.get_by_text("See how your friend did").click()
    expect(page.locator(".hand-list .card").first).to_be_visible()
    expect(page.locator(".headlines")).to_be_visible()


def as_an_older_browser(route):
    """Misspells what Safari 15 lacks, so that this browser does not know it either."""
    reply = route.fetch()
    text = reply.text().replace("opover", "opunder").replace("requestSubmit", "requestSending")
    route.fulfill(response=reply, body=text.replace("AbortSignal.timeout", "AbortSignal.timeUp"))


def test_menus_terms_and_filters_work_in_a_browser_without_popover_or_request_submit(visit):
    page = visit(360, has_touch=True)
    page.route("**/*", as_an_older_browser)
    page.goto("/chart/")
    menu, definitions = page.locator("#menu"), page.locator(".definition:visible")
    expect(menu).to_be_hidden()
    expect(definitions).to_have_count(0)
    page.get_by_role("button", name="Menu").tap()
    expect(menu).to_be_in_viewport(ratio=1)
    page.get_by_label("Theme").select_option("dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(15, 21, 19)")
    page.touchscreen.tap(5, 300)
    expect(menu).to_be_hidden()

    page.locator(".term").first.tap()
    expect(definitions).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    expect(definitions).to_have_count(0)
    expect(page.locator(".term").first).to_be_focused()

    assert page.evaluate(
        "new Promise(done => AbortSignal.timeUp(1).addEventListener('abort', () => done(true)))"
    )
    page.get_by_role("combobox", name="Your seat").dispatch_event("pointerdown")
    page.get_by_role("combobox", name="Your seat").select_option("Cutoff")
    expect(page).to_have_url(re.compile("seat=Cutoff"))


@pytest.mark.parametrize(("scheme", "paper"), [("light", "245, 242, 234"), ("dark", "15, 21, 19")])
def test_colors_follow_the_phone_with_javascript_off(visit, scheme, paper):
    page = visit(360, color_scheme=scheme, java_script_enabled=False)
    page.goto("/")
    expect(page.locator("body")).to_have_css("background-color", f"rgb({paper})")
