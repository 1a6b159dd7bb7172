from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_CLICK,
    check_page,
    clock_stopped,
    is_my_turn,
    let_pass,
    nothing_posted,
    sit_down,
    take,
    version,
)
from tests.processes import free_port, serving


@pytest.mark.parametrize(
    ("mode", "width", "by"),
    [
        pytest.param(*way, marks=[pytest.mark.short_pass] * (way == ("coach", 1280, "keys")))
        for way in product(["coach", "review", "silent"], [360, 1280], ["mouse", "keys"])
    ],
)
def test_whole_hands(visit, mode, width, by):
    page = visit(width, color_scheme="dark" if by == "keys" else "light")
    sit_down(page, mode=mode)
    take(page, "r", by)
    if mode == "coach":
        check_page(page)
    while is_my_turn(page):
        expect(page.locator(".advice")).to_have_count(int(mode == "coach"))
        expect(page.locator(".grade")).to_have_count(int(mode == "coach"))
        take(page, "c", by)
    expect(page.locator(".result")).to_contain_text("win")
    assert (page.locator(".grade").count() >= 4) is (mode != "silent")
    check_page(page)
    take(page, "n", by)
    take(page, "f", by)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hand 2")


@pytest.mark.short_pass
def test_a_hand_with_javascript_off(visit):
    page = visit(360, java_script_enabled=False)
    page.goto("/")
    page.get_by_role("button", name="Deal me in").click()
    while is_my_turn(page):
        expect(page.locator(".advice")).to_be_visible()
        take(page, "c", "mouse")
    page.get_by_role("link", name="See the working").first.click()
    expect(page.locator(".working")).to_be_visible()
    page.get_by_role("link", name="Table", exact=True).click()
    take(page, "n", "mouse")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hand 2")


def test_on_a_phone_the_cards_the_buttons_and_the_verdict_fit_on_one_screen(visit):
    page = visit(360)
    sit_down(page)
    while is_my_turn(page):
        for part in (".viewer .hole", ".actions", ".advice .sound"):
            expect(page.locator(part)).to_be_in_viewport(ratio=1)
        take(page, "c")


def test_a_double_click_acts_once(visit):
    page = visit()
    sit_down(page)
    with clock_stopped(page):
        page.locator(".move.call").dblclick()
        expect(page.locator("[name=version]")).to_have_value("1")
        let_pass(page, 240)
        with nothing_posted(page):  # a slower second half finds the next decision's button
            page.locator(".move.call").hover()
            page.mouse.down(click_count=2)
            page.mouse.up(click_count=2)
    assert version(page) == 1


def test_a_key_pressed_while_the_bots_act_does_nothing_and_nothing_is_given_away(visit):
    page = visit(reduced_motion="no-preference")
    sit_down(page)
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("speed").select_option("slow")
    page.reload()
    with clock_stopped(page):
        take(page, "c")
        expect(page.locator(".advice")).to_be_hidden()
        expect(page.locator(".board .card").first).to_be_hidden()
        let_pass(page, LONGER_THAN_A_DOUBLE_CLICK)
        with nothing_posted(page):
            page.keyboard.press("c")
            page.clock.run_for(20_000)
        expect(page.locator(".advice")).to_be_visible()
    expect(page.locator("#narrator")).to_contain_text("Flop: ")
    assert version(page) == 1


def test_after_a_fold_one_key_skips_to_the_next_hand(visit):
    page = visit(reduced_motion="no-preference")
    sit_down(page)
    with clock_stopped(page):
        take(page, "f")
        expect(page.locator(".stage.playing")).to_be_visible()
        take(page, "n")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hand 2")


def test_reload_back_and_a_second_tab_return_to_the_same_decision(visit):
    page = visit()
    sit_down(page)
    other = page.context.new_page()
    other.goto(page.url)
    take(page, "c")
    advice = page.locator(".advice").inner_text()
    page.reload()
    page.get_by_role("link", name="Learn").first.click()
    page.go_back()
    other.locator(".move.fold").click()
    expect(other.get_by_role("alert")).to_contain_text("not played")
    for tab in (page, other):
        expect(tab.locator(".advice")).to_have_text(advice)


def test_a_lost_connection_is_shown_and_play_goes_on_after_a_restart(visit, tmp_path):
    port = free_port()
    with serving(tmp_path, port) as (address, _):
        page = visit(address=address)
        sit_down(page)
        take(page, "c")
        advice = page.locator(".advice").inner_text()
    let_pass(page, LONGER_THAN_A_DOUBLE_CLICK)
    page.keyboard.press("c")
    expect(page.locator("#connection")).to_contain_text("connection is lost")
    with serving(tmp_path, port):
        expect(page.locator("#connection")).to_contain_text("did not go through")
        expect(page.locator(".advice")).to_have_text(advice)
        take(page, "c")
        expect(page.locator("#connection")).to_be_hidden()


def test_a_term_explains_itself(visit):
    page = visit()
    sit_down(page)
    page.get_by_role("button", name="Pot odds").click()
    expect(page.get_by_text("The price of a call beside")).to_be_visible()


def test_a_move_on_a_scrolled_phone_leaves_the_page_where_it_was(visit):
    page = visit(360)
    sit_down(page, seed=9101)
    page.keyboard.press("Escape")
    page.evaluate("scrollTo(0, 100)")
    page.locator(".actions .call").click()
    expect(page.locator(".last-grade")).to_be_visible()
    assert page.evaluate("scrollY") == 100


def test_opening_a_part_at_the_foot_of_a_phone_leaves_the_page_where_it_was(visit):
    page = visit(360)
    sit_down(page, seed=9101)
    page.keyboard.press("Escape")
    before = page.evaluate("scrollTo(0, document.body.scrollHeight), scrollY")
    page.get_by_text("The sums", exact=True).click()
    expect(page.locator("details[data-remember][open]")).to_have_count(1)
    assert page.evaluate("scrollY") == before > 0


@pytest.mark.parametrize("width", [360, 1280])
def test_the_panel_remembers_what_was_opened_and_keeps_its_place(visit, width):
    page = visit(width)
    sit_down(page)
    for part in ("Odds, equity and outs", "The sums", "Their ranges"):
        page.get_by_text(part, exact=True).click()
    page.get_by_role("link", name="Would other opponents change this?").click()
    answer = page.get_by_role("heading", name="Against other opponents")
    expect(answer).to_be_in_viewport()
    expect(answer).to_be_focused()
    page.reload()
    expect(page.locator("details[data-remember][open]")).to_have_count(3)
