"""Club hands as one member may know them."""

from collections.abc import Iterator
from dataclasses import replace

from game.clubs.models import ClubHand, Member
from game.report.exporting import HANDS_A_FILE
from holdem.histories import Record, packed
from holdem.rules import FOLD, WATCHER, Seat


def seen_by(hand: ClubHand, member: Member) -> tuple[Record, Seat]:
    record = packed.unpack(hand.record)
    seat = hand.seats.index(member.id) if member.id in hand.seats else WATCHER
    view = record.hand.view(seat)
    seen = record.hand._replace(holes=view.holes, runout=view.board)
    return replace(record, hand=seen, unchosen=record.unchosen or _impossible_folds(record)), seat


def _impossible_folds(record: Record) -> tuple[int, ...]:
    """Older hands mark no move. But only a leaver folds out of turn, or with no bet to call."""
    betting = record.hand.betting
    return tuple(
        step
        for step, (action, before) in enumerate(zip(betting.log, betting.history(), strict=False))
        if action.move is FOLD and (action.seat != before.to_act or not before.to_call)
    )


def own_hands(
    member: Member, fixed_limit_only: bool = False, most: int = HANDS_A_FILE
) -> Iterator[Record]:
    """The latest, oldest first, less any that no format can hold."""
    hands = member.hands.all()
    if fixed_limit_only:
        hands = hands.filter(table__settings__no_limit=False)
    ids = list(hands.order_by("-id").values_list("id", flat=True)[:most])[::-1]
    base = (10**5 + member.club_id.int % 10**5) * 10**9  # trackers tell hands apart by number
    for start in range(0, len(ids), 200):
        for hand in ClubHand.objects.filter(id__in=ids[start : start + 200]).order_by("id"):
            record, seat = seen_by(hand, member)
            if in_turn := record.in_turn():
                yield replace(in_turn, id=str(base + hand.id), hero=seat)
