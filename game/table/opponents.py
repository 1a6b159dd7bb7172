"""The bots of one session: their statistics, the player's labels, and the reveal."""

from collections import Counter
from dataclasses import asdict
from itertools import zip_longest
from typing import NamedTuple
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from bots.profile import ABOUT, PRESETS, Profile
from bots.tendencies import nearest_preset
from coach.report.counts import added_up
from core.limits import Cost, serves
from game.models import Session
from game.report import grading
from game.table import play
from game.table.unknown_bots import Guess, reads_of
from game.visitors import owned_table
from holdem.statistics import PlayCounts, TrackerStatistic


class TableOpponent(NamedTuple):
    name: str
    statistics: list[TrackerStatistic]
    label: str
    truth: Profile | None  # None while it is hidden, and for a bot with no sliders
    read: Profile | None  # the coach's, of an unknown bot

    @property
    def guess(self) -> Guess | None:
        return Guess(self.label, self.truth) if self.label and self.truth else None

    @property
    def nearest(self) -> str:
        return nearest_preset(self.truth) if self.truth else ""

    @property
    def is_read_right(self) -> bool:
        return self.read is not None and nearest_preset(self.read) == self.nearest

    @property
    def sliders(self) -> list[tuple[str, int, int | None]]:
        """Each one's name, its true setting and the coach's read of it."""
        settings = asdict(self.truth) if self.truth else {}
        return [(key, at, getattr(self.read, key, None)) for key, at in settings.items()]


def opponents_at(session: Session) -> list[TableOpponent]:
    table, counts = session.table, added_up(session.tallies.values_list("counts", flat=True))
    dealt = play.current_hand(session).replay()
    seen = dealt.next_seen(table) if dealt.betting.is_over else dealt.seen
    is_hidden = table.is_unknown and not session.is_revealed
    bots = () if is_hidden else table.seated(session.seed)
    rows = zip_longest(session.names[1:], session.labels, bots, reads_of(seen) if seen else ())
    return [
        TableOpponent(
            name,
            PlayCounts(counts.get(f"chair/{chair}", ())).tracked,
            label or "",
            bot.profile if bot and bot.brain.has_sliders else None,
            read.profile if read else None,
        )
        for chair, (name, label, bot, read) in enumerate(rows, start=1)
    ]


def set_labels(session: Session, labels: list[str], reveal: bool = False) -> bool:
    """False if it is too late, since the truth has been seen."""
    hidden = Session.objects.filter(id=session.id, is_revealed=False)
    return bool(hidden.update(labels=labels, is_revealed=reveal))


@serves(get=Cost.CALCULATION, post=Cost.ACTION)
@never_cache
def index(request: HttpRequest, session_id: UUID) -> HttpResponse:
    session = owned_table(request, session_id)
    if request.method == "POST":
        return _label(request, session)
    bots = opponents_at(session)
    context = {
        "session": session,
        "bots": zip(bots, session.table.labels, strict=True),
        "presets": ABOUT,
        "waiting": grading.waiting(session.visitor).filter(session=session).exists(),
        "is_hidden": session.table.is_unknown and not session.is_revealed,
        "labeled": sum(bool(bot.label) for bot in bots),
        "verdicts": Counter(bot.guess.verdict for bot in bots if bot.guess),
        "read_right": sum(bot.is_read_right for bot in bots),
    }
    return render(request, "table/opponents.html", context)


def _label(request: HttpRequest, session: Session) -> HttpResponse:
    labels = [request.POST.get(f"label{chair}", "") for chair in range(1, session.table.size)]
    reveal = "reveal" in request.POST
    if not session.table.is_unknown or not {*labels} <= {"", *PRESETS}:
        messages.error(request, "Only an unknown opponent takes a label, and only a listed one.")
    elif set_labels(session, labels, reveal):
        if not reveal:
            return redirect(session)
    elif labels != session.labels:
        messages.error(request, "You have seen how these bots play, so your labels are final.")
    return redirect("table-opponents", session.id)
