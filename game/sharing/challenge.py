"""Playing a friend's cards, beside the friend and the coach."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Min, QuerySet

from coach.report.decisions import cost_of, grade_hand
from core.pacing import for_a_step
from game.models import Mode, PlayedHand, Session, Visitor
from game.sharing.grades import coached_in, guide_at
from game.sharing.shared_hands import HandStart, SharedHands
from game.table.coaching import analysis_of
from game.table.play import deal
from game.table.training_hand import TrainingHand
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
    next: HandStart
    stacks: tuple[Chips, ...]  # the coach's


def contested(session: Session) -> QuerySet[PlayedHand]:
    run = SharedHands.from_json(session.challenge)
    finished = session.hands.filter(net__isnull=False).order_by("number")
    return finished.filter(number__range=(run.first, run.last))


def compare_with(session: Session, run: SharedHands) -> None:
    """Take a link to the same cards as the friend's, unless it is part of that, or their own."""
    old = SharedHands.from_json(session.challenge)
    if old.includes(run) or (is_played_alike(session, run) and not run.includes(old)):
        return
    session.challenge = run.to_json()
    with transaction.atomic():
        session.save(update_fields=["challenge"])
        session.hands.update(rivals=None)


def is_played_alike(session: Session, run: SharedHands) -> bool:
    """A link names nobody, so this is all that tells the player's own link from a friend's."""
    hands = session.hands.filter(number__range=(run.first, run.last)).order_by("number")
    return "".join(hands.values_list("moves", flat=True)) == run.moves.lower()


def is_finished(session: Session, run: SharedHands) -> bool:
    return session.hands.filter(net__isnull=False, number__gte=run.last).exists()


def compare_some(session: Session) -> None:
    """Each hand starts from the stacks that the last one left, so they are done in order."""
    run, hands = SharedHands.from_json(session.challenge), contested(session)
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


def _rivals(run: SharedHands, cursor: HandStart, stacks: tuple[int, ...]) -> Iterator[Rivals]:
    for played in run.hands(cursor):
        grades = grade_hand(coached_in(run, played))
        coach = TrainingHand.start(
            run.table, run.seed, played.dealt.number, stacks, seen=played.start.seen
        )
        while not coach.betting.is_over:
            coach = coach.act(analysis_of(coach, guide=guide_at(run, played.start.offset)).advice)
        stacks = coach.next_stacks(run.table)
        errors = sum(bool(each.leak) for each in grades)
        friend = Rival(played.dealt.net, played.dealt.line, cost_of(grades), errors)
        yield Rivals(friend, Rival(coach.net, coach.line), played.next, stacks)


def challenge_begun(visitor: Visitor, run: SharedHands) -> Session | None:
    """The try at a link in which they have been dealt this one's first hand, or are to be."""
    for session in _with_cards_of(visitor, run):
        if not session.challenge:
            continue
        first = session.hands.aggregate(first=Min("number"))["first"]
        if (
            first
            <= run.first
            <= max(session.hand_number, SharedHands.from_json(session.challenge).last)
        ):
            return session
    return None


def earlier_try(visitor: Visitor, run: SharedHands, begun: Session | None) -> Session | None:
    """Any session that holds a hand which playing this link would deal again, such as their own."""
    hands = {"number__range": (begun.hand_number + 1 if begun else run.first, run.last)}
    return next((s for s in _with_cards_of(visitor, run) if s.hands.filter(**hands).exists()), None)


def _with_cards_of(visitor: Visitor, run: SharedHands) -> list[Session]:
    same_seed = visitor.sessions.at_tables().filter(seed=run.seed)
    return [session for session in same_seed if session.table == run.table]


def start_challenge(visitor: Visitor, run: SharedHands) -> Session:
    """The same cards as in a friend's link. A try that is begun goes on from where it is."""
    with transaction.atomic():
        visitor.lock()
        if not (session := challenge_begun(visitor, run)):
            return _new_challenge(visitor, run)
    compare_with(session, run)  # It may replay many hands, which would hold up the transaction.
    return session


def _new_challenge(visitor: Visitor, run: SharedHands) -> Session:
    session = visitor.sessions.create(
        name="A friend's cards",
        layout=run.table.to_json(),
        seed=run.seed,
        mode=Mode.REVIEW,
        guide=guide_at(run, 0),
        challenge=run.to_json(),
        hand_number=run.first,
    )
    deal(session, run.first, run.stacks, run.seen)
    return session
