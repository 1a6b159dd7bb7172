"""The coach's view of a training hand. Dealing knows nothing of it."""

from bots.style import HUMAN
from coach.analysis import DEALS, Analysis
from coach.grading.hands import CoachedHand
from game.training import Dealt, TrainingTable


def analysis_of(dealt: Dealt, deals: int = DEALS) -> Analysis:
    return Analysis(dealt.view, dealt.play.reads, (dealt.seed, dealt.number), deals)


def with_coach(dealt: Dealt, table: TrainingTable, player: str = "You") -> CoachedHand:
    styles = dealt.by_seat((HUMAN, *table.bots))
    return CoachedHand(dealt.record(table, player), dealt.seat, styles, (dealt.seed, dealt.number))
