"""Playing a stored session. Each function here owns its transaction."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.core import signing
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from coach.analysis import VERSION, Analysis
from coach.report.decisions import GradedDecision, grade_decision
from coach.words.wording import Wording
from core.rows import rows_where
from game.models import Decision, Mode, PlayedHand, Session, Visitor
from game.report import grading, tallies
from game.table.coaching import analysis_of, hands_seen, with_coach
from game.table.training_hand import TrainingHand
from game.table.training_table import MOST_HANDS, TrainingTable
from game.table.unknown_bots import Seen
from holdem.errors import IllegalAction
from holdem.money import Chips
from holdem.rules import FOLD, Move
from holdem.streams import LARGEST_SEED


class StaleAction(Exception):
    """The session has moved on since the page was drawn: a double click, or another tab."""


@transaction.atomic
def start(
    visitor: Visitor,
    table: TrainingTable,
    name: str,
    mode: str,
    seed: int | None = None,
    guide: str = "",
    modeled_on: Sequence[str] = (),
) -> Session:
    session = Session.objects.create(
        visitor=visitor,
        name=name,
        layout=table.to_json(),
        seed=secrets.randbelow(LARGEST_SEED) if seed is None else seed,
        mode=mode,
        guide=guide,
        modeled_on=list(modeled_on),
        advice_seen=mode == Mode.COACH,
        hand_number=1,
    )
    deal(session, 1, table.fresh_stacks)
    return session


def current_hand(session: Session) -> PlayedHand:
    (hand,) = rows_where(PlayedHand, session=session.id, number=session.hand_number)
    hand.session = session
    return hand


def act(session: Session, version: int, move: Move, prepared: str = "") -> PlayedHand:
    hand = current_hand(session)
    if version != session.version:
        raise StaleAction
    try:
        after = hand.replay(hand.moves + move.letter)
    except IllegalAction:
        _refuse_if_stale(session)  # The hand may have been read after another request's move.
        raise
    decision = _graded(hand, move, prepared)  # before the transaction, which it would hold up
    with transaction.atomic():
        _advance(session, **_result(after))
        decision.save()
        if not hand.moves:
            hand.made = [decision]
        hand.moves += move.letter
        _store(hand, after)
    return hand


def next_hand(session: Session, version: int) -> PlayedHand:
    """Deal again: in a new session at the same table, when this one is full."""
    hand = current_hand(session)
    if version != session.version:
        raise StaleAction
    if hand.net is None:
        raise IllegalAction("This hand is not over yet.")
    dealt = hand.replay()
    stacks, seen = dealt.next_stacks(session.table), dealt.next_seen(session.table)
    with transaction.atomic():
        if hand.number >= MOST_HANDS:
            _advance(session)
            same = session.visitor, session.table, session.name, session.mode
            return current_hand(start(*same, guide=session.guide, modeled_on=session.modeled_on))
        _advance(session, hand_number=hand.number + 1)
        return deal(session, hand.number + 1, stacks, seen)


def set_mode(session: Session, mode: str) -> None:
    """Advice that has been on the screen stays seen, whatever the mode becomes."""
    seen = {"advice_seen": True} if mode == Mode.COACH else {}
    Session.objects.filter(id=session.id).update(mode=mode, **seen)


def show_advice(session: Session) -> bool:
    """Note that advice was seen for the waiting decision. False if it has been made since."""
    waiting = Session.objects.filter(id=session.id, version=session.version)
    return bool(waiting.update(advice_seen=True, last_played=timezone.now()))


def set_guide(session: Session, guide: str) -> None:
    """Decisions already made keep their guide, and so does one whose advice is on another tab."""
    Session.objects.filter(id=session.id).update(guide=guide)


def analysis_at(hand: PlayedHand, turn: int) -> Analysis:
    return analysis_of(hand.replay(hand.moves[:turn]), guide=hand.session.preflop_guide)


def wording_at(hand: PlayedHand, turn: int) -> Wording:
    dealt, currency = hand.replay(), hand.session.table.currency
    names = dealt.by_seat(hand.session.names)
    return Wording(analysis_at(hand, turn), names, currency, hands_seen(dealt, names))


def prepare_grades(hand: PlayedHand, wording: Wording) -> str:
    """A grade for each move, signed, to travel with a page that shows the advice anyway.

    Whichever worker is sent the move then need not do the analysis again. Where the advice is a
    plain fold, any other move is played out only if it is made.
    """
    moves = [FOLD] if wording.analysis.is_plain_fold else wording.analysis.legal
    grades = {move.letter: grade_decision(wording, move) for move in moves}
    return _signer(hand).sign_object(grades, compress=True)


def _signer(hand: PlayedHand) -> signing.Signer:
    spot = f"{hand.session_id}.{hand.number}.{hand.moves}.{VERSION}"
    return signing.Signer(salt=f"holdem-retriever.grades.{spot}")


def _graded(hand: PlayedHand, move: Move, prepared: str) -> Decision:
    turn = len(hand.moves)
    try:
        made = GradedDecision(*_signer(hand).unsign_object(prepared)[move.letter])
    except (signing.BadSignature, KeyError):
        made = grade_decision(wording_at(hand, turn), move)
    seen = hand.session.advice_seen
    return Decision(hand=hand, turn=turn, advice_seen=seen, coach_version=VERSION, **made._asdict())


def _refuse_if_stale(session: Session) -> None:
    if not Session.objects.filter(id=session.id, version=session.version).exists():
        raise StaleAction


def _advance(session: Session, **changes: Any) -> None:
    claimed = Session.objects.filter(id=session.id, version=session.version).update(
        version=session.version + 1,
        advice_seen=session.mode == Mode.COACH,
        last_played=timezone.now(),
        **changes,
    )
    if not claimed:
        raise StaleAction
    session.version += 1


def deal(session: Session, number: int, stacks: tuple[Chips, ...], seen: Seen = ()) -> PlayedHand:
    hand = PlayedHand(session=session, number=number, stacks=stacks, seen=seen)
    dealt = hand.replay()
    _store(hand, dealt)
    if result := _result(dealt):  # everyone has folded to the big blind
        Session.objects.filter(id=session.id).update(**result)
    return hand


def _result(dealt: TrainingHand) -> dict[str, Any]:
    """The changes to the session's row, if the hand is over."""
    if not dealt.betting.is_over:
        return {}
    return {"net": F("net") + dealt.net, "hands_finished": F("hands_finished") + 1}


def _store(hand: PlayedHand, dealt: TrainingHand) -> None:
    if not dealt.betting.is_over:
        hand.save(update_fields=["moves"] if hand.id else None)
        return
    session, coached = hand.session, with_coach(dealt, hand.session.table)
    decisions = hand.made
    hand.net = dealt.net
    seen = [each.advice_seen for each in decisions]
    hand.assisted = any(seen) if seen else session.mode == Mode.COACH
    version = min((each.coach_version for each in decisions), default=VERSION)
    grading.describe(hand, coached, timezone.now())
    grading.sum_up(hand, coached, [each.graded for each in decisions], version)
    hand.save()
    tallies.tally_newest(hand)
    session.net += hand.net
