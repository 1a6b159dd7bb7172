"""Playing a friend's cards, beside the friend and the coach."""

from collections.abc import Iterator

from django.db import transaction
from django.db.models import Min, QuerySet

from coach.luck import gain_of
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
    gain: float = 0  # on sound play, in big bets


class Rivals(Schema):
    """How the friend and the coach played one hand, and where each starts the next."""

    VERSION = 3
    friend: Rival
    coach: Rival
    next: HandStart
    stacks: tuple[Chips, ...]  # the coach's


def contested(session: Session) -> QuerySet[PlayedHand]:
    shared = SharedHands.from_json(session.challenge)
    finished = session.hands.filter(net__isnull=False).order_by("number")
    return finished.filter(number__range=(shared.first, shared.last))


def compare_with(session: Session, shared: SharedHands) -> None:
    """Take a link to the same cards as the friend's, unless it is part of that, or their own."""
    old = SharedHands.from_json(session.challenge)
    if old.includes(shared) or (is_played_alike(session, shared) and not shared.includes(old)):
        return
    session.challenge = shared.to_json()
    with transaction.atomic():
        session.save(update_fields=["challenge"])
        session.hands.update(rivals=None)


def is_played_alike(session: Session, shared: SharedHands) -> bool:
    """A link names nobody, so this is all that tells the player's own link from a friend's."""
    hands = session.hands.filter(number__range=(shared.first, shared.last)).order_by("number")
    return "".join(hands.values_list("moves", flat=True)) == shared.moves.lower()


def is_finished(session: Session, shared: SharedHands) -> bool:
    return session.hands.filter(net__isnull=False, number__gte=shared.last).exists()


def compare_some(session: Session) -> None:
    """Each hand starts from the stacks that the last one left, so they are done in order."""
    shared, hands = SharedHands.from_json(session.challenge), contested(session)
    cursor, stacks = shared.start, shared.stacks
    if before := hands.filter(rivals__isnull=False).last():
        done = Rivals.load(before.rivals)
        cursor, stacks = done.next, done.stacks
    elif (first := hands.first()) and first.number > shared.first:  # it parted from another copy
        cursor = shared.start_of(first.number)
        stacks = cursor.stacks
    due = hands.filter(number__gte=cursor.number).values_list("id", flat=True)[:200]
    for hand_id, rivals in for_a_step(zip(due, _rivals(shared, cursor, stacks), strict=False)):
        PlayedHand.objects.filter(id=hand_id).update(rivals=rivals.dump())


def _rivals(shared: SharedHands, cursor: HandStart, stacks: tuple[int, ...]) -> Iterator[Rivals]:
    for replayed in shared.hands(cursor):
        grades = grade_hand(coached_in(shared, replayed))
        coach = TrainingHand.start(
            shared.table, shared.seed, replayed.dealt.number, stacks, seen=replayed.start.seen
        )
        gain = 0.0
        while not coach.betting.is_over:
            analysis = analysis_of(coach, guide=guide_at(shared, replayed.start.offset))
            gain += gain_of(analysis, analysis.advice).mean
            coach = coach.act(analysis.advice)
        stacks = coach.next_stacks(shared.table)
        errors = sum(bool(each.leak) for each in grades)
        theirs = round(sum(each.gain or 0 for each in grades), 4)
        friend = Rival(replayed.dealt.net, replayed.dealt.line, cost_of(grades), errors, theirs)
        yield Rivals(
            friend, Rival(coach.net, coach.line, gain=round(gain, 4)), replayed.next, stacks
        )


def challenge_begun(visitor: Visitor, shared: SharedHands) -> Session | None:
    """The try at a link in which they have been dealt this one's first hand, or are to be."""
    for session in _with_cards_of(visitor, shared):
        if not session.challenge:
            continue
        first = session.hands.aggregate(first=Min("number"))["first"]
        if (
            first
            <= shared.first
            <= max(session.hand_number, SharedHands.from_json(session.challenge).last)
        ):
            return session
    return None


def earlier_try(visitor: Visitor, shared: SharedHands, begun: Session | None) -> Session | None:
    """Any session that holds a hand which playing this link would deal again, such as their own."""
    hands = {"number__range": (begun.hand_number + 1 if begun else shared.first, shared.last)}
    return next(
        (s for s in _with_cards_of(visitor, shared) if s.hands.filter(**hands).exists()), None
    )


def _with_cards_of(visitor: Visitor, shared: SharedHands) -> list[Session]:
    same_seed = visitor.sessions.at_tables().filter(seed=shared.seed)
    return [session for session in same_seed if session.table == shared.table]


def start_challenge(visitor: Visitor, shared: SharedHands) -> Session:
    """The same cards as in a friend's link. A try that is begun goes on from where it is."""
    with transaction.atomic():
        visitor.lock()
        if not (session := challenge_begun(visitor, shared)):
            return _new_challenge(visitor, shared)
    compare_with(session, shared)  # It may replay many hands, which would hold up the transaction.
    return session


def _new_challenge(visitor: Visitor, shared: SharedHands) -> Session:
    session = visitor.sessions.create(
        name="A friend's cards",
        layout=shared.table.to_json(),
        seed=shared.seed,
        mode=Mode.REVIEW,
        guide=guide_at(shared, 0),
        challenge=shared.to_json(),
        hand_number=shared.first,
    )
    deal(session, shared.first, shared.stacks, shared.seen)
    return session
