"""How long the coach, a click and a start take, on one core at the default table."""

import re
import tempfile
import time
from http.cookiejar import CookieJar
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, Request, build_opener, urlopen

import numpy as np
import psutil

from bots.tables import TABLES
from game.training import Dealt, Table
from holdem.rules import CALL
from retriever_site.warm_up import warm_up
from tests.benchmarks.timing import report, use_one_core
from tests.processes import serving

HANDS = 400
LOOSE_EVERY = 4  # The player follows the coach, but calls every fourth hand down, as people do.


def spread(seconds):
    middle, high = 1000 * np.percentile(seconds, [50, 95])
    return f"{middle:.0f} / {high:.0f} / {1000 * max(seconds):.0f} ms"


def analyses():
    table, textbook, whole, after_the_flop = Table(TABLES["default"].bots), [], [], []
    for number in range(1, HANDS + 1):
        dealt = Dealt.start(table, 1, number, table.fresh_stacks)
        while not dealt.betting.is_over:
            started, analysis = time.perf_counter(), dealt.analysis()
            _ = analysis.equity, analysis.equity_vs_random, analysis.textbook_values
            textbook.append(time.perf_counter() - started)
            _ = analysis.values
            whole.append(time.perf_counter() - started)
            after_the_flop += whole[-1:] * bool(dealt.view.board)
            dealt = dealt.act(analysis.advice if number % LOOSE_EVERY else CALL)
    report("An analysis, textbook values only", spread(textbook), "under 20 / 100")
    report("With the rest of the street", spread(whole), "under 20 / 150")
    report("The same, after the flop only", spread(after_the_flop))


def clicks(address):
    browser = build_opener(HTTPCookieProcessor(CookieJar()))
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', browser.open(address).read().decode())[
        1
    ]

    def post(url, **form):
        body = urlencode(form | {"csrfmiddlewaretoken": token}).encode()
        reply = browser.open(Request(url, body, {"HX-Request": "true"}))
        return reply.url, reply.read().decode()

    table, page = post(f"{address}/play/")
    hand, seconds = 1, []
    while hand <= HANDS:
        version, advice = (
            re.search(r'"version" value="(\d+)', page)[1],
            re.search(r'data-advice="(\w+)', page),
        )
        started = time.perf_counter()
        if advice:
            _, page = post(
                f"{table}act/", version=version, move=advice[1] if hand % LOOSE_EVERY else "call"
            )
        else:
            (_, page), hand = post(f"{table}next/", version=version), hand + 1
        seconds.append(time.perf_counter() - started)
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
