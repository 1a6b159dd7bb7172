"""People tap twice, press Back and lose the network."""

import pytest
from playwright.sync_api import expect

from game.sharing.links import pack
from tests.browser.driving import (
    LONGER_THAN_A_DOUBLE_TAP,
    clock_stopped,
    double_tap,
    let_pass,
    nothing_posted,
    sit_down,
    version,
)
from tests.players import ordinary_run

UNTIL_A_RETRY = 3000


def test_a_strangers_double_tap_on_a_slow_network_deals_one_table(visit):
    page, posts = visit(360), []
    page.goto("/")
    page.on("request", lambda request: request.method == "POST" and posts.append(request.url))
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    slow = {"offline": False, "latency": 600, "downloadThroughput": -1, "uploadThroughput": -1}
    network.send("Network.emulateNetworkConditions", slow)
    page.get_by_role("button", name="Deal me in").evaluate(
        "button => { button.click(); setTimeout(() => button.click(), 300) }"
    )
    expect(page.locator(".actions")).to_be_visible()
    network.send("Network.emulateNetworkConditions", slow | {"latency": 0})
    page.goto("/sessions/")
    assert (len(posts), page.get_by_role("link", name="Resume").count()) == (2, 1)


def test_each_of_a_run_of_unhurried_clicks_plays_a_move(visit):
    page = visit()
    sit_down(page, "heads-up", "silent")
    for count in (1, 2, 3):
        box = page.locator(".actions [type=submit]").last.bounding_box()
        page.mouse.move(box["x"] + 20, box["y"] + 20)
        page.mouse.down(click_count=count)  # as the system counts them
        page.mouse.up(click_count=count)
        expect(page.locator("[name=version]")).to_have_value(str(count))
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)


def test_a_press_that_was_lost_is_named_when_the_network_is_back(visit):
    page = visit()
    sit_down(page)
    for button, label in (("#guide-values", "Values"), (".move.call", "Call $4")):
        page.context.set_offline(True)
        page.locator(button).click()
        expect(page.locator("#connection")).to_contain_text("connection is lost")
        page.context.set_offline(False)
        let_pass(page, UNTIL_A_RETRY)
        expect(page.locator("#connection")).to_contain_text(f"“{label}” did not go through")
    assert version(page) == 0


def test_a_bots_figures_follow_its_sliders_after_a_failed_request_and_after_back(visit):
    page = visit()
    page.goto("/setup/?table=heads-up")
    figures = page.locator(".forecast").first
    expect(figures).to_contain_text("Plays")
    before = figures.text_content()
    page.context.set_offline(True)
    page.locator("[name=bot1-kind]").select_option("maniac")
    expect(figures).to_contain_text("could not be measured")
    page.context.set_offline(False)
    let_pass(page, UNTIL_A_RETRY)
    expect(figures).to_contain_text("Plays")
    after = figures.text_content()
    assert after != before
    page.goto("/")
    page.go_back()
    expect(page.locator("[name=bot1-kind]")).to_have_value("maniac")
    expect(figures).to_have_text(after)


@pytest.mark.short_pass
def test_a_line_up_is_replaced_or_deleted_only_after_a_question(visit):
    page = visit(360)
    for table in ("default", "heads-up"):
        page.goto(f"/setup/?table={table}")
        page.get_by_label("Name (optional)").fill("Friday")
        page.get_by_role("button", name="Save this line-up").click()
        expect(page.locator("main .notice")).to_be_visible()
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)  # since the next is at the same place
    page.get_by_role("button", name="Replace it").click()
    expect(page.get_by_role("status")).to_contain_text("Saved as")
    page.get_by_text("Delete this line-up").click()
    page.get_by_role("button", name="Delete it").dblclick()
    expect(page.get_by_role("status")).to_contain_text("“Friday” is deleted")


def test_back_from_a_saved_live_hand_offers_to_edit_it_or_enter_another(visit):
    page = visit(360)
    page.goto("/import/live/?small_bet=4&players=3&seat=Button&cards=9c2d&moves=ff&number=7")
    page.get_by_role("button", name="Save and grade").click()
    expect(page.locator(".moves .grade")).to_have_count(1)
    page.go_back()
    page.get_by_role("button", name="Change the set-up").click()
    expect(page.get_by_role("link", name="Enter another hand")).to_be_visible()
    page.get_by_label("Your cards", exact=True).fill("8c3d")
    page.get_by_role("button", name="Continue").click()
    page.get_by_role("button", name="Save as a new hand").click()
    expect(page.locator(".moves .grade")).to_have_count(1)
    page.goto("/hands/")
    expect(page.locator(".hand-list li")).to_have_count(2)


def test_the_live_form_takes_a_double_tap_once_and_keeps_what_was_not_applied(visit):
    page = visit(360)
    page.goto("/import/live/?small_bet=4&players=6&seat=Button&cards=9c2d")
    page.get_by_label("Starting stack: Cutoff").fill("20")
    page.get_by_role("button", name="Change the set-up").click()
    page.get_by_label("Your cards", exact=True).press("Enter")
    expect(page.get_by_label("Starting stack: Cutoff")).to_have_value("20")
    double_tap(page, page.locator(".move.call"))
    expect(page.locator("input[name=moves]")).to_have_value("c")
    page.locator(".move.call").click()
    expect(page.locator("input[name=moves]")).to_have_value("cc")


def test_the_live_form_takes_one_brisk_fold_after_another(visit):
    page = visit(360)
    page.goto("/import/live/?small_bet=4&players=10&seat=Big+blind&cards=AsKs&moves=f")
    for count in (2, 3, 4):
        page.clock.set_fixed_time(1000 + 0.3 * count)
        page.locator(".move.fold").click()
        expect(page.locator("input[name=moves]")).to_have_value("f" * count)


def test_undo_works_with_half_a_board_typed(visit):
    page = visit(360)
    page.goto("/import/live/?small_bet=4&players=2&seat=Button&cards=AsKs&moves=cc")
    page.get_by_label("The flop", exact=True).fill("2c 7d")
    page.get_by_text("Undo").click()
    expect(page.get_by_role("heading", name="Big blind to act")).to_be_visible()


def test_a_tap_that_closes_a_pop_up_plays_nothing(visit):
    page = visit(360, has_touch=True)
    sit_down(page)
    box = page.locator(".move.fold").bounding_box()
    with nothing_posted(page):
        page.get_by_role("button", name="Menu").tap()
        page.touchscreen.tap(box["x"] + 4, box["y"] + 9)
        expect(page.locator("#menu")).to_be_hidden()
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.touchscreen.tap(box["x"] + 4, box["y"] + 9)
    expect(page.locator("[name=version]")).to_have_value("1")


def test_a_move_pressed_while_the_mode_is_changing_is_named(visit):
    page, held = visit(), []
    sit_down(page)
    page.route("**/mode/", lambda route: held.append(route))
    page.locator("#mode-review").click()
    page.locator(".move.call").click()
    held[0].continue_()
    expect(page.locator("#connection")).to_contain_text("“Call $4” did not go through")


def test_a_stray_key_does_not_silence_the_shortcuts_that_follow(visit):
    page = visit()
    sit_down(page)
    with clock_stopped(page):
        for key in "dccc":
            page.keyboard.press(key)
            let_pass(page, 600)
    expect(page.locator("[name=version]")).not_to_have_value("0")


def test_the_set_up_page_keeps_a_typed_name_and_bots_that_stood_up(visit):
    page = visit()
    page.goto("/setup/")
    page.get_by_label("Name (optional)").fill("Friday")
    page.get_by_role("link", name="Card room").click()
    expect(page.get_by_label("Name (optional)")).to_have_value("Friday")
    bots = "all => all.map(each => each.value)"
    before = page.locator(".bot :is(select, [type=range])").evaluate_all(bots)
    for seats in ("6", "3", "9"):
        page.locator("#seats").select_option(seats)
    assert page.locator(".bot :is(select, [type=range])").evaluate_all(bots) == before
    names = page.locator(".bot select :checked").all_inner_texts()
    page.locator("#seats").select_option("6")
    with page.expect_navigation():
        page.get_by_role("button", name="Save this line-up").click()
    page.wait_for_load_state()
    page.locator("#seats").select_option("9")
    assert page.locator(".bot select :checked").all_inner_texts() == names


def test_a_table_of_sound_players_grows_by_sound_players_and_speaks_of_no_sliders(visit):
    page = visit()
    page.goto("/setup/?table=sound-heads-up")
    page.locator("#seats").select_option("10")
    assert page.locator(".bot select :checked").all_inner_texts() == ["Sound player"] * 9
    expect(page.locator("#brains")).to_be_hidden()
    page.locator(".bot select").first.select_option("rock")
    expect(page.locator("#brains")).to_be_visible()


def test_the_top_button_deals_unknown_opponents_when_their_box_is_checked(visit):
    page = visit()
    for _ in ("as a stranger", "and with a history"):
        page.goto("/")
        page.get_by_label("Unknown opponents").check()
        page.get_by_role("button", name="Deal me in").click()
        expect(page.get_by_text("These opponents are unknown")).to_be_visible()


def test_back_to_a_refused_answer_shows_the_page_and_no_browser_error(visit):
    page = visit()
    page.goto("/drills/outs/")
    for typed, said in (("8.5", "Give a whole number"), ("9", "You said 9")):
        let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
        page.get_by_label("Your outs").fill(typed)
        page.keyboard.press("Enter")
        expect(page.get_by_text(said)).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Your outs")).to_be_visible()


def test_the_live_form_offers_the_tables_own_seats_and_keeps_save_in_view(visit):
    page = visit(360)
    page.goto("/import/live/")
    page.get_by_label("Your seat").select_option("UTG")
    page.get_by_label("Players dealt in").select_option("6")
    expect(page.get_by_label("Your seat").locator("option")).to_have_count(6)
    expect(page.get_by_label("Your seat").locator(":checked")).to_have_text("Lojack (UTG)")
    page.get_by_label("Players dealt in").select_option("9")
    expect(page.get_by_label("Your seat")).to_have_value("UTG")
    hand = "small_bet=4&players=4&seat=Button&cards=AhTh&board=Kh7h2c9s3d&moves="
    for moves in ("c", "c" * 16):
        page.goto(f"/import/live/?{hand}{moves}&number=1")
        expect(page.get_by_role("button", name="Save and grade")).to_be_in_viewport(ratio=1)
    with page.expect_navigation():
        page.get_by_role("button", name="Save and grade").click()
    page.go_back()
    expect(page.get_by_text("You saved this as")).to_be_in_viewport(ratio=1)
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.get_by_role("button", name="Save as a new hand")).to_be_in_viewport(ratio=1)


def test_later_hands_of_a_link_start_at_the_list(visit):
    page, token = visit(360), pack(ordinary_run(25).to_json())
    page.goto(f"/replay/{token}/?unverified")
    page.get_by_text("See how your friend did").click()
    page.get_by_role("link", name="Later hands").click()
    expect(page.get_by_role("link", name="First hands")).to_be_attached()
    expect(page.locator(".hand-list li").first).to_be_in_viewport()
