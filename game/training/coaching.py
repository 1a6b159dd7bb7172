"""The coach's view of a training hand. Dealing knows nothing of it."""

from bisect import bisect_right
from dataclasses import replace

from bots.play import Play
from coach.analysis import DEALS, Analysis
from coach.grading.hands import CoachedHand
from coach.preflop.guides import Guide, default_guide
from game.training import Dealt, TrainingTable
from game.training.run import Replayed, Run


def analysis_of(dealt: Dealt, deals: int = DEALS, guide: Guide | None = None) -> Analysis:
    # The reads that the hand was dealt with hold the true sliders of unknown bots.
    play = Play.rebuild(dealt.play.hand, dealt.styles)[-1] if dealt.seen else dealt.play
    return Analysis(dealt.view, play.reads, (dealt.seed, dealt.number), deals, guide)


def hands_seen(dealt: Dealt, names: tuple[str, ...]) -> dict[str, int]:
    return {names[seat]: each.hands for seat, each in dealt.observed.items()}


def with_coach(
    dealt: Dealt, table: TrainingTable, names: tuple[str, ...] = (), guides: tuple[Guide, ...] = ()
) -> CoachedHand:
    """`names` is by chair, and by default those that the seed gives."""
    record, key = dealt.record(table), (dealt.seed, dealt.number)
    record = replace(record, names=dealt.by_seat(names)) if names else record
    seen = hands_seen(dealt, record.names)
    return CoachedHand(record, dealt.seat, dealt.styles, key, guides, seen)


def usual_guide(table: TrainingTable) -> Guide:
    return default_guide(table.size, table.rake)


def guide_at(run: Run, offset: int) -> Guide:
    """For the decision at this place in a link's moves."""
    usual = usual_guide(run.table)
    other = next(guide for guide in Guide if guide is not usual)
    return other if bisect_right(run.switches, offset) % 2 else usual


def guides_in(run: Run, played: Replayed) -> tuple[Guide, ...]:
    return tuple(guide_at(run, offset) for offset in range(played.start.offset, played.next.offset))


def coached_in(run: Run, played: Replayed, player: str = "You") -> CoachedHand:
    names = run.table.names(run.seed, player)
    return with_coach(played.dealt, run.table, names, guides_in(run, played))
