"""The calculator, for people who paste, tap twice, press Back and lose the network."""

import re

from playwright.sync_api import expect

from tests.browser.driving import LONGER_THAN_A_DOUBLE_TAP, let_pass
from tests.holdem.test_other_notations import in_full

RIVER = "/calculator/?p=8h8d&p=KK%2B&board=AcKd2s9h4c"


def player(page, number):
    return page.locator(f"#player-{number}")


def calculate(page):
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    with page.expect_navigation():
        page.get_by_role("button", name="Calculate").click()


def test_the_longest_range_has_an_address_that_reopens_and_outlasts_back(visit):
    page = visit()
    page.goto(RIVER)
    player(page, 2).fill(in_full(0)[0])
    calculate(page)
    expect(page).to_have_url(re.compile("/calculator/#packed="))
    address, figures = page.url, page.locator(".figures").all_text_contents()
    assert page.get_by_label("This address").input_value() == address

    page.goto("/how-it-works/")
    page.go_back()
    expect(page.locator(".figures")).to_have_text(figures)

    page.goto("/calculator/")
    page.goto(address)  # which changes only what follows the #
    expect(page.locator(".figures")).to_have_text(figures)
    page.goto("/how-it-works/")
    page.goto(address[:-9])
    expect(page.get_by_role("alert")).to_contain_text("cut short")
    page.go_back()
    expect(page).to_have_url(re.compile("/how-it-works/"))


def test_back_keeps_what_was_typed_and_says_that_the_answer_is_older(visit):
    page = visit()
    page.goto(RIVER)
    player(page, 2).fill("QQ+,AK")
    page.route("**/calculator/", lambda route: route.fulfill(status=502, body="down"), times=1)
    calculate(page)
    page.go_back()
    expect(player(page, 2)).to_have_value("QQ+,AK")
    expect(page.locator("#outdated")).to_be_visible()

    player(page, 2).fill("QQ+,AZ")
    calculate(page)
    expect(page).to_have_url(re.compile("AZ"))
    page.goto("/how-it-works/")
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text("Player 2: “AZ”")


def test_a_double_tap_picks_and_paints_nothing_and_a_lost_stroke_says_so(visit):
    page = visit(360)
    page.goto(RIVER)
    for opener in ("Pick cards for player 1", "Paint a range for player 2"):
        page.get_by_role("button", name=opener).dblclick()
        page.get_by_role("button", name="Done").dblclick()
        expect(page.locator("dialog[open]")).to_have_count(0)
    page.get_by_role("button", name="Paint a range for player 2").click()
    expect(page.locator("#painter [role=status]")).to_contain_text("12 of 1,326")
    assert [player(page, n).input_value() for n in (1, 2)] == ["8h8d", "KK+"]

    page.context.set_offline(True)
    page.locator(".paint-grid [value=QQ]").click()
    expect(page.locator("#painter [role=status]")).to_contain_text("not painted")
    expect(page.locator(".paint-grid [aria-pressed=true]")).to_have_text(["AA", "KK"])
    page.context.set_offline(False)
    page.locator(".paint-grid [value=QQ]").click()
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Calculate").dblclick()
    expect(page).to_have_url(re.compile(r"p=QQ%2B"))
