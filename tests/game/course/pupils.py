"""Scripted pupils, who work through the pages as a browser would."""

import re
from functools import cache
from html import unescape
from urllib.parse import urlsplit

from django.urls import resolve

from game.course.lessons import LESSONS
from game.course.views import spot_in
from game.drills.situations import THEMES


def address_of(page):
    return f"{page.request['PATH_INFO']}?{page.request['QUERY_STRING']}"


def buttons_on(page):
    return re.findall(r'name="answer" value="(\w+)"', page.text)


@cache
def right_at(address):
    """What the coach would press."""
    named = resolve(urlsplit(address).path).kwargs
    wording = (spot := spot_in(named["token"])).wording()
    question = THEMES[named["theme"]].question(spot.quiz, wording)
    return str(question.right) if question else wording.analysis.advice.text


def follows_the_coach(page):
    return right_at(address_of(page))


def misses(page):
    return next(each for each in buttons_on(page) if each != follows_the_coach(page))


def answer(client, page, pupil=follows_the_coach):
    return client.post(address_of(page), {"answer": pupil(page)}, follow=True)


def go_on(client, page):
    link = re.search(r'class="button primary next" href="([^"]*)"', page.text)[1]
    return client.get(unescape(link), follow=True)


def work(client, start, pupils):
    """Each pupil answers one spot. Returns the last answer's page."""
    page = None
    for pupil in pupils:
        asked = go_on(client, page) if page else client.get(start, follow=True)
        page = answer(client, asked, pupil)
    return page


def pass_lesson(client, name):
    assert name in LESSONS
    return work(client, f"/learn/{name}/next/", [follows_the_coach] * 8)
