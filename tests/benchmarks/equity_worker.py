"""Answers questions for `tests.benchmarks.equity`, with whichever version is on the path.

Each line in is a question, and each line out is the processor time and the first equity.
"""

import json
import sys
import time
from importlib import import_module

from coach.calculator import EquityQuestion


def main():
    engine = import_module("holdem.equity.calculate")
    engine.EXACT_UP_TO = 10**15  # the first release would refuse, and leave nothing to time
    for line in sys.stdin:
        players, options = json.loads(line)
        spot = EquityQuestion(tuple(players)).spot()
        started = time.process_time()
        equity = engine.calculate(spot, **options).players[0].equity.value
        print(json.dumps([time.process_time() - started, equity]), flush=True)


if __name__ == "__main__":
    main()
