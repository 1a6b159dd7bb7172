"""The analysis board, as a player uses it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_TAP,
    check_page,
    clock_stopped,
    faults,
    is_my_turn,
    let_pass,
    sit_down,
    take,
)

FLOP = "/analysis/?line=fffrfcc&board=Ks8d3c"
LONG = "/analysis/?line=fffrfccrrcrrcrc&board=Ks8d3c9h2s&step=0"


class Player:
    """They tap, or reach each control with Tab and press Enter."""

    def __init__(self, page, by="taps"):
        self.page, self.by, self.taps = page, by, 0

    def press(self, name, role="button"):
        self.use(self.page.get_by_role(role, name=name).first)

    def use(self, control):
        page, before = self.page, self.page.url
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
        if self.by == "keys":
            self.reach(control)
            page.keyboard.press("Enter")
        else:
            control.click()
        self.taps += 1
        page.wait_for_url(lambda url: url != before)

    def type(self, label, text):
        field, before = self.page.get_by_role("textbox", name=label), self.page.url
        self.reach(field) if self.by == "keys" else field.click()
        self.page.keyboard.type(text)
        self.page.keyboard.press("Enter")
        self.page.wait_for_url(lambda url: url != before)

    def reach(self, control):
        for _ in range(150):
            if control.evaluate("control => control === document.activeElement"):
                return
            self.page.keyboard.press("Tab")
        pytest.fail("Tab never reaches it.")


WAYS = [
    pytest.param(1280, "taps", True, marks=pytest.mark.short_pass),
    (360, "taps", True),
    (1280, "keys", True),
    (360, "taps", False),
]


@pytest.mark.parametrize(("width", "by", "has_script"), WAYS)
def test_a_spot_is_set_up_from_the_front_page_then_practiced_and_sent(visit, width, by, has_script):
    page = visit(width, java_script_enabled=has_script)
    player, check = Player(page, by), check_page if has_script else lambda page: None
    page.goto("/")
    player.press("Analyze any spot", "link")
    for name in ("Fold to BTN", "Raise", "Fold to BB", "Call"):
        player.press(name)
    check(page)
    player.type("The flop", "K-8-3")
    player.press("Check")
    assert player.taps <= 7  # and one on the field
    expect(page.locator("#range-title")).to_contain_text("Button's range")
    expect(page.locator(".range-grid button")).to_have_count(169)
    for part in (".totals", ".line [aria-current]", ".actions"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)

    if by == "keys":
        player.reach(page.locator("[name=cell][value=AA]"))
        for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
            page.keyboard.press(key)
    player.use(page.locator("[name=cell][value=KQs]"))
    player.use(page.locator(".holdings button").first)
    expect(page.locator(".advice strong")).to_be_in_viewport()
    expect(page.locator(".advice")).to_contain_text("Bet $4")
    check(page)

    player.press("Send", "link")
    player.type("Your question", "<b>Slowplay?</b>")
    check(page)
    friend = visit(360, java_script_enabled=has_script)
    friend.goto(page.locator("#link").input_value())
    expect(friend.locator("q")).to_have_text("<b>Slowplay?</b>")
    expect(friend.locator(".advice")).to_have_count(0)
    Player(friend).press("Bet")
    expect(friend.locator(".answer")).to_have_text("✓ Right")
    check(friend)

    player.press("Practice", "link")
    while page.locator(".move").count():
        player.press(re.compile("Check|Call"))
    expect(page.locator(".result")).to_contain_text(re.compile("win|split"))
    check(page)
    player.press("Deal it again", "link")
    expect(page.locator(".standing")).to_contain_text(re.compile(r"\d of \d right"))
    player.press("Back to the board", "link")
    expect(page.locator(".advice")).to_have_count(int(has_script))


@pytest.mark.parametrize(("width", "by", "has_script"), WAYS)
def test_a_played_hand_is_branched_from_and_returned_to(visit, width, by, has_script):
    page = visit(width, java_script_enabled=has_script)
    sit_down(page, "card-room", "review")
    while is_my_turn(page):
        take(page, "c", "mouse")
    player = Player(page, by)
    player.press("Analyze")
    expect(page.locator(".graded .grade")).to_have_text("Mistake")
    expect(page.locator(".equity-graph circle")).to_have_count(7)
    player.press("Raise")
    player.press(re.compile("^Fold$"))
    expect(page.locator(".branch .made a")).to_have_text(["You raise", "SB fold", "UTG+1 to act"])
    expect(page.locator(".branch [aria-current]")).to_be_in_viewport(ratio=0.99)
    if has_script:
        check_page(page)
    player.press("Back to the real hand", "link")
    expect(page.locator(".graded .grade")).to_have_text("Mistake")


def held_back(page):
    """Holds each of the board's requests until the list's routes are continued."""
    held = []
    page.route("**/analysis/?*", lambda route: held.append(route))
    return held


def test_ten_quick_arrow_presses_move_ten_steps_with_no_page_load(visit):
    page = visit()
    page.goto(LONG)
    page.evaluate("window.isSamePage = true")
    held = held_back(page)
    with page.expect_request("**/analysis/?*"):
        for _ in range(10):
            page.keyboard.press("ArrowRight")
    page.unroute("**/analysis/?*")  # which lets the first go on
    expect(page.locator(".analysis")).to_have_attribute("data-step", "10")
    for key in ["ArrowRight"] * 9 + ["ArrowLeft"] * 3:
        page.keyboard.press(key)
    expect(page.locator(".analysis")).to_have_attribute("data-step", "12")
    assert (page.evaluate("window.isSamePage"), len(held) <= 1) == (True, True)
    page.reload()
    expect(page.locator(".analysis")).to_have_attribute("data-step", "12")


def test_quick_keys_each_make_a_move_and_a_double_tap_makes_one(visit):
    page = visit()
    page.goto("/analysis/")
    page.keyboard.type("fffr")
    expect(page).to_have_url(re.compile("line=fffr&"))
    with clock_stopped(page):
        page.locator("#move-fold").click()
        expect(page).to_have_url(re.compile("line=fffrf&"))
        page.locator("#move-fold").click()
    page.keyboard.press("c")
    expect(page.locator("#deal")).to_be_focused()
    page.keyboard.type("K83\ncr")
    expect(page).to_have_url(re.compile("line=fffrfccr&"))


def test_a_spot_is_entered_with_keys_alone_and_escape_closes_a_form(visit):
    page = visit()
    page.goto("/analysis/")
    page.keyboard.type("fffrfc")
    expect(page.locator("#deal")).to_be_focused()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("#range-title")).to_have_text("Big blind's range")
    Player(page, "keys").press("Cards", "link")
    page.keyboard.press("Escape")
    expect(page.locator("#tool")).to_have_count(0)
    expect(page.locator("#open-cards")).to_be_focused()


def test_a_double_tap_that_deals_makes_no_move(visit):
    page = visit(360)
    page.goto("/analysis/?line=fffrfc")
    box = page.get_by_role("button", name="Random").bounding_box()
    with clock_stopped(page):
        page.mouse.click(box["x"] + 9, box["y"] + 20)
        expect(page.locator("#range-title")).to_have_text("Big blind's range")
        page.mouse.click(box["x"] + 9, box["y"] + 20)
    page.keyboard.press("c")
    expect(page).to_have_url(re.compile("line=fffrfcc&"))


def test_back_leaves_the_coachs_range_while_it_fills(visit):
    page = visit()
    page.goto(f"{FLOP}r&btn=maniac")
    with page.expect_request(re.compile("more=1")):
        Player(page).press("The coach", "link")
    page.go_back()
    expect(page.locator(".about-range")).to_contain_text("A bot: maniac")
    expect(page.locator("progress")).to_have_count(0)


def test_back_undoes_a_move_and_a_lost_connection_loses_nothing(visit):
    page = visit(360)
    page.goto(FLOP)
    player = Player(page)
    player.press("Bet")
    page.go_back()
    expect(page.locator("#range-title")).to_contain_text("Button's range")
    page.context.set_offline(True)
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.locator("#move-raise").click()
    expect(page.locator("#connection")).to_contain_text("The connection is lost")
    page.context.set_offline(False)
    player.press("Bet")
    expect(page.locator("#connection")).to_be_hidden()
    expect(page.locator("#range-title")).to_contain_text("Big blind's range")


def test_cards_are_picked_and_a_card_in_a_hand_is_not_offered(visit):
    page = visit(360, has_touch=True)
    page.goto("/analysis/?line=fffrfc&btn_hand=AsAh")
    page.get_by_role("button", name="Pick the flop").tap()
    expect(page.locator(".deck button:disabled")).to_have_count(2)
    for card in ("Kh", "7h", "2c"):
        page.locator(f".deck [value='{card}']").tap()
    expect(page).to_have_url(re.compile("board=Kh7h2c"))


@pytest.mark.parametrize(("width", "scheme"), [(1280, "dark"), (360, "light")])
def test_the_table_is_changed_and_the_coachs_range_fills_in_by_itself(visit, width, scheme):
    page = visit(width, color_scheme=scheme)
    page.goto(FLOP)
    player = Player(page)
    player.press("Players", "link")
    page.get_by_role("combobox", name="Big blind").select_option("rock")
    page.get_by_role("textbox", name="Rake").fill("ten")
    check_page(page)
    player.press("Apply")
    expect(page.locator("#problems")).to_be_in_viewport()
    page.get_by_role("textbox", name="Rake").fill(
        f"5%, ${width}, 0"
    )  # so that no test has asked yet
    player.press("Apply")
    player.press("The coach", "link")
    expect(page.locator("progress")).to_be_visible()
    expect(page.locator("progress")).to_have_count(0, timeout=60_000)
    expect(page.locator("[name=cell][value=AKs] b")).to_have_text("B")
    check_page(page)
    page.keyboard.press("ArrowLeft")
    player.press("Beside sound", "link")
    expect(page.locator(".range-grid")).to_have_count(2)
    check_page(page)


def test_on_a_desktop_the_tables_move_list_is_in_view_and_keeps_pace_with_the_felt(visit):
    page = visit(reduced_motion="no-preference")
    sit_down(page, "card-room")
    with clock_stopped(page):
        take(page, "c")
        expect(page.locator(".playing .moves .made > :visible").last).to_have_text("You call")
        expect(page.locator(".moves .street:visible")).to_have_count(1)
    page.keyboard.press("Escape")
    for size in ((1280, 800), (1366, 650), (1024, 700), (1920, 1080)):
        page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
        expect(page.locator(".moves .next")).to_be_in_viewport(ratio=0.99)
        assert not faults(page, "outOfSight"), size
