"""Solve on the analysis board, as a player uses it."""

import re
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_TAP,
    check_page,
    is_my_turn,
    let_pass,
    sit_down,
    take,
)
from tests.browser.test_board import Player
from tests.processes import serving

TURN = "/analysis/?line=fffrfccrc&board=Ks8d3c9h&bb=station&view=solve"
RIVER = "/analysis/?line=fffrfccrccrc&board=Ks8d3c9h2s&bb=station&view=solve"


@pytest.fixture
def in_short_steps(tmp_path):
    """A server on which even a fast computer needs many steps for a turn."""
    code = "import core.pacing as it; it.STEP_SECONDS = 0.1; import retriever_site.program as it"
    with serving(tmp_path, program=[sys.executable, "-c", f"{code}; it.main()"]) as (address, _):
        yield address


def wait_for_the_solution(page, has_script=True):
    while not has_script and page.locator("progress").count():
        with page.expect_navigation(timeout=120_000):
            page.get_by_role("link", name="Continue").click(timeout=120_000)
    expect(page.locator("#verdict")).to_be_visible(timeout=120_000)


def moves_in_the_grid(page):
    return page.locator(".range-grid b").all_text_contents()


@pytest.mark.parametrize(
    ("width", "by", "has_script"),
    [(1280, "taps", True), (360, "taps", True), (1280, "keys", True), (360, "taps", False)],
)
def test_a_played_river_is_solved_and_locking_the_opponent_changes_the_strategy(
    visit, width, by, has_script
):
    page = visit(width, java_script_enabled=has_script)
    player, check = Player(page, by), check_page if has_script else lambda page: None
    sit_down(page, "heads-up", "review")
    while is_my_turn(page):
        take(page, "c", "mouse")
    player.press("Analyze")
    last = page.locator(".line a", has_text="You").last
    if last.get_attribute("aria-current") is None:
        player.use(last)
    player.press("Solve", "link")
    wait_for_the_solution(page, has_script)
    expect(page.locator("#solution h2")).to_contain_text("river")
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"exploitability is 0(\.00\d+)?%"))
    expect(page.locator("#solved-hand")).to_contain_text("worth")
    if has_script:
        expect(page.locator("#solved-hand")).to_be_in_viewport()
    check(page)
    balanced = moves_in_the_grid(page)

    player.use(page.locator(".solver-bar nav a").filter(has_not_text=re.compile("Nobody|You")))
    expect(page.locator("#verdict")).to_contain_text(re.compile(r"wins you \$[\d.]+ more"))
    expect(page.locator("#verdict")).to_be_in_viewport()
    expect(page.locator(".about-range")).to_contain_text("The best response to the")
    assert sum(a != b for a, b in zip(balanced, moves_in_the_grid(page), strict=True)) > 10
    check(page)
    player.press("Nobody", "link")
    assert moves_in_the_grid(page) == balanced


@pytest.mark.parametrize(("width", "scheme"), [(1280, "dark"), (360, "light")])
def test_a_turn_solves_by_itself_and_goes_on_after_a_lost_connection(
    visit, in_short_steps, width, scheme
):
    page = visit(width, in_short_steps, color_scheme=scheme)

    def lose_once_it_falls(route):
        route.abort() if "→" in page.locator(".filling").inner_text() else route.continue_()

    page.route(re.compile("more=1"), lose_once_it_falls)
    page.goto(TURN)
    expect(page.locator("#connection")).to_contain_text("The connection is lost", timeout=120_000)
    expect(page.locator(".falling")).to_contain_text(re.compile(r"[\d.]+% → [\d.]+%"))
    check_page(page)
    page.unroute_all(behavior="wait")
    wait_for_the_solution(page)
    Player(page).use(page.locator("[name=cell][value=K9s]"))
    expect(page.locator(".holdings .valued").first).to_contain_text(re.compile(r"Bet \d+% \$"))
    check_page(page)


@pytest.mark.parametrize("width", [1280, 360])
def test_ranges_are_painted_and_typed_and_nothing_typed_is_lost(visit, width):
    page = visit(width)
    player = Player(page)
    page.goto(RIVER)
    wait_for_the_solution(page)
    player.press("Edit ranges", "link")
    button = page.get_by_role("textbox", name="Button")
    button.fill("AK, KX")
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.get_by_role("button", name="Paint the range of Big blind").click()
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.get_by_role("button", name="Clear").click()
    for hand in ("KK", "76s"):
        page.locator(f".paint-grid [value='{hand}']").click()
    check_page(page)
    page.get_by_role("button", name="Done").click()
    expect(page.get_by_role("textbox", name="Big blind", exact=True)).to_have_value("KK,76s")

    for is_offline, said in ((False, "Button: “KX”"), (True, "The connection is lost")):
        page.context.set_offline(is_offline)
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
        page.get_by_role("button", name="Solve").click()
        expect(page.locator("#connection")).to_contain_text(said)
        expect(button).to_have_value("AK, KX")
        expect(button).to_have_attribute("aria-invalid", "true")
    page.context.set_offline(False)
    button.fill("QQ")
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.get_by_role("button", name="Solve").dblclick()
    expect(page.locator("[name=cell][value=KK] b")).to_have_text("B")
    expect(page.locator(".range-grid > button:not(.out)")).to_have_count(2)
    page.go_back()
    expect(page.locator("#range-editor")).to_be_visible()
