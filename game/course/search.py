"""The spot generator. It deals hands with the sound player in the pupil's seat until one fits.

Some spots were found ahead of time. docs/development.md says how to find them again.
"""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from msgspec import Struct, json

from coach.analysis import VERSION
from coach.playout.sound_play import IN_THE_MIX, RARE, sound_style
from coach.what_if import SOUND
from coach.words.wording import Wording
from game.course.progress import answer_to, is_among
from game.course.spots import LAST_HAND, MOST_MOVES, PracticeSpot, wording_of
from game.course.themes import Case, MoveCase, Theme
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.holdings import holding_of
from holdem.rules import FOLD, RAISE

_SOUND = 0.25  # the least chance of each earlier move, or the pupil would be shown a freak play

SHIPPED = Path(__file__).with_name("shipped.json")


class SearchLimit(NamedTuple):
    """Where a search gives up. It stops by counts, so every machine finds the same spot."""

    hands: int
    decisions: int  # that the coach is asked about


class FoundSpot(NamedTuple):
    hand: int
    moves: str
    quiz: str
    answer: str


class SpotSeries(NamedTuple):
    """An endless run of hands, which holds a theme's spots here and there."""

    theme: Theme
    table: TrainingTable
    seed: int

    @property
    def key(self) -> str:
        return f"{self.theme.name}/{self.table.digest}/{self.seed}"

    def spot(self, found: FoundSpot) -> PracticeSpot:
        return PracticeSpot(self.table, self.seed, found.hand, found.moves, found.quiz)


class SearchResult(NamedTuple):
    found: FoundSpot | None
    last_hand: int


@cached(LRUCache(256), condition=Condition())  # a page may ask for a spot that is being found ahead
def search(
    series: SpotSeries,
    after: int,
    cases: tuple[Case, ...],
    barred: frozenset[str],
    effort: SearchLimit,
) -> SearchResult:
    """The first spot after this hand that is one of these cases, and whose answer is not barred."""
    asked, hand = 0, after
    for hand in range(after + 1, min(after + effort.hands, LAST_HAND) + 1):
        for moves, wording in decisions(series, hand):
            likely = [case for case in cases if _is_likely(case, wording)]
            asked += bool(likely)
            for case in likely:
                if (answer := _fair_answer(case, wording)) and not is_among(answer, barred):
                    quiz = "" if isinstance(case, MoveCase) else case.name
                    return SearchResult(FoundSpot(hand, moves, quiz, answer), hand)
        if asked >= effort.decisions:
            break
    return SearchResult(None, hand)


def decisions(series: SpotSeries, hand: int) -> Iterator[tuple[str, Wording]]:
    """Those of one hand that are in the theme's situation, each with the moves that led to it."""
    theme, table, seed = series
    dealt, moves = TrainingHand.start(table, seed, hand, table.fresh_stacks, sound_style()), ""
    while not dealt.betting.is_over and len(moves) < MOST_MOVES // 2:
        if dealt.betting.street > theme.streets[-1]:
            return
        if dealt.betting.street in theme.streets:
            wording = wording_of(dealt, table)
            if theme.could_fit(wording.analysis):
                yield moves, wording
        move = dealt.bot_acts(dealt.state).hand.betting.log[-1].move
        if move is FOLD or dealt.state.policy()[move, holding_of(dealt.view.hole)] < _SOUND:
            return
        dealt, moves = dealt.act(move), moves + move.letter


def _is_likely(case: Case, wording: Wording) -> bool:
    """A move that is sound too is never wrong, and a raise that is never sound is no lesson.

    This also saves most analyses.
    """
    analysis = wording.analysis
    if not case.when(analysis):
        return False
    if not isinstance(case, MoveCase):
        return True
    chances = analysis.sound.copy()
    own = chances.pop(case.move, 0)
    if case.unlike:
        is_a_trick = case.move is RAISE and own < RARE
        return not is_a_trick and not (case.unlike == SOUND and analysis.usual is case.move)
    return bool(chances) and max(chances.values()) < IN_THE_MIX


def _fair_answer(case: Case, wording: Wording) -> str:
    if isinstance(case, MoveCase):
        is_fair = case.fits(wording) and case.is_fair(wording.analysis)
        return answer_to(wording.analysis) if is_fair else ""
    question = case.question(wording)
    return answer_to(question) if question else ""


class _Shipped(Struct):
    coach: int
    series: dict[str, list[FoundSpot]]


@cache
def _loaded() -> _Shipped:
    return json.decode(SHIPPED.read_bytes(), type=_Shipped)


def shipped(series: SpotSeries) -> list[FoundSpot]:
    """In the order of their hands. Another coach's answers are not trusted."""
    return _loaded().series.get(series.key, []) if _loaded().coach == VERSION else []
