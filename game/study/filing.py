"""Keeping each hand's summary and its block's tally in step with its grades."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from coach import analysis
from coach.report.counts import added_up, count
from coach.report.marks import Mark, cost_of, marks_of, worst_of
from coach.story import Story
from game.models import Decision, PlayedHand, Session, Tally, Visitor
from game.pacing import for_a_step
from holdem.cards import cards_text
from holdem.holdings import starting_hand

_GRADED = ["graded_by", "worst", "cost", "counts"]


def describe(hand: PlayedHand, story: Story) -> None:
    record, hole = story.record, story.record.hand.holes[story.seat]
    hand.position, hand.starting_hand = story.position, starting_hand(hole)
    hand.cards = cards_text(hole + record.hand.board)
    net = record.result_of(story.seat)
    hand.result = "" if net is None else record.currency.text(net, signed=True)


def sum_up(hand: PlayedHand, story: Story, marks: list[Mark], coach_version: int) -> None:
    hand.graded_by, hand.worst, hand.cost = coach_version, worst_of(marks), cost_of(marks)
    hand.counts = count(story, marks)


def retally(session: Session, numbers: Iterable[int]) -> None:
    """Add up afresh the blocks that hold these hands."""
    for block in {number // Tally.HANDS for number in numbers}:
        first = block * Tally.HANDS
        hands = session.hands.filter(number__range=(first, first + Tally.HANDS - 1))
        rows = list(hands.order_by("number").values_list("assisted", "counts", "position"))
        Tally.objects.filter(session=session, block=block).delete()
        for kind in (False, True):
            if ours := [
                (counts, at) for assisted, counts, at in rows if counts and assisted == kind
            ]:
                curve = [
                    number
                    for counts, position in ours
                    for number in (counts.get(f"result/{position}", (0, 0))[1], counts["hands"][5])
                ]
                total = added_up(counts for counts, _ in ours)
                session.tallies.create(block=block, assisted=kind, counts=total, curve=curve)


def waiting(visitor: Visitor) -> QuerySet[PlayedHand]:
    """Hands with no grades, or with an older coach's."""
    return PlayedHand.objects.filter(session__visitor=visitor, graded_by__lt=analysis.VERSION)


def grade_some(visitor: Visitor, hands: QuerySet[PlayedHand]) -> None:
    graded = []
    for hand in for_a_step(hands.select_related("session").order_by("id")[:200]):
        story = hand.story()
        graded.append((hand, story, marks_of(story)))
    with transaction.atomic():
        visitor.lock()
        still_waiting = set(
            hands.filter(id__in=[hand.id for hand, *_ in graded]).values_list("id", flat=True)
        )
        touched: dict[Session, list[int]] = {}
        for hand, story, marks in graded:
            # A read may have been changed meanwhile.
            if hand.id in still_waiting and (hand.record is None or hand.story() == story):
                _store_grades(hand, story, marks)
                touched.setdefault(hand.session, []).append(hand.number)
        for session, numbers in touched.items():
            Session.objects.select_for_update().filter(id=session.id).first()  # it may be in play
            retally(session, numbers)


def _store_grades(hand: PlayedHand, story: Story, marks: list[Mark]) -> None:
    Decision.objects.bulk_create(
        [
            Decision(hand=hand, turn=turn, coach_version=analysis.VERSION, **mark._asdict())
            for turn, mark in enumerate(marks)
        ],
        update_conflicts=True,  # which keeps its record as a drill
        unique_fields=["hand", "turn"],
        update_fields=[*Mark._fields, "coach_version"],
    )
    sum_up(hand, story, marks, analysis.VERSION)
    hand.save(update_fields=_GRADED)
