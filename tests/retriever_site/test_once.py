from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from datetime import timedelta

import pytest
from django.db import connections
from django.db.models import F
from django.test import Client

from game.models import Session, Visitor
from retriever_site.models import Submission
from tests.forms import token_in

pytestmark = pytest.mark.django_db


def a_minute_passes():
    Submission.objects.update(time=F("time") - timedelta(minutes=1))


def twin_of(client):
    """The same browser, which throws away the other's answer and its cookies."""
    twin = Client()
    twin.cookies = deepcopy(client.cookies)
    return twin


def test_a_strangers_double_tap_starts_one_session_which_is_theirs(client):
    form = {"once": token_in(client.get("/"))}
    first = twin_of(client).post("/play/", form)
    second = client.post("/play/", form, follow=True)
    assert (second.status_code, second.redirect_chain[0][0]) == (200, first.url)
    assert Session.objects.count() == Visitor.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_posts_at_the_same_moment_take_effect_once(client):
    form = {"once": token_in(client.get("/"))}

    def tap(twin):
        try:
            return twin.post("/play/", form).url
        finally:
            connections.close_all()

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(tap, [twin_of(client) for _ in range(4)]))) == 1
    assert Session.objects.count() == 1


def test_another_browser_gains_nothing_by_a_token(client):
    form, other = {"once": token_in(client.get("/"))}, Client()
    other.get("/")
    assert client.post("/play/", form).url != other.post("/play/", form).url
    assert Visitor.objects.count() == 2


def test_other_values_or_going_back_to_deal_again_start_another_session(client):
    form = {"once": token_in(client.get("/"))}
    client.post("/play/", form)
    client.post("/play/", form | {"table": "heads-up"})
    a_minute_passes()
    client.post("/play/", form)
    assert Session.objects.count() == 3


def test_deleting_twice_says_that_it_is_deleted_and_later_that_it_was_sent(client):
    client.post("/play/")
    path = f"/sessions/{Session.objects.get().id}/delete/"
    form = {"once": token_in(client.get("/sessions/"), path)}
    twin_of(client).post(path, form)
    assert client.post(path, form, follow=True).text.count("is deleted") == 1
    a_minute_passes()
    assert "was sent already" in client.post(path, form, follow=True).text


def test_a_form_that_was_refused_may_be_sent_again(client):
    client.post("/play/")
    path = f"/sessions/{Session.objects.get().id}/rename/"
    for _ in range(2):
        assert "was not saved" in client.post(path, {"once": "1"}, follow=True).text
        assert client.post("/data/delete/", {"once": "1"}).status_code == 400
        assert not Submission.objects.exists()


def test_a_post_whose_server_died_is_not_made_again(client, monkeypatch):
    monkeypatch.setattr("retriever_site.once._WAITS", 1)
    client.get("/")
    client.post("/play/", {"once": "1"})
    Submission.objects.update(location="")
    assert client.post("/play/", {"once": "1"}).status_code == 409
    assert Session.objects.count() == 1
