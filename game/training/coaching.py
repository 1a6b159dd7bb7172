"""The coach's view of a training hand. Dealing knows nothing of it."""

from bots.style import HUMAN
from coach.analysis import DEALS, Analysis
from coach.grading.hands import CoachedHand
from coach.preflop.guides import Guide
from game.training import Dealt, TrainingTable


def analysis_of(dealt: Dealt, deals: int = DEALS, guide: Guide | None = None) -> Analysis:
    return Analysis(dealt.view, dealt.play.reads, (dealt.seed, dealt.number), deals, guide)


def with_coach(
    dealt: Dealt, table: TrainingTable, player: str = "You", guides: tuple[Guide, ...] = ()
) -> CoachedHand:
    record, styles = dealt.record(table, player), dealt.by_seat((HUMAN, *table.bots))
    return CoachedHand(record, dealt.seat, styles, (dealt.seed, dealt.number), guides)
