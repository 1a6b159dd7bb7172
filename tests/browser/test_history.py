"""A history outlives its browser's cookies, and stays its owner's."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import check_page, double_tap, sit_down, take
from tests.processes import serving


def saved_link(page):
    page.goto("/")
    page.get_by_role("link", name="Get the link").click()
    return page.get_by_label("Your private link", exact=True).input_value()


def tables_at(page, address=""):
    page.goto(f"{address}/sessions/")
    return sorted(page.locator(".session th > b").all_text_contents())


@pytest.mark.parametrize("has_script", [True, False])
def test_a_browser_loses_its_cookies_and_gets_its_history_back(visit, has_script):
    page = visit(360, java_script_enabled=has_script)
    sit_down(page)
    table, link = page.url, saved_link(page)
    page.context.clear_cookies()
    assert (page.goto(table).status, tables_at(page)) == (404, [])
    page.goto(link)
    expect(page.get_by_text("This browser now opens that link's history")).to_be_visible()
    assert (page.goto(table).status, tables_at(page)) == (200, ["Default table"])


def test_a_second_browser_without_the_link_sees_nothing(visit):
    page, other = visit(), visit()
    sit_down(page)
    take(page, "f")
    table, key = page.url, saved_link(page).split("/")[-2]
    assert (other.goto(table).status, tables_at(other)) == (404, [])
    sit_down(other, "heads-up")
    for path in ("/", "/data/", "/hands/", "/leaks/"):
        other.goto(path)
        assert key not in other.content()
        assert "Default table" not in other.content()


def test_two_histories_are_joined_once_by_a_double_tap_and_back_changes_nothing(visit):
    phone, laptop = visit(360), visit()
    sit_down(phone, "heads-up")
    sit_down(laptop)
    phone.goto(saved_link(laptop))
    check_page(phone)
    double_tap(phone, phone.get_by_role("button", name="Join them"))
    phone.go_back()
    assert tables_at(phone) == tables_at(laptop) == ["Default table", "Heads-up table"]


def test_two_installs_on_one_host_keep_their_own_histories(browser, site, tmp_path):
    with serving(tmp_path) as (other, _), browser.new_context() as context:
        page = context.new_page()
        for address, table in ((site, "Tough"), (other, "Wild")):
            page.goto(address)
            page.get_by_role("button", name=table).first.click()
            expect(page.locator(".actions")).to_be_visible()
        assert [tables_at(page, each) for each in (site, other)] == [
            ["Tough table"],
            ["Wild table"],
        ]
        assert len({each["name"] for each in context.cookies() if "session" in each["name"]}) == 2


def test_the_link_brings_a_history_to_another_name_for_the_same_server(browser, site):
    with browser.new_context(base_url=site) as context:
        sit_down(page := context.new_page())
        link, other = saved_link(page), site.replace("127.0.0.1", "localhost")
        assert tables_at(page, other) == []
        page.goto(f"{other}/data/")
        page.get_by_label("Paste the private link").fill(link)
        page.get_by_role("button", name="Open it").click()
        expect(page.get_by_text("This browser now opens that link's history")).to_be_visible()
        assert tables_at(page, other) == tables_at(page, site) == ["Default table"]
