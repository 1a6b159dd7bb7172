"""The coach's view of a training hand. Dealing knows nothing of it."""

from dataclasses import replace

from bots.reads import HandWithReads
from coach.analysis import DEALS, Analysis
from coach.chart import Guide, chart_applies, default_guide
from coach.coached_hand import CoachedHand
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable


def analysis_of(dealt: TrainingHand, deals: int = DEALS, guide: Guide | None = None) -> Analysis:
    # The reads that the hand was dealt with hold the true sliders of unknown bots.
    state = HandWithReads.rebuild(dealt.state.hand, dealt.styles)[-1] if dealt.seen else dealt.state
    return Analysis(dealt.view, state.reads, deals, guide)


def hands_seen(dealt: TrainingHand, names: tuple[str, ...]) -> dict[str, int]:
    return {names[seat]: each.hands for seat, each in dealt.observed.items()}


def with_coach(
    dealt: TrainingHand,
    table: TrainingTable,
    names: tuple[str, ...] = (),
    guides: tuple[Guide, ...] = (),
) -> CoachedHand:
    """`names` is by chair, and by default those that the seed gives."""
    record = dealt.record(table)
    record = replace(record, names=dealt.by_seat(names)) if names else record
    seen = hands_seen(dealt, record.names)
    return CoachedHand(record, dealt.seat, dealt.styles, guides, seen)


def usual_guide(table: TrainingTable) -> Guide:
    return default_guide(table.size, table.rake)


def guides_at(table: TrainingTable) -> list[Guide]:
    """Those that a player may choose from."""
    return list(Guide) if chart_applies(table.size, table.rake) else [Guide.VALUES]


def guide_at_table(table: TrainingTable, chosen: str) -> Guide:
    """The one that was chosen, if it applies there, and otherwise the table's own."""
    return Guide(chosen) if chosen in guides_at(table) else usual_guide(table)
