"""The one function that plays a run of hands, wherever it is run."""

from dataclasses import dataclass, field

from bots.style import Style
from coach.statistics import ActionCounts, Winnings, count_hand
from game.simulation.audit import Audit
from game.simulation.heroes import Hero
from game.training import Dealt, TrainingTable
from holdem import histories

DEALS = 2_000
HERO_NAME = "Hero"


@dataclass(frozen=True)
class Plan:
    table: TrainingTable
    hero: Hero
    hands: int
    seed: int = 0
    versus: Hero | None = None
    deals: int = DEALS
    audit: bool = False
    export: str | None = None  # a format of hand history
    believed: tuple[Style, ...] | None = None  # to show the audit failing: see `Audit.add_hand`


@dataclass
class Totals:
    """The lists are by chair."""

    winnings: list[Winnings]
    counts: list[ActionCounts]
    rival: Winnings = field(default_factory=Winnings)
    lead: Winnings = field(default_factory=Winnings)  # the hero's result less the rival's
    audit: Audit = field(default_factory=Audit)

    @classmethod
    def empty(cls, chairs: int) -> "Totals":
        return cls([Winnings() for _ in range(chairs)], [ActionCounts() for _ in range(chairs)])

    def add(self, other: "Totals") -> None:
        for chair, winnings in enumerate(self.winnings):
            winnings.add(other.winnings[chair])
            self.counts[chair].add(other.counts[chair])
        self.rival.add(other.rival)
        self.lead.add(other.lead)
        self.audit.add(other.audit)


def play_batch(plan: Plan, indexes: range) -> tuple[Totals, str]:
    """The totals, and the hands as text if the plan asks. Stacks start afresh in every hand."""
    totals, exported = Totals.empty(plan.table.size), []
    for index in indexes:
        *turns, dealt = _play(plan, plan.hero, index + 1)
        net = dealt.play.hand.outcome().net
        for chair, chips in zip(dealt.chairs, net, strict=True):
            totals.winnings[chair].record(chips)
        count_hand(dealt.betting, [totals.counts[chair] for chair in dealt.chairs])
        if plan.versus:
            rival = _play(plan, plan.versus, index + 1)[-1].play.hand.outcome().net[dealt.seat]
            totals.rival.record(rival)
            totals.lead.record(net[dealt.seat] - rival)
        if plan.audit:
            totals.audit.add_hand(turns, plan.deals, plan.believed)
        if plan.export:
            record = dealt.record(plan.table, HERO_NAME)
            exported.append(histories.write(record, plan.export, dealt.number))
    return totals, "".join(exported)


def _play(plan: Plan, hero: Hero, number: int) -> list[Dealt]:
    """The hand at each of the hero's turns, and at its end."""
    states = [Dealt.start(plan.table, plan.seed, number, plan.table.fresh_stacks, hero.style)]
    while not states[-1].betting.is_over:
        states.append(hero.take_turn(states[-1], plan.deals))
    return states
