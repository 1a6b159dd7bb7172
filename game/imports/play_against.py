"""Starting a session against bots that are modeled on the player's real opponents."""

from collections.abc import Sequence
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect

from bots.profile import parse_profile
from coach.people import estimate_reads, people_in
from core.limits import Cost, serves
from game.imports.stand_ins import StandIns, most_typical, stand_ins
from game.models import LONGEST_NAME, Mode, PlayedHand, Session, Visitor
from game.table import play
from game.visitors import owned_session
from holdem.histories import Record
from holdem.histories.packed import unpack

_HANDS_TO_GO_BY = 300


def against_batch(batch: Session, hand: PlayedHand | None = None) -> tuple[Session, str]:
    """Against those in that imported hand, or else the usual company of the latest ones."""
    latest = batch.hands.order_by("-number").only("session", "record", "rake")[:_HANDS_TO_GO_BY]
    records = [unpack(each.record) for each in latest]
    hand = hand or latest[records.index(most_typical(records))]
    record = unpack(hand.record)
    reads = batch.visitor.reads_of(record.names)
    return _start(batch.visitor, batch.name, stand_ins(record, reads, records, hand.suggested_rake))


def against_hands(visitor: Visitor, source: str, records: Sequence[Record]) -> tuple[Session, str]:
    """Against the usual company in hands that are not imported, which come latest first."""
    reads = estimate_reads(each for record in records for each in people_in(record))
    chosen = visitor.chosen_reads.values_list("name", "preset")
    reads |= {name: parse_profile(preset) for name, preset in chosen}
    typical = most_typical(records[:_HANDS_TO_GO_BY])
    return _start(visitor, source, stand_ins(typical, reads, records))


def _start(visitor: Visitor, source: str, found: StandIns) -> tuple[Session, str]:
    """The new session, and some sentences on what its table is made from."""
    title = f"Opponents from {source}"[:LONGEST_NAME]
    people = [name[:LONGEST_NAME] for name in found.names]
    return play.start(visitor, found.table, title, Mode.COACH, modeled_on=people), found.about


@serves(post=Cost.NEW_GAME)
def play_against(request: HttpRequest, session_id: UUID) -> HttpResponse:
    batch, number = owned_session(request, session_id), request.POST.get("hand", "")
    hands = batch.hands.filter(session__is_imported=True)
    if not hands.exists():
        messages.error(request, "There are no imported hands here to set up a table from.")
        return redirect("sessions")
    is_one = number.isdecimal() and len(number) < 10
    hand = get_object_or_404(hands, number=number) if is_one else None
    session, about = against_batch(batch, hand)
    messages.info(request, about)
    return redirect(session)
