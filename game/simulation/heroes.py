"""Who can play the first seat of a simulation."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from bots.brains.brain import Brain
from bots.style import HUMAN, Style, parse_style
from coach.analysis import best_of
from coach.chart import Guide
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from holdem.errors import BadSetup
from holdem.rules import CALL, NO_RAKE


@dataclass(frozen=True)
class Hero:
    name: str
    take_turn: Callable[[TrainingHand, int], TrainingHand]  # given the coach's number of deals
    style: Style = HUMAN

    @property
    def is_bot(self) -> bool:
        return self.take_turn is _play_as_bot

    def with_brain(self, brain: Brain) -> Self:
        return replace(self, style=self.style.with_brain(brain))

    def with_guide(self, guide: Guide | None) -> Self:
        """Only the coaches have a choice of guide."""
        for coach in (_follow_the_coach, _ignore_the_rake):
            if self.take_turn is coach:
                return replace(self, take_turn=partial(coach, guide=guide))
        return self


def _follow_the_coach(dealt: TrainingHand, deals: int, guide: Guide | None = None) -> TrainingHand:
    return dealt.act(analysis_of(dealt, deals, guide).advice)


def _ignore_the_rake(dealt: TrainingHand, deals: int, guide: Guide | None = None) -> TrainingHand:
    """It keeps the table's guide, so that the rake is the only difference."""
    analysis = analysis_of(dealt, deals, guide)
    view = analysis.view._replace(betting=dealt.betting.with_rake(NO_RAKE))
    return dealt.act(analysis.of(view, analysis.reads).advice)


def _follow_the_textbook(dealt: TrainingHand, deals: int) -> TrainingHand:
    analysis = analysis_of(dealt, deals)
    spot = analysis.chart
    return dealt.act(spot.advice if spot else best_of(analysis.textbook_values))


def _call(dealt: TrainingHand, deals: int) -> TrainingHand:
    return dealt.act(CALL)


def _play_as_bot(dealt: TrainingHand, deals: int) -> TrainingHand:
    return dealt.act_as_bot()


_SCRIPTED: dict[str, Callable[[TrainingHand, int], TrainingHand]] = {
    "coach": _follow_the_coach,
    "rake-blind": _ignore_the_rake,
    "textbook": _follow_the_textbook,
    "always-call": _call,
}


def parse_hero(text: str) -> Hero:
    name = text.strip().lower()
    if name in _SCRIPTED:
        return Hero(name, _SCRIPTED[name])
    try:
        style = parse_style(text)
    except BadSetup as error:
        if "/" in text:
            raise
        raise BadSetup(f"{error} A hero may also be {', '.join(_SCRIPTED)}.") from None
    return Hero(style.label, _play_as_bot, style)
