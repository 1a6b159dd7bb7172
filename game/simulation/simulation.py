"""A simulation: its batches, which play alike wherever they are run, and their report."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from bots.profile import PRESETS
from bots.style import Style
from coach.bankroll import Outlook
from coach.luck import LuckSums, gain_of, hand_sums
from coach.values.averages import Amount
from game.simulation import sound_rates
from game.simulation.audit import Audit
from game.simulation.compiled import play_seat, winnings_by_column
from game.simulation.heroes import Hero, parse_hero
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import histories
from holdem.arrays import Floats
from holdem.rules.rake import rake_json
from holdem.statistics import PlayCounts, Rate, Winnings, count_play
from holdem.workers import OnProgress, Workers, batches_of, in_order

DEALS = 2_000
HERO_NAME = "Hero"

_BATCH = 200  # fixed, so that sums of floats do not depend on the workers
_LARGEST_COMPILED_BATCH = 2_000  # where sums are whole numbers, and 200 hands is too little work
_CURVE_POINTS = 200

# The coach takes minutes to play so many hands, so its results are shipped.
COACH_RATES = Path(__file__).with_name("coach_rates.json")
HEROES = ("coach", "sound", *PRESETS)
_HANDS_FOR_A_RATE = 30_000


@dataclass(frozen=True)
class SimulationPlan:
    table: TrainingTable
    hero: Hero
    hands: int
    seed: int = 0
    rivals: tuple[Hero, ...] = ()  # each plays the same cards in the hero's place
    deals: int = DEALS
    audit: bool = False
    export: str | None = None  # a format of hand history
    believed: tuple[Style, ...] | None = None  # to show the audit failing: see `Audit.add_hand`
    is_luck_adjusted: bool = False

    @property
    def is_compiled(self) -> bool:
        """Whether only totals are wanted, and every seat is one that the compiled loop can play."""
        heroes = (self.hero, *self.rivals)
        styles = (*(hero.style for hero in heroes), *self.table.bots)
        can_be = all(hero.is_bot for hero in heroes) and all(s.brain.is_compiled for s in styles)
        return can_be and not (self.audit or self.export or self.is_luck_adjusted)


@dataclass
class SimulationTotals:
    """The first two lists are by chair, and the next two by rival."""

    winnings: list[Winnings]
    counts: list[PlayCounts]
    rivals: list[Winnings]
    leads: list[Winnings]  # the hero's result less the rival's
    audit: Audit = field(default_factory=Audit)
    flops: int = 0  # hands that had one
    luck: dict[int, Floats] = field(default_factory=dict)  # `LuckSums` of the hero, 0, and rivals

    @classmethod
    def empty(cls, plan: SimulationPlan) -> "SimulationTotals":
        chairs = range(plan.table.size)
        rivals, leads = ([Winnings() for _ in plan.rivals] for _ in range(2))
        return cls([Winnings() for _ in chairs], [PlayCounts() for _ in chairs], rivals, leads)

    def add(self, other: "SimulationTotals") -> None:
        for chair, winnings in enumerate(self.winnings):
            winnings.add(other.winnings[chair])
            self.counts[chair].add(other.counts[chair])
        for ours, theirs in zip(self.rivals + self.leads, other.rivals + other.leads, strict=True):
            ours.add(theirs)
        self.audit.add(other.audit)
        self.flops += other.flops
        for player, sums in other.luck.items():
            self.add_luck(player, sums)

    def add_luck(self, player: int, sums: Floats) -> None:
        self.luck[player] = self.luck.get(player, 0) + sums


def play_batch(plan: SimulationPlan, indexes: range) -> tuple[SimulationTotals, str]:
    """The totals, and the hands as text if the plan asks. Stacks start afresh in every hand."""
    return (play_compiled(plan, indexes), "") if plan.is_compiled else play_at_table(plan, indexes)


def play_at_table(plan: SimulationPlan, indexes: range) -> tuple[SimulationTotals, str]:
    totals, exported = SimulationTotals.empty(plan), []
    for index in indexes:
        *turns, dealt = _play(plan, plan.hero, index + 1)
        net = dealt.state.hand.outcome().net
        for chair, chips in zip(dealt.chairs, net, strict=True):
            totals.winnings[chair].record(chips)
        for chair, counts in zip(dealt.chairs, count_play(dealt.betting), strict=True):
            totals.counts[chair].add(counts)
        totals.flops += dealt.betting.street > 0
        plays = [_play(plan, rival, index + 1) for rival in plan.rivals]
        for play, won, lead in zip(plays, totals.rivals, totals.leads, strict=True):
            won.record(theirs := play[-1].net)
            lead.record(net[dealt.seat] - theirs)
        for player, play in enumerate([[*turns, dealt], *plays] if plan.is_luck_adjusted else ()):
            totals.add_luck(player, _luck_in(play, plan.deals))
        if plan.audit:
            totals.audit.add_hand([*turns, dealt], plan.deals, plan.believed)
        if plan.export:
            record = dealt.record(plan.table, HERO_NAME)
            exported.append(histories.write(record, plan.export, dealt.number))
    return totals, "".join(exported)


def _play(plan: SimulationPlan, hero: Hero, number: int) -> list[TrainingHand]:
    """The hand at each of the hero's turns, and at its end."""
    states = [
        TrainingHand.start(plan.table, plan.seed, number, plan.table.fresh_stacks, hero.style)
    ]
    while not states[-1].betting.is_over:
        states.append(hero.take_turn(states[-1], plan.deals))
    return states


def _luck_in(play: list[TrainingHand], deals: int) -> Floats:
    *turns, dealt = play
    betting, gains = dealt.betting, []
    for turn in turns:
        step = len(turn.betting.log)
        gains.append((step, gain_of(analysis_of(turn, deals), betting.log[step].move)))
    return np.array(hand_sums(betting, dealt.view.hole, gains, dealt.net / betting.setup.big_bet))


def play_compiled(plan: SimulationPlan, indexes: range) -> SimulationTotals:
    from game.simulation.kernels import STATISTICS

    nets, counts, flops = play_seat(plan.table, plan.hero.style, plan.seed, indexes)
    rates = (dict(zip(STATISTICS, map(Rate._make, each), strict=True)) for each in counts.tolist())
    totals = SimulationTotals(
        winnings_by_column(nets), [PlayCounts.of(each) for each in rates], [], []
    )
    totals.flops = flops
    for rival in plan.rivals:
        theirs = play_seat(plan.table, rival.style, plan.seed, indexes)[0][:, :1]
        totals.rivals += winnings_by_column(theirs)
        totals.leads += winnings_by_column(nets[:, :1] - theirs)
    return totals


@dataclass
class Simulation:
    plan: SimulationPlan
    totals: SimulationTotals
    curves: list[tuple[Winnings, ...]]  # the hero's and each rival's running results
    sound_rate: Amount | None = None  # in big bets a hand, for luck-adjusted results

    def to_json(self) -> dict[str, Any]:
        plan, totals, big_bet = self.plan, self.totals, self.plan.table.big_bet
        labels = (plan.hero.name, *(bot.label for bot in plan.table.bots))
        names = plan.table.names(plan.seed, HERO_NAME)
        seats = [
            {
                "name": name,
                "profile": label,
                "net": winnings.net,
                "big_bets_per_100": winnings.per_100(big_bet),
                "band": winnings.band(big_bet),
                "spread": winnings.spread(big_bet),
                "vpip": counts["vpip"].share,
                "pfr": counts["pfr"].share,
                "aggression_factor": counts.aggression_factor,
                "went_to_showdown": counts["showdown"].share,
                "vpip_band": _band(counts["vpip"]),
                "pfr_band": _band(counts["pfr"]),
                "went_to_showdown_band": _band(counts["showdown"]),
            }
            for name, label, winnings, counts in zip(
                names, labels, totals.winnings, totals.counts, strict=True
            )
        ]
        rivals: list[dict[str, Any]] = [
            {
                "profile": rival.name,
                "big_bets_per_100": winnings.per_100(big_bet),
                "difference": lead.per_100(big_bet),
                "band": lead.band(big_bet),
            }
            for rival, winnings, lead in zip(plan.rivals, totals.rivals, totals.leads, strict=True)
        ]
        saw_flops = sum(each["showdown"].chances for each in totals.counts)
        audit = totals.audit.to_json() if plan.audit else None
        for player, rival in enumerate(rivals, start=1):
            rival |= self._luck_adjusted(player)
        return self._luck_adjusted(0) | {
            "hands": plan.hands,
            "seed": plan.seed,
            "rake": rake_json(plan.table.rake, plan.table.currency),
            "raked": -sum(each.net for each in totals.winnings),
            "players_per_flop": saw_flops / totals.flops if totals.flops else None,
            "seats": seats,
            "rivals": rivals,
            "audit": audit,
        }

    def _luck_adjusted(self, player: int) -> dict[str, Any]:
        """With no rate for the sound player, there is only the gain on it."""
        if not self.plan.is_luck_adjusted:
            return {}
        sums, sound = LuckSums.of(self.totals.luck[player].tolist()), self.sound_rate

        def per_100(total: Amount | None) -> dict[str, float | None]:
            banded = sums.per_100(total) if total else None
            return {
                "big_bets_per_100": 100 * total.mean / sums.hands if total else None,
                "band": banded.band if banded else None,
            }

        baseline = sound and sound.times(sums.hands)
        parts = {"against_sound_play": sums.against_sound_play, "sound_play": baseline}
        whole = per_100(baseline and sums.adjusted(baseline))
        return {"luck_adjusted": whole | {key: per_100(each) for key, each in parts.items()}}


def _band(rate: Rate) -> float | None:
    return rate.estimate.band if rate.estimate else None


def simulate(
    plan: SimulationPlan,
    workers: Workers | None = None,
    progress: OnProgress | None = None,
    write: Callable[[str], object] | None = None,
) -> Simulation:
    executor, count = workers or (None, 1)
    result = Simulation(plan, SimulationTotals.empty(plan), [])
    hero, rivals = result.totals.winnings[0], result.totals.rivals
    largest = _LARGEST_COMPILED_BATCH if plan.is_compiled else _BATCH
    size = max(min(plan.hands // _CURVE_POINTS, largest), _BATCH)
    batches = in_order(executor, partial(play_batch, plan), batches_of(plan.hands, size), 4 * count)
    for totals, exported in batches:
        result.totals.add(totals)
        if write:
            write(exported)
        if hero.hands * _CURVE_POINTS >= (len(result.curves) + 1) * plan.hands:
            result.curves.append(tuple(map(replace, (hero, *rivals))))
        if progress:
            progress(hero.hands / plan.hands)
    if plan.is_luck_adjusted and sound_rates.has_sound_rate(table := plan.table):
        hands, pool = sound_rates.hands_wanted(plan.hands), Workers(executor, count)
        known = sound_rates.shipped(table.digest)
        won = known[0] if known else sound_rates.simulated(table, hands, pool)
        result.sound_rate = sound_rates.rate_of(won, table.big_bet)
    return result


@cache
def simulated_outlook(hero: str, table_name: str) -> Outlook:
    """For one of `HEROES`, at a ready-made table."""
    if hero == "coach":
        return Outlook(**json.loads(COACH_RATES.read_text())["tables"][table_name])
    table = TrainingTable.ready_made(table_name)
    won = play_compiled(
        SimulationPlan(table, parse_hero(hero), _HANDS_FOR_A_RATE), range(_HANDS_FOR_A_RATE)
    ).winnings[0]
    return Outlook(won.per_100(table.big_bet), won.spread(table.big_bet) or 0, _HANDS_FOR_A_RATE)
