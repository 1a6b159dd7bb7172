"""The one function that plays a run of hands, wherever it is run."""

from dataclasses import dataclass, field

import numpy as np

from bots.brains import SLIDERS_2
from bots.brains.sliders_2.scales import tendencies_of
from bots.brains.sliders_2.weights import shipped
from bots.style import HUMAN, Style
from coach.statistics import ActionCounts, Winnings, count_hand
from game.simulation.audit import Audit
from game.simulation.heroes import Hero
from game.training import Dealt, TrainingTable
from holdem import histories
from holdem.arrays import Ints
from holdem.rules import Setup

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

    @property
    def is_compiled(self) -> bool:
        """Whether only totals are wanted, and every seat is one that the compiled loop can play."""
        heroes = (self.hero, self.versus or self.hero)
        bots = {hero.is_bot and hero.style.brain for hero in heroes}
        bots |= {bot.brain for bot in self.table.bots}
        return bots == {SLIDERS_2} and not self.audit and not self.export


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
    return (play_compiled(plan, indexes), "") if plan.is_compiled else play_at_table(plan, indexes)


def play_at_table(plan: Plan, indexes: range) -> tuple[Totals, str]:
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


def play_compiled(plan: Plan, indexes: range) -> Totals:
    nets, counts = _play_compiled(plan, plan.hero, indexes)
    totals = Totals(_winnings(nets), [ActionCounts(*row) for row in counts.tolist()])
    if plan.versus:
        own, rival = nets[:, 0], _play_compiled(plan, plan.versus, indexes)[0][:, 0]
        totals.rival, totals.lead = _winnings(np.column_stack([rival, own - rival]))
    return totals


def _play_compiled(plan: Plan, hero: Hero, indexes: range) -> tuple[Ints, Ints]:
    from game.simulation.kernels import play_hands
    from holdem.kernels.betting import setup_row

    table, (rows, outputs, _) = plan.table, shipped()
    setup = np.array(setup_row(Setup.standard(table.small_bet, table.fresh_stacks)))
    own, seen = (
        np.array([tendencies_of(style.profile) for style in (first, *table.bots)])
        for first in (hero.style, HUMAN)
    )
    numbers = np.arange(indexes.start, indexes.stop) + 1
    return play_hands(setup, plan.seed, numbers, own, seen, rows, outputs)


def _winnings(nets: Ints) -> list[Winnings]:
    """For each column. The squares of 2,000 hands at the highest stakes still fit in 64 bits."""
    sums, squares = nets.sum(axis=0).tolist(), np.square(nets).sum(axis=0).tolist()
    return [Winnings(len(nets), *pair) for pair in zip(sums, squares, strict=True)]
