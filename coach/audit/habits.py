"""How the people played, beside bots with their sliders in their seats."""

from collections import Counter, defaultdict
from math import hypot
from typing import Any

from bots.reads import HandWithReads, Reads
from bots.style import Style
from coach.audit.predictions import decisions_in
from core.means import Mean, is_close
from holdem.histories import Record
from holdem.rules import CALL, FOLD, RAISE, Betting, Hand, Seat, Setup, Street
from holdem.streams import Stream

HABITS = {
    "vpip": "VPIP",
    "pfr": "PFR",
    "went_to_showdown": "Showdowns ÷ flops seen",
    "continuation_bet": "Continuation bet",
    "check_raise": "Check-raise",
    "fold_flop": "Fold to a flop bet",
    "fold_turn": "Fold to a turn bet",
    "fold_river": "Fold to a river bet",
}
TABLES = {"full": range(7, 11), "short": range(3, 7), "heads-up": range(2, 3)}  # players dealt


def count_habits(
    betting: Betting, unchosen: tuple[int, ...] = ()
) -> tuple[Counter[str], Counter[str]]:
    """The times that each habit showed in a finished hand, and the chances that it had to."""
    times: Counter[str] = Counter()
    chances: Counter[str] = Counter()

    def note(habit: str, happened: bool) -> None:
        chances[habit] += 1
        times[habit] += happened

    asked, played, raised, saw_flop = set(), set(), set(), set(betting.setup.seats)
    raiser, checked = None, set[tuple[Seat, Street]]()
    for action, is_decision in zip(betting.log, decisions_in(betting, unchosen), strict=True):
        seat, move, street = action.seat, action.move, action.street
        if move is FOLD and not street:
            saw_flop.remove(seat)
        if not is_decision:
            continue
        if not street:
            asked.add(seat)
            if action.paid:
                played.add(seat)
            if move is RAISE:
                raised.add(raiser := seat)
        elif action.price:
            note(f"fold_{street.text}", move is FOLD)
            if (seat, street) in checked:
                checked.remove((seat, street))
                note("check_raise", move is RAISE)
        else:
            if street is Street.FLOP and seat == raiser and len(saw_flop) == 2:
                note("continuation_bet", move is RAISE)
            if move is CALL:
                checked.add((seat, street))
    for seat in asked:
        note("vpip", seat in played)
        note("pfr", seat in raised)
    departed = [betting.log[step].seat for step in unchosen if betting.log[step].move is FOLD]
    for seat in saw_flop.difference(departed) if betting.street else ():
        note("went_to_showdown", len(betting.live) > 1 and seat in betting.live)
    return times, chances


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
        counts = count_habits(people, record.unchosen), count_habits(dealt.betting)
        for side, (times, chances) in enumerate(counts):
            for habit, count in chances.items():
                self._means[table, habit][side].add_hand(times[habit], count)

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
