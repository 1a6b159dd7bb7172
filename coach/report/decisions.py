"""What is kept of a graded decision."""

from dataclasses import replace
from typing import NamedTuple

from coach.chart import Guide
from coach.coached_hand import CoachedHand
from coach.grades import Grade, judge
from coach.leak_names import OFF_THE_CHART
from coach.leaks import leak_of
from coach.luck import gain_of
from coach.missed_adjustments import adjustment_of
from coach.plain_moves import BulkAnalysis, for_grading_in_bulk
from coach.words.advice import explain_grade
from coach.words.wording import Wording
from holdem.rules import FOLD, RAISE, Move


class GradedDecision(NamedTuple):
    street: int
    chose: int
    advice: int
    grade: str
    cost: float  # in big bets
    groups_off: int | None  # None after the flop
    leak: str  # empty unless it was an error
    label: str  # as on the button
    explanation: str
    guide: str  # empty in the first coach's grades, which went by the chart
    # The first two coaches' grades have none of the rest.
    missed: float = 0  # what an adjustment would have won, in big bets
    adjustment: str = ""  # its kind, if it is worth naming
    sound_folds: float | None = None  # the sound player's chances
    sound_raises: float | None = None
    gain: float | None = None  # on sound play, in big bets, for luck-adjusted results
    gain_error: float = 0

    def sound_chance(self, *moves: int) -> float:
        """That the sound player makes one of these moves. It is 0 in an older coach's grade."""
        if self.sound_folds is None or self.sound_raises is None:
            return 0
        calls = max(1 - self.sound_folds - self.sound_raises, 0)
        return sum((self.sound_folds, calls, self.sound_raises)[move] for move in moves)

    @property
    def is_chart_error(self) -> bool:
        return bool(self.leak) and not self.street and self.guide != Guide.VALUES

    @property
    def is_costly(self) -> bool:
        """Whether it is an error by the values. The first coach had none before the flop."""
        return self.leak not in ("", OFF_THE_CHART) and bool(self.street or self.guide)


def grade_decision(
    wording: Wording, move: Move, bulk: BulkAnalysis | None = None
) -> GradedDecision:
    """A grade that is made in bulk has no explanation."""
    analysis, verdict = wording.analysis, judge(wording.analysis, move)
    gain = bulk.gain(move) if bulk else gain_of(analysis, move)
    betting = analysis.view.betting
    return GradedDecision(
        int(betting.street),
        int(move),
        int(analysis.advice),
        verdict.grade.value,
        round(verdict.cost.mean / betting.setup.big_bet, 4),
        verdict.groups_off,
        leak_of(wording, verdict),
        wording.label(move),
        "" if bulk else explain_grade(wording, verdict),
        analysis.guide.value,
        round(verdict.missed.mean / betting.setup.big_bet, 4),
        adjustment_of(wording, verdict),
        *(round(analysis.sound.get(each, 0), 3) for each in (FOLD, RAISE)),
        *(round(each, 4) for each in gain),
    )


def grade_hand(coached: CoachedHand) -> list[GradedDecision]:
    return [grade_step(coached, step) for step in coached.steps]


def grade_step(coached: CoachedHand, step: int) -> GradedDecision:
    return grade_decision(Wording.at(coached, step), coached.record.hand.betting.log[step].move)


def grade_in_bulk(coached: CoachedHand, step: int) -> GradedDecision:
    wording, move = Wording.at(coached, step), coached.record.hand.betting.log[step].move
    bulk = for_grading_in_bulk(wording.analysis, move)
    return grade_decision(replace(wording, analysis=bulk.analysis), move, bulk)


def cost_of(grades: list[GradedDecision]) -> float:
    """Of the errors by the values alone: any other move's cost is noise, or a trifle."""
    return sum(each.cost for each in grades if each.is_costly)


def worst_of(grades: list[GradedDecision]) -> str:
    return max((each.grade for each in grades), key=[*map(str, Grade)].index, default="")
