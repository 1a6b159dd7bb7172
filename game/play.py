"""Playing a stored session. Each function here owns its transaction."""

import secrets
from functools import lru_cache
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from coach import analysis as coach
from coach.grades import judge
from coach.words.verdict import explain_grade
from coach.words.voice import Voice
from game.models import Decision, Mode, PlayedHand, Session, Visitor
from game.training import MOST_HANDS, Dealt, Table
from holdem.errors import IllegalAction
from holdem.money import DOLLARS, Chips
from holdem.rules import Move
from holdem.rules.actions import parse_moves

LARGEST_SEED = 2**63 - 1


class StaleAction(Exception):
    """The session has moved on since the page was drawn: a double click, or another tab."""


@transaction.atomic
def start(visitor: Visitor, table: Table, name: str, mode: str, seed: int | None = None) -> Session:
    session = Session.objects.create(
        visitor=visitor,
        name=name,
        layout=table.to_json(),
        seed=secrets.randbelow(LARGEST_SEED) if seed is None else seed,
        mode=mode,
        advice_seen=mode == Mode.COACH,
    )
    _deal(session, 1, table.fresh_stacks)
    return session


def current_hand(session: Session) -> PlayedHand:
    return session.hands.get(number=session.hand_number)


def act(session: Session, version: int, move: Move) -> None:
    hand = current_hand(session)
    if version != session.version:
        raise StaleAction
    try:
        after = hand.replay().act(move)
    except IllegalAction:
        _refuse_if_stale(session)  # The hand may have been read after another request's move.
        raise
    decision = _graded(hand, move)  # before the transaction, which it would hold up
    with transaction.atomic():
        _advance(session)
        decision.save()
        hand.moves += move.letter
        _store(hand, after)


def next_hand(session: Session, version: int) -> Session:
    """Deal again. This returns a new session at the same table when this one is full."""
    hand = current_hand(session)
    if version != session.version:
        raise StaleAction
    if hand.net is None:
        raise IllegalAction("This hand is not over yet.")
    dealt = hand.replay()
    stacks = session.table.after_rebuys(dealt.by_chair(dealt.play.hand.outcome().stacks))
    with transaction.atomic():
        if hand.number >= MOST_HANDS:
            _advance(session)
            return start(session.visitor, session.table, session.name, session.mode)
        _advance(session, hand_number=hand.number + 1)
        _deal(session, hand.number + 1, stacks)
    return session


def set_mode(session: Session, mode: str) -> None:
    """Advice that has been on the screen stays seen, whatever the mode becomes."""
    seen = {"advice_seen": True} if mode == Mode.COACH else {}
    Session.objects.filter(id=session.id).update(mode=mode, **seen)


def voice_at(hand: PlayedHand, turn: int) -> Voice:
    """The coach's view of one of the player's decisions."""
    session = hand.session
    return _voice(session.table, session.seed, hand.number, tuple(hand.stacks), hand.moves[:turn])


@lru_cache(maxsize=16)  # the analysis that was shown is wanted again to grade the move
def _voice(table: Table, seed: int, number: int, stacks: tuple[Chips, ...], moves: str) -> Voice:
    dealt = Dealt.start(table, seed, number, stacks).after(parse_moves(moves))
    return Voice(dealt.analysis(), dealt.by_seat(table.names(seed)), DOLLARS)


def _graded(hand: PlayedHand, move: Move) -> Decision:
    voice = voice_at(hand, len(hand.moves))
    verdict = judge(voice.analysis, move)
    return Decision(
        hand=hand,
        turn=len(hand.moves),
        street=voice.analysis.view.betting.street,
        chose=move,
        advice=voice.analysis.advice,
        grade=verdict.grade,
        cost=verdict.cost.mean / hand.session.table.big_bet,
        groups_off=verdict.groups_off,
        advice_seen=hand.session.advice_seen,
        label=voice.label(move),
        explanation=explain_grade(voice, verdict),
        coach_version=coach.VERSION,
    )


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


def _deal(session: Session, number: int, stacks: tuple[Chips, ...]) -> None:
    hand = PlayedHand(session=session, number=number, stacks=stacks)
    _store(hand, hand.replay())


def _store(hand: PlayedHand, dealt: Dealt) -> None:
    if dealt.betting.is_over:  # which it can be at once, when everyone folds to the big blind
        hand.net = dealt.play.hand.outcome().net[dealt.seat]
        Session.objects.filter(id=hand.session_id).update(
            net=F("net") + hand.net, hands_finished=F("hands_finished") + 1
        )
    hand.save()
