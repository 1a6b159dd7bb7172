"""Grading stored hands, and keeping each one's summary in step with its grades."""

import logging
from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from typing import TypeAlias

from django.db import Error, transaction
from django.db.models import QuerySet

from bots.profile import Profile
from coach import analysis
from coach.coached_hand import CoachedHand
from coach.grades import Grade
from coach.plain_moves import MOST_IN_FULL
from coach.report.counts import count, count_luck, count_opponents
from coach.report.decisions import GradedDecision, cost_of, grade_in_bulk, grade_step, worst_of
from core.pacing import for_a_step
from core.rows import save_columns
from game.models import LONGEST_LINE, Appearance, Decision, PlayedHand, Session, Visitor
from game.report.luck import opposition_at
from game.report.models import GradesSoFar
from game.report.tallies import report_of, retally
from holdem.cards import cards_text
from holdem.deeds import deeds_of, line_of, saw_the_flop
from holdem.errors import NewerVersion
from holdem.histories.times import moment_of
from holdem.holdings import holding_of, starting_hand
from holdem.rules.pots import unmatched

_log = logging.getLogger(__name__)
MOST_AT_ONCE = 30  # decisions of one hand. Only a raising war has more.
_MOST_A_STEP = 250  # hands
_FIRST_WITH_GAINS = 3  # of the coach's versions
DESCRIBED = ["played", "line", "holding", "pot_size", "flop_players", "deeds"]
_GRADED = ["graded_by", "worst", "cost", "counts", "graded_as"]


def describe(hand: PlayedHand, coached: CoachedHand, when: datetime) -> None:
    """`when` is for a hand whose record gives no time."""
    record, seat, betting = coached.record, coached.seat, coached.record.hand.betting
    hole, net = record.hand.holes[seat], record.result_of(seat)
    hand.position, hand.starting_hand = coached.position, starting_hand(hole)
    hand.cards, hand.holding = cards_text(hole + record.hand.board), holding_of(hole)
    hand.result = "" if net is None else record.currency.text(net, signed=True)
    hand.played = (record.played and moment_of(record.played)) or when
    line = line_of(betting, seat)
    hand.line = line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE - 1]}…"
    uncalled = sum(unmatched(betting.paid)) if betting.is_over else 0
    hand.pot_size = (betting.pot - uncalled) / betting.setup.big_bet
    hand.flop_players, hand.deeds = len(saw_the_flop(betting)), int(deeds_of(record, seat))


def grade_bits(graded: Iterable[tuple[int, str]]) -> int:
    """One bit for each pair of a street and a grade. These are stored."""
    return sum({1 << 5 * street + [*Grade].index(Grade(grade)) for street, grade in graded})


def sum_up(
    hand: PlayedHand, coached: CoachedHand, grades: list[GradedDecision], coach_version: int
) -> None:
    hand.graded_by, hand.worst, hand.cost = coach_version, worst_of(grades), cost_of(grades)
    hand.graded_as = grade_bits((each.street, each.grade) for each in grades)
    hand.counts = count(coached, grades)
    if coach_version >= _FIRST_WITH_GAINS:
        hand.counts |= count_luck(coached, grades, opposition_at(hand.session))
    if hand.record is None:
        hand.counts |= count_opponents(coached)


def waiting(visitor: Visitor) -> QuerySet[PlayedHand]:
    """Hands with no grades, or with an older coach's."""
    sessions = visitor.sessions.values("id")
    return PlayedHand.objects.filter(session__in=sessions, graded_by__lt=analysis.VERSION)


def grade_some(visitor: Visitor, hands: QuerySet[PlayedHand]) -> int:
    """The newest first, and how many were done. One that takes several steps waits until last."""
    newest = hands.order_by("-played", "-number").values_list("id", flat=True)
    long = GradesSoFar.objects.values("hand")
    ids = list(newest.exclude(id__in=long)[:_MOST_A_STEP] or newest[:1])
    queue = PlayedHand.objects.prefetch_related("session", "appearances").in_bulk(ids)
    names = {person.name for hand in queue.values() for person in hand.appearances.all()}
    reads, graded, failed = visitor.reads_of(names), [], []
    for hand in for_a_step(queue[each] for each in ids if each in queue):
        try:
            coached = hand.coached(reads)
            graded.append((hand, coached, _grades_after_a_step(hand, coached)))
        except (Error, NewerVersion):
            raise
        except Exception:  # It must not hold up the hands behind it. The next coach tries again.
            _log.exception("Hand %s could not be graded.", hand.id)
            failed.append(hand.id)
    with transaction.atomic():
        visitor.lock()
        PlayedHand.objects.filter(id__in=failed).update(graded_by=analysis.VERSION)
        done = _store(_still_as_graded(graded, visitor, reads))
        GradesSoFar.objects.filter(hand__in=failed).delete()
    if done and not hands.exists():
        report_of(visitor.sessions.all())  # which keeps its sums, so that it opens at once
    return done + len(failed)


_Graded: TypeAlias = tuple[PlayedHand, CoachedHand, list[GradedDecision]]


def _still_as_graded(
    graded: list[_Graded], visitor: Visitor, reads: dict[str, Profile]
) -> list[_Graded]:
    """A hand may have been graded or deleted meanwhile, or had its rake or a read changed."""
    rows = PlayedHand.objects.filter(id__in=[hand.id for hand, *_ in graded])
    rakes = dict(rows.filter(graded_by__lt=analysis.VERSION).values_list("id", "rake"))
    changed = {name for name, read in visitor.reads_of(reads).items() if read != reads[name]}
    return [
        (hand, coached, grades)
        for hand, coached, grades in graded
        if rakes.get(hand.id) == hand.rake
        and changed.isdisjoint(person.name for person in hand.appearances.all())
    ]


def _grades_after_a_step(hand: PlayedHand, coached: CoachedHand) -> list[GradedDecision]:
    session = hand.session
    is_many = session.is_imported and not session.is_live and session.hands_finished > MOST_IN_FULL
    if len(coached.steps) <= MOST_AT_ONCE:
        return [(grade_in_bulk if is_many else grade_step)(coached, step) for step in coached.steps]
    so_far = GradesSoFar.objects.filter(hand=hand, basis=_basis(coached)).first()
    grades = [GradedDecision(*each) for each in so_far.grades] if so_far else []
    first, *rest = coached.steps[len(grades) :]
    grades.append(grade_step(coached, first))  # which replays the hand, so it is not on the clock
    return grades + [grade_step(coached, step) for step in for_a_step(rest)]


def _basis(coached: CoachedHand) -> str:
    reads = (style.profile for style in coached.styles)
    return " ".join(map(str, [analysis.VERSION, coached.record.suggested_rake, *reads]))


def _store(graded: list[_Graded]) -> int:
    """Returns how many are now whole."""
    GradesSoFar.objects.filter(hand__in=[hand for hand, *_ in graded]).delete()
    whole, decisions, people = list[PlayedHand](), list[Decision](), list[Appearance]()
    touched: defaultdict[Session, list[int]] = defaultdict(list)
    for hand, coached, grades in graded:
        if len(grades) < len(coached.steps):
            GradesSoFar.objects.create(hand=hand, basis=_basis(coached), grades=grades)
            continue
        sum_up(hand, coached, grades, analysis.VERSION)
        whole.append(hand)
        touched[hand.session].append(hand.number)
        decisions += (
            Decision(hand=hand, turn=turn, coach_version=analysis.VERSION, **each._asdict())
            for turn, each in enumerate(grades)
        )
        styles = dict(zip(coached.record.names, coached.styles, strict=True))
        for person in hand.appearances.all():
            person.read = str(styles[person.name].profile)
            people.append(person)
    Decision.objects.bulk_create(
        decisions,
        update_conflicts=True,  # which keeps its record as a drill
        unique_fields=["hand", "turn"],
        update_fields=[*GradedDecision._fields, "coach_version"],
    )
    save_columns(whole, _GRADED)
    save_columns(people, ["read"])
    for session, numbers in touched.items():
        Session.objects.select_for_update().filter(id=session.id).first()  # it may be in play
        retally(session, numbers)
    return len(whole)
