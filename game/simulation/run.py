"""A whole simulation: its batches added up in order, and its report."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from coach.statistics import Winnings
from game.simulation.batch import HERO_NAME, Plan, Totals, play_batch
from holdem.equity import Estimate
from holdem.parallel import Progress, in_order, pieces
from holdem.rules.rake import rake_json
from holdem.workers import Workers

_BATCH = 200  # fixed, so that sums of floats do not depend on the workers
_LARGEST_COMPILED_BATCH = 2_000  # where sums are whole numbers, and 200 hands is too little work
_CURVE_POINTS = 200


@dataclass
class Simulation:
    plan: Plan
    totals: Totals
    curves: list[tuple[Winnings, ...]]  # the hero's and each rival's running results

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
                "vpip": counts.vpip,
                "pfr": counts.pfr,
                "aggression_factor": counts.aggression_factor,
                "went_to_showdown": counts.went_to_showdown,
                "vpip_band": _band(counts.played, counts.asked),
                "pfr_band": _band(counts.raised, counts.asked),
                "went_to_showdown_band": _band(counts.showdowns, counts.flops),
            }
            for name, label, winnings, counts in zip(
                names, labels, totals.winnings, totals.counts, strict=True
            )
        ]
        rivals = [
            {
                "profile": rival.name,
                "big_bets_per_100": winnings.per_100(big_bet),
                "difference": lead.per_100(big_bet),
                "band": lead.band(big_bet),
            }
            for rival, winnings, lead in zip(plan.rivals, totals.rivals, totals.leads, strict=True)
        ]
        saw_flops = sum(each.flops for each in totals.counts)
        audit = totals.audit.to_json() if plan.audit else None
        return {
            "hands": plan.hands,
            "seed": plan.seed,
            "rake": rake_json(plan.table.rake, plan.table.currency),
            "raked": -sum(each.net for each in totals.winnings),
            "players_per_flop": saw_flops / totals.flops if totals.flops else None,
            "seats": seats,
            "versus": rivals[-1] if rivals else None,
            "rivals": rivals,
            "audit": audit,
        }


def _band(times: int, chances: int) -> float | None:
    return Estimate.sampled(times / chances, chances).band if chances else None


def simulate(
    plan: Plan,
    workers: Workers | None = None,
    progress: Progress | None = None,
    write: Callable[[str], object] | None = None,
) -> Simulation:
    executor, count = workers or (None, 1)
    result = Simulation(plan, Totals.empty(plan), [])
    hero, rivals = result.totals.winnings[0], result.totals.rivals
    largest = _LARGEST_COMPILED_BATCH if plan.is_compiled else _BATCH
    size = max(min(plan.hands // _CURVE_POINTS, largest), _BATCH)
    batches = in_order(executor, partial(play_batch, plan), pieces(plan.hands, size), 4 * count)
    for totals, exported in batches:
        result.totals.add(totals)
        if write:
            write(exported)
        if hero.hands * _CURVE_POINTS >= (len(result.curves) + 1) * plan.hands:
            result.curves.append(tuple(map(replace, (hero, *rivals))))
        if progress:
            progress(hero.hands / plan.hands)
    return result
