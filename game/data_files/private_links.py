"""A visitor's private link, which brings their history to any browser. It is never signed."""

import re
from datetime import date
from threading import Lock
from typing import NamedTuple

from cachetools import TTLCache
from django.db import transaction
from django.db.models import Count, QuerySet, Sum
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst

from core.words import count, listed
from game.course.models import lessons_begun
from game.data_files.merging import hand_over
from game.imports import opponents, rakes
from game.imports.models import Job
from game.models import Visitor, new_key
from game.report.deleting import delete_visitor

_KEY = re.compile("[0-9a-f]{32}")
_one_time_keys: TTLCache[str, str] = TTLCache(maxsize=1, ttl=600)
_one_time_lock = Lock()


def path_of(visitor: Visitor) -> str:
    return reverse("private-link", args=[visitor.key])


def one_time_path_of(visitor: Visitor) -> str:
    """For starting a browser, whose command line everyone on the computer can read."""
    _one_time_keys[key := new_key()] = visitor.key
    return reverse("private-link", args=[key])


def exchange(one_time_key: str) -> str | None:
    """The lasting key that it stood for, the first time that it is asked."""
    with _one_time_lock:
        return _one_time_keys.pop(one_time_key, None)


def visitor_with(key: str) -> Visitor | None:
    """The key may have been typed in capitals, or have the end of a sentence after it."""
    if not (found := _KEY.match(key.lower())):
        return None
    visitors = Visitor.objects.all()
    return visitors.filter(key=found[0]).first() or visitors.filter(joined_links=found[0]).first()


def owner() -> Visitor:
    """The person who runs `retriever` on their own computer."""
    return Visitor.objects.get_or_create(is_owner=True, defaults={"is_link_saved": True})[0]


def everyone() -> QuerySet[Visitor]:
    """Without the visitors that only hold a file being loaded, or hands being deleted."""
    loading = Job.objects.filter(staging__isnull=False).values("staging")
    return Visitor.objects.exclude(id__in=loading).exclude(last_seen=date.min)


@transaction.atomic
def replace(visitor: Visitor, browser_key: str | None) -> None:
    """Every earlier link stops working, and every browser but that one is shut out.

    Whoever had the link could read their links to clubs, so those are replaced too.
    """
    Visitor.objects.filter(id=visitor.id).update(key=new_key(), is_link_saved=visitor.is_owner)
    visitor.joined_links.all().delete()
    visitor.browsers.exclude(key=browser_key).delete()
    for member in visitor.memberships.filter(is_removed=False):
        member.key = new_key()
        member.save(update_fields=["key"])
        member.browsers.set([visitor])


def join(own: Visitor, linked: Visitor) -> Visitor | None:
    """Make one history of two, which both links and all their browsers then open.

    A history is one member of a club at a time. Where the two were different members, it returns
    a new visitor who holds the memberships that did not fit.
    """
    with transaction.atomic():
        both = Visitor.objects.select_for_update(no_key=True).filter(id__in=[own.id, linked.id])
        locked = {visitor.id: visitor for visitor in both.order_by("id")}
        if len(locked) < 2 or date.min in {visitor.last_seen for visitor in locked.values()}:
            return None  # Another request has joined them.
        own, linked = locked[own.id], locked[linked.id]
        kept, emptied = (linked, own) if linked.has_history() else (own, linked)
        hand_over(emptied, kept)
        left_over = _move_memberships(emptied, kept)
        for rows in (emptied.jobs.filter(is_read=False), emptied.browsers, emptied.joined_links):
            rows.update(visitor=kept)
        both.filter(id=emptied.id).update(key=new_key(), is_owner=False, last_seen=date.min)
        is_owner, today = own.is_owner or linked.is_owner, timezone.localdate()
        both.filter(id=kept.id).update(key=linked.key, is_owner=is_owner, last_seen=today)
        kept.joined_links.create(key=own.key)
    opponents.refresh_reads(kept)
    rakes.refresh_rakes(kept)
    delete_visitor(emptied)
    return left_over


def _move_memberships(emptied: Visitor, kept: Visitor) -> Visitor | None:
    kept.memberships.remove(
        *kept.memberships.filter(is_removed=True, club__in=emptied.memberships.values("club"))
    )
    others = emptied.memberships.exclude(id__in=kept.memberships.values("id"))
    in_the_same_club = list(others.filter(club__in=kept.memberships.values("club")))
    kept.memberships.add(*(member for member in others if member not in in_the_same_club))
    if not (members := [member for member in in_the_same_club if not member.is_removed]):
        return None
    left_over = Visitor.objects.create()
    left_over.memberships.add(*members)
    return left_over


class Overview(NamedTuple):
    sessions: int
    hands: int
    lessons: int  # that are begun
    saved_tables: int
    clubs: list[str]  # each as "Ann in Friday night"
    latest_session: str | None

    @property
    def amounts(self) -> str:
        counts = {"session": self.sessions, "hand": self.hands, "saved table": self.saved_tables}
        parts = [count(number, noun) for noun, number in counts.items() if number]
        parts += [f"progress in {count(self.lessons, 'lesson')}"] if self.lessons else []
        return listed(parts or ["no hands yet"], "and")

    def __str__(self) -> str:
        said = [f"{capfirst(self.amounts)}."]
        said += [f"The latest session is “{self.latest_session}”."] if self.latest_session else []
        said += [f"Plays as {listed(self.clubs, 'and as')}."] if self.clubs else []
        return " ".join(said)


def overview(visitor: Visitor) -> Overview:
    totals = visitor.sessions.aggregate(all=Count("id"), hands=Sum("hands_finished", default=0))
    members = visitor.memberships.filter(is_removed=False).values_list("name", "club__name")
    return Overview(
        totals["all"],
        totals["hands"],
        lessons_begun(visitor),
        visitor.saved_tables.count(),
        [f"{name} in {club}" for name, club in members],
        visitor.sessions.values_list("name", flat=True).first(),
    )
