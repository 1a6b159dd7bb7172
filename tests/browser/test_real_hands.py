import pytest
from playwright.sync_api import expect

from tests.browser.driving import LONGER_THAN_A_DOUBLE_TAP, let_pass
from tests.browser.test_study import follow
from tests.holdem.samples import CLEAN, ROOMS


@pytest.mark.parametrize("width", [360, 1280])
def test_upload_a_zip_find_a_hand_tag_it_and_drill_the_tag(visit, width):
    page = visit(width)
    page.goto("/import/")
    page.get_by_label("archives").set_input_files(ROOMS / "folder.zip")
    follow(page, "Import", "button")
    expect(page.locator(".headlines b").first).to_have_text("2")

    page.goto("/hands/")
    page.get_by_label("Your cards").fill("kts+")
    page.get_by_text("More ways to search").click()
    page.get_by_label("What you did").select_option("raised-before-the-flop")
    page.get_by_label("Opponent").fill("lou")
    follow(page, "Search", "button")
    expect(page.locator(".hand-list li")).to_have_count(1)
    follow(page, "raise / bet / bet Pot of 3.3 big bets")

    page.get_by_text("Add tags or a note").click()
    page.get_by_label("Tags").fill("Value Bets")
    page.get_by_role("textbox", name="Note").fill("Bet again? <i>Yes</i>")
    with page.expect_response(lambda response: "step=" in response.url):  # What is typed stays.
        page.locator(".dock a[href*='step=']:visible").first.click()
    expect(page.get_by_label("Tags")).to_have_value("Value Bets")
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    follow(page, "Star this hand", "button")
    expect(page.get_by_label("Star this hand")).to_have_attribute("aria-pressed", "true")
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.locator("#note summary").click()
    with page.expect_navigation():
        page.get_by_label("Tags").press("Enter")
    expect(page.get_by_label("Star this hand")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#note summary")).to_contain_text("value bets Bet again? <i>Yes</i>")

    page.goto("/hands/")
    follow(page, "value bets")
    expect(page.locator(".hand-list li")).to_have_count(1)
    follow(page, "Drill these")
    for _ in range(3):
        expect(page.locator("h1")).to_have_text("Hand 1 of 1")
        follow(page, page.locator(".actions button").last.inner_text().split()[0], "button")
        expect(page.get_by_text("Your note:")).to_be_visible()
        follow(page, "Next spot")
    expect(page.locator("h1")).to_have_text("That was the whole list")


def test_a_whole_folder_is_chosen_at_once(visit, tmp_path):
    (inner := tmp_path / "History" / "May").mkdir(parents=True)
    (inner / "a.txt").write_text(CLEAN)
    (inner.parent / "b.txt").write_bytes((ROOMS / "888.txt").read_bytes())
    page = visit()
    page.goto("/import/")
    page.get_by_label("whole folder").set_input_files(inner.parent)
    follow(page, "Import", "button")
    expect(page.locator(".headlines b").first).to_have_text("2")
    expect(page.locator("h1")).to_have_text("History")
