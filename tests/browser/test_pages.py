import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import check_page, sit_down


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1280, "light")])
def test_the_calculators_answer_fits_and_passes_axe(visit, width, scheme):
    page = visit(width, color_scheme=scheme)
    page.goto("/calculator/?p=AhKh&p=QQ%2B,AQs&p=30%25&board=Qh7h2c")
    check_page(page)


@pytest.mark.parametrize(("table", "pages"), [("card-room", 1), ("default", 2)])
def test_a_seats_ranges_print_on_one_page_and_the_books_chart_on_another(visit, table, pages):
    page = visit()
    page.goto(f"/chart/?table={table}&seat=Button")
    expect(page.locator(".range-grid")).to_have_count(7)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper))) == pages


def test_sliders_the_menu_and_the_seats_keep_in_step(visit):
    page = visit()
    page.goto("/setup/")
    page.get_by_label("Seats, with yours").select_option("3")
    bot = page.locator(".bot").first
    bot.get_by_role("combobox").select_option("rock")
    expect(bot.locator(".forecast dd").first).to_contain_text(
        re.compile(r"^(9|1\d)%"), timeout=20_000
    )
    bot.get_by_label("Looseness").fill("100")
    expect(bot.get_by_role("combobox")).to_have_value("custom")
    expect(bot.locator(".forecast dd").first).to_contain_text(
        re.compile(r"^[89]\d%"), timeout=20_000
    )
    page.get_by_role("button", name="Deal me in").click()
    expect(page.locator(".seat")).to_have_count(3)
    expect(page.locator(".seat").nth(1)).to_contain_text("~")


def test_the_forecast_follows_the_version_of_the_bots_and_both_outlast_back(visit):
    def asks_about(brain):
        return page.expect_request(re.compile(f"bot1-kind=regular.*brain={brain}"), timeout=20_000)

    page = visit()
    with asks_about("sliders-2"):
        page.goto("/setup/?table=heads-up")
    with asks_about("sliders-1"):
        page.get_by_label("First version").check()
    page.get_by_role("button", name="Deal me in").click()
    expect(page.get_by_text("the first version of the bots")).to_be_visible()
    with asks_about("sliders-1"):
        page.go_back()
    page.get_by_role("link", name="Wild").click()
    expect(page.get_by_role("link", name="Wild")).to_have_attribute("aria-current", "true")
    expect(page.get_by_label("First version")).to_be_checked()


def test_a_painted_range_gets_an_answer_whose_address_gives_the_same_figures(visit):
    page = visit()
    page.goto("/calculator/")
    page.get_by_role("button", name="Pick cards for player 1").click()
    for name in ("ace of hearts", "king of hearts"):
        page.get_by_role("button", name=name).click()
    page.get_by_role("button", name="Paint a range for player 2").click()
    check_page(page)
    cell = lambda hand: page.locator(f".paint-grid [value={hand}]")  # noqa: E731
    cell("AA").hover()
    page.mouse.down()
    for hand in ("AKs", "AQs"):
        cell(hand).hover()
    page.mouse.up()
    cell("KK").focus()
    for key in ("Space", "ArrowDown", "Shift+ArrowRight", "Escape"):
        page.keyboard.press(key)
    page.get_by_role("button", name="Calculate").click()
    expect(page.locator(".method")).to_contain_text("1,000,000 deals")
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("QQ+,AQs+,KQo")

    fresh = visit(360, java_script_enabled=False)
    fresh.goto(page.get_by_label("This address").input_value())
    assert (
        fresh.locator(".showing").all_text_contents()
        == page.locator(".showing").all_text_contents()
    )


def test_a_range_can_be_painted_by_touch(visit):
    page = visit(360, has_touch=True)
    page.goto("/calculator/?p=AhKh&p=KK%2B")
    page.get_by_role("button", name="Paint a range for player 2").tap()
    expect(page.locator(".paint-grid [value=KK]")).to_have_attribute("aria-pressed", "true")
    for hand in ("KK", "JTs"):
        page.locator(f".paint-grid [value={hand}]").tap()
    expect(page.get_by_label("Player 2", exact=True)).to_have_value("AA,JTs")


def test_the_coachs_panel_opens_its_spot_in_the_calculator(visit):
    page = visit()
    sit_down(page)
    for part in ("Odds, equity and outs", "Their ranges"):
        page.get_by_text(part, exact=True).click()
    equity = float(page.locator(".working .figure").inner_text().rstrip("%"))
    page.get_by_role("link", name="Open this spot in the calculator").click()
    assert float(page.locator(".showing .figure").first.inner_text().rstrip("%")) == pytest.approx(
        equity, abs=1.2
    )
