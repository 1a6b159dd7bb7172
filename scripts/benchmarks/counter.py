"""What a heads-up counter-strategy wins from bots. About three minutes for each.

    scripts/bench counter [BOT…] [--boards N]

A bot is as `simulate --seats` takes it, a brain's name, or a file that `train` wrote.
"""

import argparse
from functools import partial
from pathlib import Path

from bots.brains import REGISTRY
from bots.profile import PRESETS
from bots.style import Style, parse_style
from holdem import workers
from scripts.benchmarks.counter_strategy import per_100, seats_winnings
from scripts.benchmarks.timing import report
from tests.sound import trained

_LEAST_FROM_REGULAR = 30


def bot_named(text):
    """A brain that has sliders plays with those of `regular`."""
    if text.endswith(".npz"):
        return trained(Path(text))
    return Style(PRESETS["regular"], REGISTRY[text]) if text in REGISTRY else parse_style(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bots", nargs="*", default=["sound"], metavar="BOT")
    parser.add_argument("--boards", type=int, default=4_000, help="to train on, in each seat")
    options = parser.parse_args()
    bots = {name: bot_named(name) for name in ("regular", *options.bots)}
    with workers.local(2) as pool:
        for name, bot in bots.items():
            in_seat = partial(seats_winnings, bot, training=options.boards, testing=2_000)
            won, band = per_100([*pool.executor.map(in_seat, (0, 1))])
            report(f"Big bets per 100 hands won from {name}", f"{won:.1f} ±{band:.1f}")
            if name == "regular" and won < _LEAST_FROM_REGULAR:
                raise SystemExit(f"Under {_LEAST_FROM_REGULAR}, it is too weak to judge by.")


if __name__ == "__main__":
    main()
