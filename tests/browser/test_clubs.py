import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import LONGER_THAN_A_DOUBLE_TAP, check_page, double_tap, let_pass
from tests.browser.server import PROGRAM, Clock
from tests.processes import free_port, serving

SLOWLY = {"timeout": 60_000}


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def found(host):
    host.goto("/clubs/")
    host.get_by_label("The club's name").fill("The Kennel")
    host.get_by_label("Your name").fill("Host")
    press(host, "Open the club")
    return host.url, host.get_by_label("Invitation link").input_value()


def open_table(host, kind, **fields):
    host.get_by_label("Close Main table").click()
    press(host, "Close the table")
    press(host, kind, "link")
    for name, value in fields.items():
        field = host.locator(f"[name={name}]")
        (field.select_option if name in ("seats", "betting", "clock") else field.fill)(str(value))
    check_page(host)
    press(host, "Open the table")


def add_bots(host, count, brain):
    press(host, "Add bots", "link")
    host.get_by_label("How many").select_option(str(count))
    host.get_by_label("Brain").select_option(brain)
    press(host, "Add")
    check_page(host)
    press(host, "Back to the tables", "link")


def join(page, invitation, name):
    page.goto(invitation)
    page.get_by_label("Your name").fill(name)
    press(page, "Join")
    return page


def take_a_seat(page):
    press(page, "Go to the table", "link")
    let_pass(page, LONGER_THAN_A_DOUBLE_TAP)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("button", name="Leave", exact=True)).to_be_visible()


def let_a_second_pass(clock, *pages):
    """For the server and for every page at the table, or one would miss its turn."""
    clock.put_forward(1)
    for page in pages:
        with page.expect_response("**/poll/"):
            let_pass(page, 1000)


def play_until(done, clock, *pages, watching=(), all_in=False):
    for _ in range(1000):
        if done():
            return
        let_a_second_pass(clock, *pages, *watching)
        for page in pages:
            page.evaluate(
                """allIn => {
                  const find = (selector) => document.querySelector(selector);
                  if (allIn) find("[data-size]:last-of-type")?.click();
                  (find(allIn ? ".move.raise" : ".move.fold") ?? find(".move.call"))?.click();
                }""",
                all_in,
            )
    raise AssertionError("it never happened")


def tap_twice(page, name):
    """The second tap comes before the answer to the first."""

    def withhold_the_answer(route):
        assert route.fetch(max_redirects=0).status == 302
        route.fulfill(status=204)  # which leaves the browser on its page

    button = page.get_by_role("button", name=name, exact=True).first
    page.route(button.evaluate("button => button.form.action"), withhold_the_answer, times=1)
    with page.expect_response(lambda response: response.status == 204):
        button.evaluate("button => button.click()")
    with page.expect_event("load"):
        button.evaluate("button => button.click()")


def test_a_double_tap_or_back_does_nothing_twice_in_a_club(visit):
    host = visit(360)
    club, _ = found(host)
    host.goto(f"{club}bots/")
    tap_twice(host, "Add")
    bots = host.locator(".members li")
    expect(bots).to_have_count(3)
    bots.first.get_by_placeholder("Chips").fill("500")
    tap_twice(host, "Credit")
    expect(bots.first).to_contain_text("10,500 chips")
    host.go_back()
    host.go_forward()
    expect(bots.first).to_contain_text("10,500 chips")
    bots.first.locator("summary").click()
    check_page(host)
    tap_twice(host, "Remove the bot")
    expect(bots).to_have_count(2)
    double_tap(host, host.get_by_role("button", name="Add", exact=True))
    expect(bots).to_have_count(5)
    host.goto(club)
    press(host, "Go to the table", "link")
    press(host, "To the club", "link")
    host.get_by_label("Close Main table").click()
    tap_twice(host, "Close the table")
    expect(host.get_by_text("There is no table.")).to_be_visible()
    host.go_back()
    host.go_back()  # to the table itself
    expect(host.get_by_text("Main table is closed.")).to_be_visible()


@pytest.mark.short_pass
def test_no_move_or_chat_line_is_dropped_or_made_by_accident(visit, site_clock):
    host = visit()
    club, invitation = found(host)
    open_table(host, "New cash table", clock=120)
    ann = join(visit(), invitation, "Ann")
    for page in (host, ann):
        take_a_seat(page)
    for _ in range(2):  # until the first deal
        let_a_second_pass(site_clock, host, ann)
    expect(host.get_by_role("timer")).to_be_visible()
    expect(ann.get_by_role("timer")).to_be_visible()
    first, second = (host, ann) if host.locator(".move").count() else (ann, host)
    posted, table = [], second.url
    first.on("request", lambda request: request.url.endswith("/act/") and posted.append(request))
    box, notice = first.get_by_label("Say something"), first.locator("#notice")

    # Letters that are typed play nothing, wherever the focus is.
    box.fill("hi")
    first.get_by_role("button", name="Send").dblclick()
    first.keyboard.type("rf")
    expect(box).to_have_value("rf")
    first.get_by_role("heading", name="Chat").click()
    first.keyboard.type("four cards")
    first.locator(".felt").click()
    first.keyboard.type("are four")
    press(first, "Leave")
    first.keyboard.press("r")
    first.keyboard.press("Escape")
    assert not posted
    first.reload()
    expect(box).to_have_value("rf")
    expect(second.get_by_role("log").get_by_text("hi")).to_have_count(1)

    # A phone sleeps for a minute, in which only the date moves.
    first.evaluate("() => { const now = Date.now; Date.now = () => now() + 60000 }")
    first.wait_for_function("() => document.querySelector('.clock').textContent <= 60")

    second.goto(f"{club}people/")
    first.context.set_offline(True)
    press(first, "Send")
    expect(notice).to_contain_text("Your chat line got no answer")
    expect(box).to_have_value("rf ")
    let_pass(first, LONGER_THAN_A_DOUBLE_TAP)
    first.locator(".move.call").click()
    expect(notice).to_contain_text("“Call 5” has not gone through")
    first.context.set_offline(False)
    expect(second.locator("#seats")).to_contain_text("It is your turn")
    expect(second).to_have_title(re.compile("Your turn"))
    expect(notice).to_be_hidden()

    # A move passes a chat line that is stuck, and is played once though its answer is lost.
    second.goto(table)
    stuck = []
    second.route("**/say/", lambda route: stuck.append(route))
    second.route("**/act/", lambda route: (route.fetch(), route.abort()), times=1)
    second.get_by_label("Say something").fill("slow")
    press(second, "Send")
    let_pass(second, LONGER_THAN_A_DOUBLE_TAP)
    with second.expect_response("**/act/") as repeated:
        second.locator(".move.call").click()
    assert repeated.value.status == 200
    expect(second.locator(".board .card")).to_have_count(3)
    expect(second.locator(".move.call")).to_be_visible()  # the flop's check was not made too
    stuck[0].continue_()
    expect(first.get_by_role("log")).to_contain_text("slow")


def test_a_cash_game_through_a_late_arrival_a_closed_tab_a_return_and_everyone_leaving(
    visit, site_clock
):
    host = visit()
    club, invitation = found(host)
    check_page(host)
    open_table(host, "New cash table", seats=3)
    add_bots(host, 2, "station")
    ann, bo = join(visit(360), invitation, "Ann"), join(visit(360), invitation, "<b>Bo</b>")
    take_a_seat(host)
    expect(host.locator(".seat", has_text="bot")).to_have_count(2)
    take_a_seat(ann)
    play_until(lambda: ann.locator(".sizing").count(), site_clock, host, watching=[ann])

    expect(ann).to_have_title(re.compile("Your turn"))
    ann.locator("[name=to]").fill("4")
    ann.get_by_label("Say something").fill("half a tho")
    host.get_by_label("Say something").fill("<i>hurry</i>")
    press(host, "Send")
    expect(ann.get_by_role("log")).to_contain_text("<i>hurry</i>")
    expect(ann.locator("[name=to]")).to_have_value("4")
    expect(ann.get_by_label("Say something")).to_have_value("half a tho")
    expect(ann.get_by_label("Say something")).to_be_focused()
    ann.locator("[name=to]").press("Enter")
    expect(ann.locator("#notice")).to_contain_text("The least")
    check_page(ann)

    take_a_seat(bo)
    play_until(lambda: bo.locator(".viewer .card").count(), site_clock, host, ann, watching=[bo])
    expect(host.locator(".seat", has_text="bot")).to_have_count(0)

    table, context = ann.url, ann.context
    ann.close()
    ann = context.new_page()
    ann.goto(table)
    expect(ann.locator(".viewer .card")).to_have_count(2)

    for page in (bo, ann, host):
        press(page, "Leave")
        press(page, "Leave the table")
    expect(host.locator(".vacant")).to_have_count(3)
    host.goto(f"{club}results/")
    check_page(host)
    rows = [
        row.locator("td").all_inner_texts()
        for row in host.locator(".ledger").first.locator("tbody tr").all()
    ]
    assert (len(rows), {row[2] for row in rows}) == (5, {"0"})
    assert sum(int(row[3].replace("−", "-")) for row in rows) == 0


def test_a_sit_and_go_is_played_to_its_payouts_across_a_killed_server(visit, tmp_path):
    port, clock = free_port(), Clock(tmp_path)
    with serving(tmp_path, port) as (address, server):
        host = visit(address=address)
        _, invitation = found(host)
        open_table(host, "New sit-and-go", seats=3, stack=100, payouts="70 / 30")
        add_bots(host, 1, "maniac")
        ann = join(visit(360, address=address), invitation, "Ann")
        take_a_seat(host)
        take_a_seat(ann)
        let_pass(host, LONGER_THAN_A_DOUBLE_TAP)
        press(host, "Start the game")
        expect(ann.locator(".viewer .card")).to_have_count(2, **SLOWLY)
        cards = ann.locator(".viewer .hole").inner_html()
        server.kill()
        expect(ann.locator("#connection")).to_be_visible()
    with serving(tmp_path, port, program=PROGRAM):
        expect(ann.locator("#connection")).to_be_hidden(**SLOWLY)
        ann.reload()
        assert ann.locator(".viewer .hole").inner_html() == cards
        play_until(
            lambda: host.get_by_role("heading", name="Payouts").count(),
            clock,
            host,
            ann,
            all_in=True,
        )
        prizes = host.locator("[data-part=places] dd").all_inner_texts()
        assert (len(prizes), sum(map(int, prizes))) == (3, 300)
        check_page(host)
