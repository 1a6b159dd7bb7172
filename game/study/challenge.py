"""Playing a friend's cards, beside the friend and the coach."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import QuerySet

from coach.report.decisions import cost_of, grade_hand
from game.models import PlayedHand, Session
from game.pacing import for_a_step
from game.training import Dealt
from game.training.coaching import analysis_of, coached_in, guide_at
from game.training.run import Cursor, Run
from holdem.money import Chips
from holdem.stored import Schema, Strict


class Rival(Strict):
    net: Chips
    line: str
    cost: float = 0
    errors: int = 0


class Rivals(Schema):
    """How the friend and the coach played one hand, and where each starts the next."""

    VERSION = 2
    friend: Rival
    coach: Rival
    next: Cursor
    stacks: tuple[Chips, ...]  # the coach's


def contested(session: Session) -> QuerySet[PlayedHand]:
    run = Run.from_json(session.challenge)
    finished = session.hands.filter(net__isnull=False).order_by("number")
    return finished.filter(number__range=(run.first, run.last))


def compare_with(session: Session, run: Run) -> None:
    """Take a link to the same cards as the friend's, unless it is part of that, or their own."""
    old = Run.from_json(session.challenge)
    if old.includes(run) or (is_played_alike(session, run) and not run.includes(old)):
        return
    session.challenge = run.to_json()
    with transaction.atomic():
        session.save(update_fields=["challenge"])
        session.hands.update(rivals=None)


def is_played_alike(session: Session, run: Run) -> bool:
    """A link names nobody, so this is all that tells the player's own link from a friend's."""
    hands = session.hands.filter(number__range=(run.first, run.last)).order_by("number")
    return "".join(hands.values_list("moves", flat=True)) == run.moves.lower()


def is_finished(session: Session, run: Run) -> bool:
    return session.hands.filter(net__isnull=False, number__gte=run.last).exists()


def compare_some(session: Session) -> None:
    """Each hand starts from the stacks that the last one left, so they are done in order."""
    run, hands = Run.from_json(session.challenge), contested(session)
    cursor, stacks = run.start, run.stacks
    if before := hands.filter(rivals__isnull=False).last():
        done = Rivals.load(before.rivals)
        cursor, stacks = done.next, done.stacks
    elif (first := hands.first()) and first.number > run.first:  # it parted from another copy
        cursor = run.start_of(first.number)
        stacks = cursor.stacks
    due = hands.filter(number__gte=cursor.number).values_list("id", flat=True)[:200]
    for hand_id, rivals in for_a_step(zip(due, _rivals(run, cursor, stacks), strict=False)):
        PlayedHand.objects.filter(id=hand_id).update(rivals=rivals.dump())


def _rivals(run: Run, cursor: Cursor, stacks: tuple[int, ...]) -> Iterator[Rivals]:
    for played in run.hands(cursor):
        grades = grade_hand(coached_in(run, played))
        coach = Dealt.start(
            run.table, run.seed, played.dealt.number, stacks, seen=played.start.seen
        )
        while not coach.betting.is_over:
            coach = coach.act(analysis_of(coach, guide=guide_at(run, played.start.offset)).advice)
        stacks = coach.next_stacks(run.table)
        errors = sum(bool(each.leak) for each in grades)
        friend = Rival(played.dealt.net, played.dealt.line, cost_of(grades), errors)
        yield Rivals(friend, Rival(coach.net, coach.line), played.next, stacks)
