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
from holdem.arrays import Ints, frozen

DEALS = 2_000
HERO_NAME = "Hero"


@dataclass(frozen=True)
class Plan:
    table: TrainingTable
    hero: Hero
    hands: int
    seed: int = 0
    rivals: tuple[Hero, ...] = ()  # each plays the same cards in the hero's place
    deals: int = DEALS
    audit: bool = False
    export: str | None = None  # a format of hand history
    believed: tuple[Style, ...] | None = None  # to show the audit failing: see `Audit.add_hand`

    @property
    def is_compiled(self) -> bool:
        """Whether only totals are wanted, and every seat is one that the compiled loop can play."""
        heroes = (self.hero, *self.rivals)
        bots = {hero.is_bot and hero.style.brain for hero in heroes}
        bots |= {bot.brain for bot in self.table.bots}
        return bots == {SLIDERS_2} and not self.audit and not self.export


@dataclass
class Totals:
    """The first two lists are by chair, and the next two by rival."""

    winnings: list[Winnings]
    counts: list[ActionCounts]
    rivals: list[Winnings]
    leads: list[Winnings]  # the hero's result less the rival's
    audit: Audit = field(default_factory=Audit)
    flops: int = 0  # hands that had one

    @classmethod
    def empty(cls, plan: Plan) -> "Totals":
        chairs = range(plan.table.size)
        rivals, leads = ([Winnings() for _ in plan.rivals] for _ in range(2))
        return cls([Winnings() for _ in chairs], [ActionCounts() for _ in chairs], rivals, leads)

    def add(self, other: "Totals") -> None:
        for chair, winnings in enumerate(self.winnings):
            winnings.add(other.winnings[chair])
            self.counts[chair].add(other.counts[chair])
        for ours, theirs in zip(self.rivals + self.leads, other.rivals + other.leads, strict=True):
            ours.add(theirs)
        self.audit.add(other.audit)
        self.flops += other.flops


def play_batch(plan: Plan, indexes: range) -> tuple[Totals, str]:
    """The totals, and the hands as text if the plan asks. Stacks start afresh in every hand."""
    return (play_compiled(plan, indexes), "") if plan.is_compiled else play_at_table(plan, indexes)


def play_at_table(plan: Plan, indexes: range) -> tuple[Totals, str]:
    totals, exported = Totals.empty(plan), []
    for index in indexes:
        *turns, dealt = _play(plan, plan.hero, index + 1)
        net = dealt.play.hand.outcome().net
        for chair, chips in zip(dealt.chairs, net, strict=True):
            totals.winnings[chair].record(chips)
        count_hand(dealt.betting, [totals.counts[chair] for chair in dealt.chairs])
        totals.flops += dealt.betting.street > 0
        for rival, won, lead in zip(plan.rivals, totals.rivals, totals.leads, strict=True):
            theirs = _play(plan, rival, index + 1)[-1].net
            won.record(theirs)
            lead.record(net[dealt.seat] - theirs)
        if plan.audit:
            totals.audit.add_hand([*turns, dealt], plan.deals, plan.believed)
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
    nets, counts, flops = _play_compiled(plan, plan.hero, indexes)
    totals = Totals(_winnings(nets), [ActionCounts(*row) for row in counts.tolist()], [], [])
    totals.flops = flops
    for rival in plan.rivals:
        theirs = _play_compiled(plan, rival, indexes)[0][:, :1]
        totals.rivals += _winnings(theirs)
        totals.leads += _winnings(nets[:, :1] - theirs)
    return totals


def _play_compiled(plan: Plan, hero: Hero, indexes: range) -> tuple[Ints, Ints, int]:
    from game.simulation.kernels import play_hands
    from holdem.kernels.betting import setup_row

    table, (rows, outputs, _) = plan.table, shipped()
    setup = np.array(setup_row(table.setup()))
    own, seen = (
        frozen(np.array([tendencies_of(style.profile) for style in (first, *table.bots)]))
        for first in (hero.style, HUMAN)
    )
    numbers = np.arange(indexes.start, indexes.stop) + 1
    return play_hands(setup, plan.seed, numbers, own, seen, rows, outputs)


def _winnings(nets: Ints) -> list[Winnings]:
    """For each column. The squares of 2,000 hands at the highest stakes still fit in 64 bits."""
    sums, squares = nets.sum(axis=0).tolist(), np.square(nets).sum(axis=0).tolist()
    return [Winnings(len(nets), *pair) for pair in zip(sums, squares, strict=True)]
