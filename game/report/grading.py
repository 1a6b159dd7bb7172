"""Keeping each hand's summary and its block's tally in step with its grades."""

import logging
from collections.abc import Iterable

from django.db import Error, transaction
from django.db.models import QuerySet

from coach import analysis
from coach.coached_hand import CoachedHand
from coach.report.counts import (
    Counts,
    HandsRow,
    ResultRow,
    added_up,
    count,
    count_opponents,
    row_of,
)
from coach.report.decisions import GradedDecision, cost_of, grade_hand, grade_step, worst_of
from core.pacing import for_a_step
from game.models import Appearance, Decision, GradesSoFar, PlayedHand, Session, Tally, Visitor
from holdem.cards import cards_text
from holdem.errors import NewerVersion
from holdem.holdings import starting_hand

_log = logging.getLogger(__name__)
MOST_AT_ONCE = 30  # decisions of one hand. Only a raising war has more.
_GRADED = ["graded_by", "worst", "cost", "counts"]


def describe(hand: PlayedHand, coached: CoachedHand) -> None:
    record, hole = coached.record, coached.record.hand.holes[coached.seat]
    hand.position, hand.starting_hand = coached.position, starting_hand(hole)
    hand.cards = cards_text(hole + record.hand.board)
    net = record.result_of(coached.seat)
    hand.result = "" if net is None else record.currency.text(net, signed=True)


def sum_up(
    hand: PlayedHand, coached: CoachedHand, grades: list[GradedDecision], coach_version: int
) -> None:
    hand.graded_by, hand.worst, hand.cost = coach_version, worst_of(grades), cost_of(grades)
    hand.counts = count(coached, grades)
    if hand.record is None:
        hand.counts |= count_opponents(coached)


def retally(session: Session, numbers: Iterable[int]) -> None:
    """Add up afresh the blocks that hold these hands."""
    for block in {number // Tally.HANDS for number in numbers}:
        first = block * Tally.HANDS
        hands = session.hands.filter(number__range=(first, first + Tally.HANDS - 1))
        rows = list(hands.order_by("number").values_list("assisted", "counts", "position"))
        Tally.objects.filter(session=session, block=block).delete()
        for kind in (False, True):
            if ours := [(counts, at) for seen, counts, at in rows if counts and seen == kind]:
                curve = [step for counts, position in ours for step in _steps(counts, position)]
                total = added_up(counts for counts, _ in ours)
                session.tallies.create(block=block, assisted=kind, counts=total, curve=curve)


def tally_newest(hand: PlayedHand) -> None:
    """What `retally` would do for a session's latest hand, without reading the others."""
    place = {"session": hand.session, "block": hand.number // Tally.HANDS}
    tallies = Tally.objects.filter(**place, assisted=hand.assisted)
    steps = _steps(hand.counts, hand.position)
    for counts, curve in tallies.values_list("counts", "curve"):
        tallies.update(counts=added_up([counts, hand.counts]), curve=curve + steps)
        return
    Tally.objects.create(**place, assisted=hand.assisted, counts=hand.counts, curve=steps)


def _steps(counts: Counts, position: str) -> list[float]:
    result = row_of(counts, f"result/{position}", ResultRow)
    return [result.net, row_of(counts, "hands", HandsRow).cost]


def waiting(visitor: Visitor) -> QuerySet[PlayedHand]:
    """Hands with no grades, or with an older coach's."""
    return PlayedHand.objects.filter(session__visitor=visitor, graded_by__lt=analysis.VERSION)


def grade_some(visitor: Visitor, hands: QuerySet[PlayedHand]) -> None:
    """A hand that takes more than one step waits until the others are done."""
    graded, failed = [], []
    queue = hands.select_related("session__visitor").order_by("id")
    for hand in for_a_step(queue.filter(grades_so_far=None)[:200] or queue[:1]):
        try:
            coached = hand.coached()
            graded.append((hand, coached, _grades_after_a_step(hand, coached)))
        except (Error, NewerVersion):
            raise
        except Exception:  # It must not hold up the hands behind it. The next coach tries again.
            _log.exception("Hand %s could not be graded.", hand.id)
            failed.append(hand.id)
    with transaction.atomic():
        visitor.lock()
        PlayedHand.objects.filter(id__in=failed).update(graded_by=analysis.VERSION)
        ids = [hand.id for hand, *_ in graded]
        still_waiting = dict(hands.filter(id__in=ids).values_list("id", "rake"))
        touched: dict[Session, list[int]] = {}
        GradesSoFar.objects.filter(hand__in=[*still_waiting, *failed]).delete()
        for hand, coached, grades in graded:
            # The rake or a read may have been changed meanwhile.
            is_as_graded = still_waiting.get(hand.id) == hand.rake
            if not is_as_graded or (hand.record and hand.coached() != coached):
                continue
            if len(grades) < len(coached.steps):
                GradesSoFar.objects.create(hand=hand, basis=_basis(coached), grades=grades)
            else:
                _store_grades(hand, coached, grades)
                touched.setdefault(hand.session, []).append(hand.number)
        for session, numbers in touched.items():
            Session.objects.select_for_update().filter(id=session.id).first()  # it may be in play
            retally(session, numbers)


def _grades_after_a_step(hand: PlayedHand, coached: CoachedHand) -> list[GradedDecision]:
    if len(coached.steps) <= MOST_AT_ONCE:
        return grade_hand(coached)
    so_far = GradesSoFar.objects.filter(hand=hand, basis=_basis(coached)).first()
    grades = [GradedDecision(*each) for each in so_far.grades] if so_far else []
    first, *rest = coached.steps[len(grades) :]
    grades.append(grade_step(coached, first))  # which replays the hand, so it is not on the clock
    return grades + [grade_step(coached, step) for step in for_a_step(rest)]


def _basis(coached: CoachedHand) -> str:
    reads = (style.profile for style in coached.styles)
    return " ".join(map(str, [analysis.VERSION, coached.record.suggested_rake, *reads]))


def _store_grades(hand: PlayedHand, coached: CoachedHand, grades: list[GradedDecision]) -> None:
    Decision.objects.bulk_create(
        [
            Decision(hand=hand, turn=turn, coach_version=analysis.VERSION, **each._asdict())
            for turn, each in enumerate(grades)
        ],
        update_conflicts=True,  # which keeps its record as a drill
        unique_fields=["hand", "turn"],
        update_fields=[*GradedDecision._fields, "coach_version"],
    )
    sum_up(hand, coached, grades, analysis.VERSION)
    hand.save(update_fields=_GRADED)
    if hand.record is not None:
        _store_reads(hand, coached)


def _store_reads(hand: PlayedHand, coached: CoachedHand) -> None:
    styles = dict(zip(coached.record.names, coached.styles, strict=True))
    people = list(hand.appearances.all())
    for person in people:
        person.read = str(styles[person.name].profile)
    Appearance.objects.bulk_update(people, ["read"])
