import re
import time

from playwright.sync_api import expect

from tests.browser.driving import check_page
from tests.processes import free_port, serving

SLOWLY = {"timeout": 60_000}


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()


def found(host):
    host.goto("/clubs/")
    host.get_by_label("The club's name").fill("The Kennel")
    host.get_by_label("Your name").fill("Host")
    press(host, "Open the club")
    check_page(host)
    return host.url, host.get_by_label("Invitation link").input_value()


def open_table(host, kind, **fields):
    press(host, "Close Main table")
    press(host, kind, "link")
    for name, value in fields.items():
        field = host.locator(f"[name={name}]")
        (field.select_option if name in ("seats", "betting") else field.fill)(str(value))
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
    page.wait_for_timeout(450)
    page.get_by_role("button", name="Take a seat").click()
    expect(page.get_by_role("button", name="Leave", exact=True)).to_be_visible()


def play_until(done, *pages, all_in=False):
    deadline = time.monotonic() + 240
    while not done():
        assert time.monotonic() < deadline
        for page in pages:
            page.wait_for_timeout(100)
            page.evaluate(
                """allIn => {
                  const find = (selector) => document.querySelector(selector);
                  if (allIn) find("[data-size]:last-of-type")?.click();
                  (find(allIn ? ".move.raise" : ".move.fold") ?? find(".move.call"))?.click();
                }""",
                all_in,
            )


def test_a_cash_game_through_a_late_arrival_a_closed_tab_a_return_and_everyone_leaving(visit):
    host = visit()
    club, invitation = found(host)
    open_table(host, "New cash table", seats=3)
    add_bots(host, 2, "station")
    ann, bo = join(visit(360), invitation, "Ann"), join(visit(360), invitation, "<b>Bo</b>")
    take_a_seat(host)
    expect(host.locator(".seat", has_text="bot")).to_have_count(2)
    take_a_seat(ann)
    play_until(lambda: ann.locator(".sizing").count(), host)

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
    play_until(lambda: bo.locator(".viewer .card").count(), host, ann)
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
    port = free_port()
    with serving(tmp_path, port) as (address, server):
        host = visit(address=address)
        _, invitation = found(host)
        open_table(host, "New sit-and-go", seats=3, stack=100, payouts="70 / 30")
        add_bots(host, 1, "maniac")
        ann = join(visit(360, address=address), invitation, "Ann")
        take_a_seat(host)
        take_a_seat(ann)
        host.wait_for_timeout(450)
        press(host, "Start the game")
        expect(ann.locator(".viewer .card")).to_have_count(2, **SLOWLY)
        cards = ann.locator(".viewer .hole").inner_html()
        server.kill()
        expect(ann.locator("#connection")).to_be_visible()
    with serving(tmp_path, port):
        expect(ann.locator("#connection")).to_be_hidden(**SLOWLY)
        ann.reload()
        assert ann.locator(".viewer .hole").inner_html() == cards
        play_until(
            lambda: host.get_by_role("heading", name="Payouts").count(), host, ann, all_in=True
        )
        prizes = host.locator("[data-part=places] dd").all_inner_texts()
        assert (len(prizes), sum(map(int, prizes))) == (3, 300)
        check_page(host)
