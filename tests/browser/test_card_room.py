"""The card room, unknown opponents, stand-ins, the bankroll and the live form, at both widths."""

import pytest
from playwright.sync_api import expect

from holdem.rules import Rake
from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_TAP,
    check_page,
    double_tap,
    is_my_turn,
    let_pass,
    take,
)
from tests.game.table.test_card_room import at_a_room

pytestmark = pytest.mark.parametrize("width", [1280, 360])


def press(page, name, role="button"):
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click(position={"x": 8, "y": 8})
    expect(page.locator("progress")).to_have_count(0, timeout=60_000)


def fill(page, typed):
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)


def test_from_a_saved_card_room_to_unknown_opponents_and_the_reveal(visit, width):
    page = visit(width)
    page.goto("/setup/?table=card-room")
    fill(page, {"Name (optional)": "Friday", "Drop, in dollars": "$9"})
    page.get_by_label("Unknown opponents").check()
    press(page, "Save this line-up")
    expect(page.get_by_role("alert")).to_contain_text("could take the whole pot")
    press(page, "Tough", "link")
    expect(page.get_by_label("Drop, in dollars")).to_have_value("$9")
    press(page, "Card room", "link")
    fill(page, {"Name (optional)": "Friday", "Percent": "10%"})
    press(page, "Save this line-up")
    page.goto("/")
    press(page, "★ Friday")
    expect(page.locator(".working")).to_contain_text("count the rake: 10% up to $4, plus $1")
    expect(page.locator(".seen-to-do")).to_contain_text(["–/–"] * 8)
    while is_my_turn(page):
        take(page, "c", by="button")
    expect(page.locator("[data-rake]")).to_contain_text("Rake $")
    take(page, "n", by="button")
    expect(page.locator(".with-sample > span")).to_contain_text(["1"] * 8)

    press(page, "Label them", "link")
    page.locator("[name=label1]").select_option("station")
    double_tap(page, page.get_by_role("button", name="Save and play on"))
    expect(page.locator(".own-label")).to_contain_text(["station"])
    page.go_back()
    page.get_by_text("Reveal them").click()
    press(page, "Show the sliders")
    expect(page.get_by_role("status")).to_contain_text("Of your 1 label,")
    page.get_by_text("After the flop", exact=True).first.click()
    expect(page.get_by_role("row", name="Check-raise")).to_be_visible()
    check_page(page)


def test_from_an_import_to_its_people_a_bankroll_and_two_live_hands(visit, width):
    page = visit(width)
    page.goto("/import/")
    page.locator("[name=text]").fill(at_a_room(Rake(500, 100, 0), 1))
    press(page, "Import")
    press(page, "Play against them")
    expect(page.locator(".felt")).to_contain_text("Ann")
    expect(page.locator(".coach")).to_contain_text("The rake here is 5% up to $1")
    page.goto("/leaks/")
    expect(page.get_by_role("row", name="Fold to continuation bet")).to_be_visible()

    press(page, "Bankroll", "link")
    fill(page, {"Win rate": "lots", "Hands that the win rate is from": "3,000"})
    press(page, "Work it out")
    expect(page.get_by_role("alert")).to_be_in_viewport()
    fill(page, {"Win rate": "2,5"})
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("too small to tell")
    expect(page.get_by_role("status")).to_be_in_viewport()
    expect(page.locator(".ruin")).to_contain_text("None is enough")

    page.goto("/import/live/")
    fill(page, {"Percent": "10", "Cap, in dollars": "$4", "Your cards": "9c2d"})
    press(page, "Start the action")
    page.get_by_label("Posted blinds: Cutoff").select_option("both")
    page.get_by_label("How the Cutoff plays").select_option("rock")
    press(page, "Apply")
    expect(page.locator("[data-pot]")).to_have_text("$12")
    for name in ("Fold to CO", "Check", "Fold", "Save and grade", "Enter another hand"):
        press(page, name, "link" if name.startswith("Enter") else "button")
    expect(page.get_by_label("Cap, in dollars")).to_have_value("4")
    page.get_by_label("Your seat").select_option("Cutoff")
    fill(page, {"Your cards": "AsKs"})
    press(page, "Start the action")
    expect(page.get_by_label("How the Hijack plays")).to_have_value("rock")
