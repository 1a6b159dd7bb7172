"""Nobody is locked out of their history, and nobody else is let in."""

import re
from copy import deepcopy
from datetime import UTC, datetime, timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client
from django.utils import timezone

from game.clubs import membership
from game.data_files import loading, private_links
from game.imports.models import Job
from game.models import Mode, PlayedHand, Session, Visitor
from game.visitors import cookie_name
from tests.factories import SessionFactory, VisitorFactory, key_of, sign_in, visitor_at
from tests.forms import token_in
from tests.game.data_files.test_data_files import download, load
from tests.game.imports.test_imports import upload
from tests.hands import command, command_json
from tests.nights import Night
from tests.players import play_hands, work_through

pytestmark = pytest.mark.django_db
OFFER = "Keep your history"


def player(name, hands=0):
    session = play_hands(SessionFactory(name=name, mode=Mode.SILENT), hands)
    return sign_in(Client(), session.visitor)


def link_of(client):
    return re.search(r"/me/\w+/", client.get("/data/").context["private_link"])[0]


def names_at(client):
    return sorted(row.session.name for row in client.get("/sessions/").context["rows"])


def opened(link):
    browser = Client()
    browser.get(link)
    return browser


def test_the_link_brings_a_history_to_another_browser_and_a_browser_without_it_sees_nothing():
    ann, _ = player("Ann's"), player("Bo's")
    page = (other := Client()).get(link_of(ann), follow=True)
    assert "now opens that link&#x27;s history, with 1 session" in page.text
    assert (names_at(other), names_at(ann), names_at(Client())) == (["Ann's"], ["Ann's"], [])


@pytest.mark.parametrize("mangle", [str.upper, lambda key: f"{key}.", lambda key: f"{key})"])
def test_a_link_opens_as_people_type_and_paste_it(mangle):
    key = visitor_at(player("Ann's")).key
    assert names_at(opened(f"/me/{mangle(key)}/")) == ["Ann's"]
    pasted = f"> mine: http://192.168.0.9:8000/me/{key[:9]}\n> {mangle(key[9:])}"
    (browser := Client()).post("/replay/", {"link": pasted}, follow=True)
    assert names_at(browser) == ["Ann's"]


@pytest.mark.parametrize("key", ["0" * 32, "abc", "%00", "é"])
def test_a_wrong_link_says_so_and_changes_nothing(key):
    page = (ann := player("Ann's")).get(f"/me/{key}/")
    assert (page.status_code, "no longer works" in page.text) == (404, True)
    assert names_at(ann) == ["Ann's"]


def test_neither_the_cookie_nor_the_link_depends_on_the_secret_key_or_the_clock(
    settings, monkeypatch
):
    link = link_of(ann := player("Ann's"))
    settings.SECRET_KEY = "another"
    later = datetime.now(UTC) + timedelta(days=400)
    monkeypatch.setattr(timezone, "now", lambda: later)
    ann.post("/play/")
    monkeypatch.undo()
    assert names_at(ann) == names_at(opened(link)) == ["Ann's", "Default table"]


def test_a_cookie_of_another_install_is_left_alone(client):
    theirs = {"retriever_session": "a" * 32, "retriever_session_12345678": "b" * 32}
    client.cookies.load(theirs)
    assert not client.get("/sessions/").cookies.keys() & theirs
    sent = client.post("/play/").cookies
    assert not sent.keys() & theirs
    assert len(sent[cookie_name()].value) == 32


def test_a_copy_of_the_database_has_another_cookie_and_still_knows_its_visitors(monkeypatch):
    ann, name = player("Ann's"), cookie_name()
    monkeypatch.setitem(connection.settings_dict, "NAME", "elsewhere")
    monkeypatch.setattr("game.visitors.cookie_name", cookie_name.__wrapped__)
    page = ann.get("/sessions/")
    (new,) = {each for each in page.cookies if each.startswith("retriever_session")}
    assert (new != name, "Ann&#x27;s" in page.text) == (True, True)


def test_a_key_that_the_database_has_lost_is_kept_until_it_is_restored():
    ann = player("Ann's")
    browser = visitor_at(ann).browsers.get()
    visitor, key = browser.visitor, browser.key
    browser.delete()
    ann.post("/play/")
    visitor.browsers.create(key=key)
    ((*_, path),) = ann.get("/data/").context["others"]
    ann.post(path, {"do": "join"})
    assert names_at(ann) == ["Ann's", "Default table"]


def test_the_link_is_offered_from_when_there_is_something_to_lose_until_it_is_saved(client):
    pages = ("/", "/sessions/", "/leaks/", "/learn/")
    sign_in(client, visitor := VisitorFactory())
    assert not any(OFFER in client.get(page).text for page in pages)
    SessionFactory(visitor=visitor)
    assert all(OFFER in client.get(page).text for page in pages)
    assert visitor.key not in client.get("/").text
    form = {"digest": re.search(r'name="digest" value="(\w+)"', client.get("/").text)[1]}
    assert client.post("/data/link/saved/", form | {"next": "/leaks/?a=1"}).url == "/leaks/?a=1"
    assert client.post("/data/link/saved/", form | {"next": "//elsewhere.test/"}).url == "/data/"
    assert not any(OFFER in client.get(page).text for page in pages)
    client.post("/data/link/replace/")
    assert "no longer uses" in client.post("/data/link/saved/", form, follow=True).text
    assert OFFER in client.get("/").text


def test_it_is_offered_at_the_table_after_every_tenth_hand():
    ann = player("Ann's", 9)
    assert OFFER not in ann.get("/table/", follow=True).text
    play_hands(Session.objects.get(), 1)
    assert OFFER in ann.get("/table/", follow=True).text


def test_replacing_the_link_shuts_out_everyone_else_even_if_its_answer_is_lost():
    old = link_of(ann := player("Ann's"))
    thief = opened(old)
    form = {"once": token_in(thief.get("/"), "/play/").removeprefix("again.")}
    thief.post("/play/", form)
    cookies = deepcopy(ann.cookies)
    ann.post("/data/link/replace/")
    ann.cookies = cookies
    thief.post("/play/", form)  # A repeated form must not hand out a new key.
    assert (names_at(thief), Client().get(old).status_code) == ([], 404)
    assert names_at(ann) == names_at(opened(link_of(ann))) == ["Ann's", "Default table"]


def test_where_another_history_exists_it_asks_first():
    ann, bo = player("Ann's", 2), player("Bo's")
    for page in (bo.get(link_of(ann)), bo.post(link_of(ann))):
        assert "1 session and 2 hands. The latest session is “Ann&#x27;s”." in page.text
        assert "“Bo&#x27;s”" in page.text
    assert (names_at(ann), names_at(bo)) == (["Ann's"], ["Bo's"])


def test_switching_keeps_both_apart_and_one_can_switch_back():
    ann, bo = player("Ann's"), player("Bo's")
    for _ in range(2):
        bo.post(link_of(ann), {"do": "switch"})
    assert (names_at(bo), names_at(ann)) == (["Ann's"], ["Ann's"])
    assert not ann.get("/data/").context["others"]
    ((_, other, back),) = bo.get("/data/").context["others"]
    assert other.latest_session == "Bo's"
    bo.post(back, {"do": "switch"})
    assert names_at(bo) == ["Bo's"]
    assert "other one is kept" in bo.post("/data/delete/", {"sure": "on"}, follow=True).text
    assert names_at(bo) == ["Ann's"]


def test_joining_keeps_everything_once_and_both_links_and_all_browsers_open_it():
    phone, laptop = player("Phone", 3), player("Laptop", 2)
    load(laptop, download(phone))
    play_hands(visitor_at(phone).sessions.get(), 1)
    visitor_at(laptop).saved_tables.create(name="Mine", layout=Session.objects.first().layout)
    links, tablet = [link_of(phone), link_of(laptop)], opened(link_of(laptop))
    for _ in range(2):
        laptop.post(links[0], {"do": "join"})
    for browser in (phone, laptop, tablet, *map(opened, links)):
        assert names_at(browser) == ["Laptop", "Phone"]
    assert (PlayedHand.objects.count(), Visitor.objects.get().saved_tables.count()) == (6, 1)
    assert link_of(laptop) == links[0]
    laptop.post("/data/link/replace/")
    assert [Client().get(link).status_code for link in links] == [404, 404]


def test_joining_two_members_of_one_club_leaves_a_way_to_each():
    night = Night()
    ann = night.friend("Ann")
    other = membership.found(ann.browsers.get(), "Other", "Annie", 0, night.now)
    host, browser = (sign_in(Client(), each.browsers.get()) for each in (night.host, ann))
    assert "Ann in The Kennel" in browser.post(link_of(host), {"do": "join"}, follow=True).text
    assert browser.get(night.club.get_absolute_url()).context["me"] == night.host
    assert host.get(other.club.get_absolute_url()).context["me"] == other
    ((*_, path),) = browser.get("/data/").context["others"]
    browser.post(path, {"do": "switch"})
    assert browser.get(night.club.get_absolute_url()).context["me"] == ann


def test_an_empty_link_never_takes_a_history_unasked_but_the_owner_can_give_it_theirs():
    link, ann = private_links.path_of(private_links.owner()), player("Ann's")
    assert "Nothing yet" in ann.get(link).text
    assert names_at(opened(link)) == []
    ann.post(link, {"do": "join"})
    assert private_links.path_of(private_links.owner()) == link
    assert names_at(opened(link)) == ["Ann's"]


def test_the_owner_stays_the_owner_after_deleting_everything_and_is_never_pruned():
    browser = opened(old := private_links.path_of(private_links.owner()))
    browser.post("/play/")
    browser.post("/data/delete/", {"sure": "on"})
    assert (names_at(browser), Client().get(old).status_code) == ([], 404)
    assert visitor_at(browser) == private_links.owner()
    Visitor.objects.update(last_seen="2001-01-01")
    assert command_json("prune")["visitors"] == 0


def test_the_address_that_a_browser_is_started_at_works_once(client):
    path = private_links.one_time_path_of(owner := private_links.owner())
    assert owner.key not in path
    client.get(path, follow=True)
    assert (visitor_at(client), Client().get(path).status_code) == (owner, 404)


def test_the_command_lists_each_history_with_a_link_that_opens_it(settings):
    ann = player("Ann\x1b[2J", 2)
    loading.begin(visitor_at(ann), "half loaded", BytesIO(download(ann)))
    VisitorFactory()
    (listed,) = command_json("visitors", "--address", "poker.test:81/")["visitors"]
    assert listed["link"] == f"http://poker.test:81{link_of(ann)}"
    assert (listed["sessions"], listed["hands"], listed["is_owner"]) == (1, 2, False)
    settings.HTTPS, settings.ALLOWED_HOSTS = True, ["poker.test"]
    said = command("visitors")
    assert f"https://poker.test/me/{visitor_at(ann).key}/" in said
    assert ("\x1b" in said, key_of(ann) in said) == (False, False)


def test_no_page_that_a_browser_may_keep_shows_a_private_link():
    host = Night().host
    browser = sign_in(Client(), visitor := host.browsers.get())
    assert "no-store" in browser.get("/data/")["Cache-Control"]
    assert not re.search(f"{visitor.key}|{host.key}", browser.post("/data/load/").text)


@pytest.mark.parametrize("has_own", [False, True])
def test_a_history_that_came_back_by_its_link_is_not_pruned(has_own):
    link = link_of(player("Ann's"))
    Visitor.objects.update(last_seen="2001-01-01")
    (player("New") if has_own else Client()).post(link, {"do": "join"})
    assert command_json("prune")["visitors"] == 0


@pytest.mark.parametrize("path", ["delete", "load", "link/replace"])
def test_a_form_from_before_a_switch_does_not_touch_the_other_history(path):
    ann, bo = player("Ann's"), player("Bo's")
    page, link = bo.get("/data/").text, link_of(ann)
    drawn_for = re.search(rf'(?s)action="/data/{path}/".*?"visitor" value="(.*?)"', page)[1]
    form = {"visitor": drawn_for, "sure": "on", "file": SimpleUploadedFile("f", download(bo))}
    bo.post(link, {"do": "switch"})
    assert "nothing was changed" in bo.post(f"/data/{path}/", form, follow=True).text
    assert (names_at(ann), link_of(ann), Job.objects.count()) == (["Ann's"], link, 0)


def test_replacing_the_link_shuts_the_way_into_a_club_too():
    night = Night()
    host = sign_in(Client(), night.host.browsers.get())
    (thief := Client()).post(club_link := f"/clubs/me/{night.host.key}/")
    host.post("/data/link/replace/")
    found = [each.get(night.club.get_absolute_url()).status_code for each in (host, thief)]
    assert (found, thief.post(club_link).status_code) == ([200, 404], 404)


def test_a_borrowed_browser_forgets_a_history_and_deletes_nothing():
    ann, bo = player("Ann's"), player("Bo's")
    bo.post(link_of(ann), {"do": "switch"})
    Client().post("/data/forget/", form := {"visitor": visitor_at(ann).id})
    bo.post("/data/forget/", form)
    assert (names_at(bo), bo.get("/data/").context["others"]) == (["Bo's"], [])
    assert names_at(ann) == ["Ann's"]


def test_switching_back_does_not_count_as_having_saved_the_link():
    ann, bo = player("Ann's"), player("Bo's")
    for link in (link_of(ann), link_of(bo)):
        bo.post(link, {"do": "switch"})
    assert (OFFER in bo.get("/").text, OFFER in ann.get("/").text) == (True, False)


@pytest.mark.parametrize("order", [1, -1])
def test_joining_drops_an_export_of_the_others_hands_either_way(order):
    ann, bo = player("Ann's", 3), Client()
    work_through(bo, upload(bo, ann.get("/hands/export/").getvalue()))
    one, other = (ann, bo)[::order]
    one.post(link_of(other), {"do": "join"})
    assert PlayedHand.objects.count() == 3


def test_a_page_drawn_for_nobody_or_for_another_history_deletes_and_joins_nothing():
    ann, bo, cy, browser = player("Ann's"), player("Bo's"), player("Cy's"), Client()

    def drawn_for(path):
        return {"visitor": re.findall(r'"visitor" value="(.*?)"', browser.get(path).text)[-1]}

    form = drawn_for("/data/")
    browser.get(link_of(ann))
    browser.post("/data/delete/", form | {"sure": "on"})
    form = drawn_for(link_of(cy))
    browser.post(link_of(bo), {"do": "switch"})
    assert "Join them" in browser.post(link_of(cy), form | {"do": "join"}).text
    assert [names_at(each) for each in (ann, bo, cy)] == [["Ann's"], ["Bo's"], ["Cy's"]]
