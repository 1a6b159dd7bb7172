import re

from playwright.sync_api import expect

from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_TAP,
    check_page,
    is_my_turn,
    let_pass,
    sit_down,
    take,
)
from tests.holdem.test_pokerstars import SAMPLE


def play(page, hands, key):
    for hand in range(hands):
        if hand:
            take(page, "n")
        while is_my_turn(page):
            take(page, key if page.locator(f"[data-key={key}]").count() else "c")


def follow(page, name, role="link"):
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    with page.expect_navigation():
        page.get_by_role(role, name=name).first.click()
    expect(page.locator("progress")).to_have_count(0, timeout=60_000)
    check_page(page)


def test_from_silent_hands_to_a_leak_a_drill_a_link_and_a_friends_try(visit):
    page = visit()
    sit_down(page, table="six-max", mode="silent")
    play(page, 7, "c")
    follow(page, "leak report")
    expect(page.locator(".habits h3").first).to_be_visible()
    follow(page, "See the hands")
    with page.expect_navigation():
        page.locator(".hand-list a").first.click()
    expect(page.locator(".working")).to_be_visible()
    with page.expect_navigation():
        page.keyboard.press("ArrowRight")
    expect(page.locator(".caption")).to_contain_text("You")
    check_page(page)

    follow(page, "Review")
    follow(page, "Drill it")
    expect(page.locator(".advice")).to_have_count(0)
    follow(page, re.compile("Call|Check"), "button")
    expect(page.locator(".answer")).to_have_text("✗ Missed")

    follow(page, "Play")
    result = page.locator(".net").inner_text().split()[-1]
    follow(page, "Share")
    page.get_by_role("button", name="Copy").first.click()
    expect(page.get_by_role("button", name="Copied")).to_be_visible()

    friend = visit(360)
    friend.goto(page.locator("input[readonly]").first.input_value())
    expect(friend.locator("progress")).to_have_count(0, timeout=60_000)
    expect(friend.locator(".headlines b").first).to_have_text(result)
    check_page(friend)
    follow(friend, "Play these cards yourself", "button")
    play(friend, 7, "f")
    follow(friend, "See who won")
    expect(friend.locator("tr", has_text="Result").locator("td").nth(1)).to_have_text(result)


def test_a_file_is_imported_and_its_costliest_hand_opened(visit):
    page = visit()
    page.goto("/import/")
    check_page(page)
    file = {"name": "march.txt", "mimeType": "text/plain", "buffer": SAMPLE.encode("cp1252")}
    page.locator("[name=files]").set_input_files(file)
    follow(page, "Import", "button")
    expect(page.locator(".reasons")).to_contain_text("No Limit")
    follow(page, "Open the costliest hand")
    expect(page.locator(".graded .grade").first).to_have_text(
        re.compile("Inaccuracy|Mistake|Blunder")
    )


def test_without_javascript_an_import_goes_on_by_its_button(visit):
    page = visit(java_script_enabled=False)
    page.goto("/import/")
    page.get_by_label("paste").fill(SAMPLE)
    page.get_by_role("button", name="Import").click()
    while page.locator("progress").count():
        with page.expect_navigation():
            page.get_by_role("button", name="Continue").click()
    expect(page.get_by_role("link", name="Open the costliest hand")).to_be_visible()


def test_a_live_hand_is_tapped_in_on_a_phone(visit):
    page = visit(360, has_touch=True)
    page.goto("/import/live/")

    def pick(*cards):
        page.get_by_role("button", name="Pick").tap()
        for card in cards:
            page.locator(f".deck [value='{card}']").tap()

    pick("Ah", "Th")
    for name in ("Start the action", "Fold to You", "Raise", "Fold", "Call"):
        follow(page, name, "button")
    with page.expect_navigation():
        pick("Kh", "7h", "2c")
    for name in ("Bet", "Ask the coach"):
        follow(page, name, "button")
    expect(page.locator(".working")).to_contain_text("flush draw has 9 cards to hit")
    for name in ("Raise", "Fold", "Save and grade"):
        follow(page, name, "button")
    expect(page.locator(".moves .grade")).to_have_count(2)
