"""How long the coach, a click and a start take, on one core at the default table."""

import tempfile
import time
from urllib.request import urlopen

import psutil

from bots.tables import TABLES
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem.rules import CALL
from retriever_site.warm_up import warm_up
from scripts.benchmarks.timing import report, spread, timed, use_one_core
from tests.processes import serving
from tests.visitors import Trainee

HANDS = 400
LOOSE_EVERY = 4  # The player follows the coach, but calls every fourth hand down, as people do.


def analyses():
    table, textbook, whole, after_the_flop = TrainingTable(TABLES["default"].bots), [], [], []
    for number in range(1, HANDS + 1):
        dealt = TrainingHand.start(table, 1, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            started, analysis = time.perf_counter(), analysis_of(dealt)
            _ = analysis.equity, analysis.equity_vs_random, analysis.textbook_values
            textbook.append(time.perf_counter() - started)
            _ = analysis.values
            whole.append(time.perf_counter() - started)
            after_the_flop += whole[-1:] * bool(dealt.view.board)
            dealt = dealt.act(analysis.advice if number % LOOSE_EVERY else CALL)
    report("An analysis, textbook values only", spread(textbook), "under 20 / 100")
    report("With the whole hand played out", spread(whole), "under 20 / 150")
    report("The same, after the flop only", spread(after_the_flop))


def clicks(address):
    player, seconds = Trainee(address), []
    while player.hand <= HANDS:
        page, took = timed(player.click)
        if page.status == 429:  # faster than any person, so past the rate limit
            time.sleep(5)
        else:
            seconds.append(took)
    report("A click over HTTP, bots, coach and page included", spread(seconds), "under – / 150")


def main():
    use_one_core()
    warm_up()
    print("Times are the median / the 95th percentile / the worst.")
    analyses()
    with tempfile.TemporaryDirectory() as folder:
        with serving(folder):
            pass
        started = time.perf_counter()
        with serving(folder) as (address, server):
            urlopen(address).read()
            report(
                "A second start, to the first page",
                f"{time.perf_counter() - started:.1f} s",
                "under 4 s",
            )
            for when, work in (
                ("then", lambda: None),
                (f"after {HANDS} hands", lambda: clicks(address)),
            ):
                work()
                memory = psutil.Process(server.pid).memory_info().rss / 1e6
                report(f"The server's memory {when}", f"{memory:.0f} MB", "under 300 MB")


if __name__ == "__main__":
    main()
