"""The course on a phone."""

import pytest
from playwright.sync_api import expect

from game.course.lessons import LESSONS
from game.course.tracks import PLACEMENT, Practice
from scripts.shipped.spots import run_of
from tests.browser.driving import LONGER_THAN_A_DOUBLE_TAP, check_page, double_tap, let_pass
from tests.game.course.fresh import button_of
from tests.processes import free_port, serving


def right_buttons(track, count):
    return [button_of(found.answer) for _, found in run_of(track, count)]


class Pupil:
    def __init__(self, page, has_script=True):
        self.page, self.has_script = page, has_script

    def check(self):
        """Axe is a script. The pages are the same without one."""
        if self.has_script:
            check_page(self.page)

    def tap(self, control):
        let_pass(self.page, LONGER_THAN_A_DOUBLE_TAP)
        with self.page.expect_navigation():
            control.click()

    def follow(self, name):
        self.tap(self.page.get_by_role("link", name=name))

    def answer(self, button, is_right=True, checks=False):
        buttons = self.page.locator("[name=answer]")
        expect(buttons.last).to_be_in_viewport(ratio=1)
        if checks:
            self.check()
        chosen = f"[value='{button}']" if is_right else f":not([value='{button}'])"
        self.tap(self.page.locator(f"[name=answer]{chosen}").first)
        expect(self.page.locator("b.answer")).to_contain_text("Right" if is_right else "Missed")
        if checks:
            self.check()


@pytest.mark.parametrize("has_script", [True, False])
def test_the_placement_test_and_then_the_lesson_that_it_suggests(visit, has_script):
    page = visit(360, java_script_enabled=has_script)
    pupil = Pupil(page, has_script)
    page.goto("/")
    pupil.follow("Take the course")
    pupil.follow("Take the placement test")
    pupil.follow("Start the test")
    for place, button in enumerate(right_buttons(PLACEMENT, 15)):
        pupil.answer(button, is_right=place != 3, checks=place in (0, 3))
        pupil.follow("See your result" if place == 14 else "Next spot")
    expect(page.get_by_text("14 of 15")).to_be_visible()
    pupil.check()

    pupil.follow("Take the lesson")
    expect(page.locator("h1")).to_have_text("Starting hands")
    pupil.follow("Start practicing")
    for place, button in enumerate(right_buttons(Practice.of_lesson(LESSONS["starting-hands"]), 9)):
        pupil.answer(button, is_right=place != 1, checks=place == 8)
        pupil.follow("Go on" if place == 8 else "Next spot")
    expect(page.get_by_role("link", name="Starting hands")).to_contain_text("Passed")
    expect(page.locator(".step h2")).to_have_text("Limpers and raises")
    pupil.check()


def test_a_double_tap_back_a_lost_network_and_a_restart_leave_one_mark_for_each_spot(
    visit, tmp_path
):
    port = free_port()
    first, second = right_buttons(Practice.of_lesson(LESSONS["counting-the-pot"]), 2)
    with serving(tmp_path, port) as (address, _):
        page = visit(360, address)
        pupil, marks = Pupil(page), page.locator(".table-bar .marks")
        page.goto("/learn/counting-the-pot/next/")
        double_tap(page, page.locator(f"[name=answer][value='{first}']"))
        expect(page.locator("b.answer")).to_contain_text("Right")
        page.go_back()
        expect(page.get_by_text("will not count")).to_be_visible()
        pupil.answer(first, is_right=False)
        expect(marks).to_have_attribute("aria-label", "1 of 1 right")
        pupil.follow("Next spot")
        asked = page.url
        with page.expect_response("**/healthz"):  # no network, but the server is on this computer
            page.evaluate("""Object.defineProperty(navigator, "onLine", {value: false});
                dispatchEvent(new Event("offline"))""")
        expect(page.get_by_role("alert")).to_have_count(0)
        page.reload()
        page.context.set_offline(True)
        expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
        page.locator("[name=answer]").first.press("Enter")
        page.context.set_offline(False)
        expect(page.get_by_role("alert")).to_have_count(0)
    with page.expect_event("requestfailed", lambda request: request.is_navigation_request()):
        page.locator("[name=answer]").first.press("Enter")
    page.close()
    with serving(tmp_path, port):
        pupil = Pupil(page := page.context.new_page())
        page.set_viewport_size({"width": 640, "height": 360})
        page.goto("/learn/counting-the-pot/next/")
        assert page.url == asked
        expect(page.locator(".prompt")).to_be_in_viewport(ratio=1)
        pupil.answer(second)
        expect(page.locator(".table-bar .marks")).to_have_attribute("aria-label", "2 of 2 right")
