"""Reading and checking hand histories, beside PokerKit."""

import warnings

from pokerkit import HandHistory

from bots.tables import TABLES
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, play_batch
from game.table.training_table import TrainingTable
from holdem import histories
from scripts.benchmarks.timing import fastest, report


def exported(format, hands):
    plan = SimulationPlan(
        TrainingTable(TABLES["default"].bots), parse_hero("regular"), hands, export=format
    )
    return play_batch(plan, range(hands))[1].encode()


def read(data):
    assert all(isinstance(item, histories.Record) for item in histories.read(data, "file"))


def pokerkit_reads(data):
    with warnings.catch_warnings(action="ignore"):
        for history in HandHistory.loads_all(data.decode()):
            list(history)


def main():
    for format in histories.writable():
        few, many = exported(format, 1_000), exported(format, 10_000)
        short, long = fastest(lambda few=few: read(few), lambda many=many: read(many), rounds=2)
        report(
            f"{format}: ten-handed hands read and checked",
            f"{10_000 / long:,.0f} a second",
            "at least 1,000",
        )
        report(f"{format}: 10,000 hands, against 1,000", f"{long / short:.1f} times", "about 10")
    few = exported("phh", 200)
    ours, theirs = fastest(lambda: read(few), lambda: pokerkit_reads(few), rounds=1)
    report("PHH, against PokerKit loading and replaying it", f"{theirs / ours:.0f} times as fast")


if __name__ == "__main__":
    main()
