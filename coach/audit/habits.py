"""How the people played, beside bots with their sliders in their seats."""

from collections import Counter, defaultdict
from math import hypot
from typing import Any

from bots.reads import HandWithReads, Reads
from bots.style import Style
from core.means import Mean, is_close
from holdem.histories import Record
from holdem.rules import Hand, Setup
from holdem.statistics import count_play
from holdem.streams import Stream

# By name in the report: its title, and its key in holdem.statistics.
HABITS = {
    "vpip": ("VPIP", "vpip"),
    "pfr": ("PFR", "pfr"),
    "went_to_showdown": ("Showdowns ÷ flops seen", "showdown"),
    "continuation_bet": ("Continuation bet", "c-bet"),
    "check_raise": ("Check-raise", "check-raise"),
    "fold_flop": ("Fold to a flop bet", "fold-flop"),
    "fold_turn": ("Fold to a turn bet", "fold-turn"),
    "fold_river": ("Fold to a river bet", "fold-river"),
}
TABLES = {"full": range(7, 11), "short": range(3, 7), "heads-up": range(2, 3)}  # players dealt


def played_by_bots(setup: Setup, styles: tuple[Style, ...], stream: Stream) -> Hand:
    cards = stream.cards(5 + 2 * len(styles))
    holes = tuple(cards[5 + 2 * seat : 7 + 2 * seat] for seat in setup.seats)
    play = HandWithReads(Hand.deal(setup, holes, cards[:5]), Reads.start(styles))
    while not play.hand.betting.is_over:
        play = play.bot_acts(stream.fraction())
    return play.hand


class Habits:
    def __init__(self) -> None:
        self._hands: Counter[str] = Counter()
        # By table and habit: the people's, and the bots'.
        self._means: defaultdict[tuple[str, str], tuple[Mean, Mean]]
        self._means = defaultdict(lambda: (Mean(), Mean()))

    def add_hand(self, record: Record, bots: tuple[Style, ...]) -> None:
        people = record.hand.betting
        table = next(name for name, sizes in TABLES.items() if len(bots) in sizes)
        dealt = played_by_bots(people.setup, bots, Stream("habits", table, self._hands[table]))
        self._hands[table] += 1
        sides = count_play(people, record.unchosen), count_play(dealt.betting)
        for side, (counts, *others) in enumerate(sides):
            for other in others:
                counts.add(other)
            for habit, (_, key) in HABITS.items():
                self._means[table, habit][side].add_hand(*counts[key])

    def to_json(self) -> dict[str, Any]:
        return {
            table: {"hands": self._hands[table]}
            | {habit: _compared(*self._means[table, habit]) for habit in HABITS}
            for table in TABLES
            if self._hands[table]
        }


def _compared(people: Mean, bots: Mean) -> dict[str, Any]:
    ok = None
    if people.standard_error is not None and bots.standard_error is not None:
        ok = is_close(people.value - bots.value, hypot(people.standard_error, bots.standard_error))
    return {"people": people.to_json(), "bots": bots.to_json(), "ok": ok}
