"""Luck-adjusted results for pages: by table size, and by whether the opponents are known."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import astuple, dataclass
from math import hypot

import numpy as np
from django.db import IntegrityError, OperationalError, transaction
from django.db.models import QuerySet

from coach.luck import LuckSums, total_of
from coach.report.counts import Counts, added_up, luck_rows
from coach.report.curves import Curve, steps_in
from coach.values.averages import Amount
from core.pacing import for_a_step
from game.models import Session
from game.report.models import SoundRate
from game.report.tallies import Report
from game.simulation import sound_rates
from game.table.training_table import TrainingTable
from holdem.arrays import Floats
from holdem.equity.estimate import Z95
from holdem.lazy import cached_property
from holdem.statistics import Winnings
from holdem.workers import batches_of

# Whom a luck row's hands were against. For known bots it is their table's digest.
IMPORTED, ESTIMATED, KNOWN = "imported", "estimated", "known"
_AGAINST = {IMPORTED: "imported hands", ESTIMATED: "unknown or older bots", KNOWN: "known bots"}
_PERIODS, _FEWEST_A_PERIOD = 8, 50


def opposition_at(session: Session) -> str:
    if session.is_imported:
        return IMPORTED
    return session.table.digest if sound_rates.has_sound_rate(session.table) else ESTIMATED


@dataclass(frozen=True)
class LuckGroup:
    """The hands at one size of table against one kind of opponent. Amounts are in big bets."""

    size: str
    kind: str
    sums: LuckSums
    sound_result: Amount | None  # what the sound player would expect from them, if that is known
    steps: Floats  # (steps, 5): those of a curve, and then the sound player's expected result

    @property
    def title(self) -> str:
        return f"{self.size.capitalize()}, {_AGAINST[self.kind]}"

    @property
    def hands(self) -> int:
        return int(self.sums.hands)

    @property
    def is_win_rate(self) -> bool:
        return self.sound_result is not None

    @cached_property
    def total(self) -> Amount:
        """The luck-adjusted result if it is a win rate, and otherwise the gain on sound play."""
        sound = self.sound_result
        return self.sums.adjusted(sound) if sound else self.sums.against_sound_play

    @property
    def luck(self) -> float:
        return self.sums.net - self.total.mean

    @cached_property
    def rates(self) -> dict[str, Amount | None]:
        """Per 100 hands."""
        sums, sound = self.sums, self.sound_result
        totals = {"real": sums.result, "adjusted": self.total, "gain": sums.against_sound_play}
        rates = {name: sums.per_100(total) for name, total in totals.items()}
        return rates | {"sound": sums.per_100(sound) if sound else None}

    @property
    def running(self) -> Floats:
        """(4, steps + 1): the hands so far, the real result, `total`, and its band."""
        hands, net, gain, squares, sound = np.vstack([np.zeros(5), self.steps]).cumsum(axis=0).T
        variance = np.maximum(squares - gain * gain / np.maximum(hands, 1), 0)
        # The rest of the band comes from errors that every hand repeats, and so grows with them.
        repeated = max(self.total.band**2 - Z95**2 * variance[-1], 0) * (hands / hands[-1]) ** 2
        return np.array([hands, net, gain + sound, np.sqrt(Z95**2 * variance + repeated)])

    @property
    def periods(self) -> list[tuple[int, Amount]]:
        """Oldest first: the hands in each, and `total` per 100 of them."""
        count, sizes = max(min(_PERIODS, self.hands // _FEWEST_A_PERIOD), 1), self.steps[:, 0]
        places = ((sizes.cumsum() - sizes / 2) / self.hands * count).astype(int)
        sound_band = self.sound_result.band / self.hands if self.sound_result else 0
        found = []
        for place in np.unique(places):
            hands, _, gain, squares, sound = self.steps[places == place].sum(axis=0).tolist()
            band = hypot(total_of(hands, gain, squares).band, hands * sound_band)
            found.append((int(hands), Amount(gain + sound, band).times(100 / hands)))
        return found


def luck_groups(counts: Counts, curve: Curve, rates: dict[str, Amount]) -> list[LuckGroup]:
    """With a curve, the last played comes first. `rates` are those of `sound_rates_for`."""

    def place(key: str) -> tuple[str, str]:
        _, size, opponents = key.split("/")
        kind = KNOWN if opponents in rates else IMPORTED if opponents == IMPORTED else ESTIMATED
        return size, kind

    def rate(key: str) -> Amount:
        return rates.get(key.rpartition("/")[2], Amount(0, 0))

    keys: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    for key in dict.fromkeys([*(key for key, _ in reversed(curve)), *luck_rows(counts)]):
        keys[place(key)].append(key)
    parts: defaultdict[tuple[str, str], list[Floats]] = defaultdict(lambda: [np.zeros((0, 5))])
    for key, numbers in curve:
        steps = steps_in(numbers)
        parts[place(key)].append(np.column_stack([steps, steps[:, 0] * rate(key).mean]))
    groups = []
    for (size, kind), own in keys.items():
        sums = LuckSums.of(added_up({"": counts[key]} for key in own)[""])
        means, bands = zip(*(rate(key).times(counts[key][0]) for key in own), strict=True)
        sound = Amount(sum(means), hypot(*bands)) if kind == KNOWN else None
        groups.append(LuckGroup(size, kind, sums, sound, np.vstack(parts[size, kind])))
    return groups


def sound_rates_for(many: Iterable[Counts], sessions: QuerySet[Session]) -> dict[str, Amount]:
    """The sound player's big bets a hand at each table of known bots in these counts, by digest.

    A table that is not ready-made is simulated for a step at a time, until it has enough hands.
    """
    hands: defaultdict[str, float] = defaultdict(float)
    for counts in many:
        for key, sums in luck_rows(counts).items():
            hands[key.rpartition("/")[2]] += sums[0]
    wanted = {
        digest: sound_rates.hands_wanted(played)
        for digest, played in hands.items()
        if digest not in (IMPORTED, ESTIMATED)
    }
    found = {digest: won for digest in wanted if (won := sound_rates.shipped(digest))}
    keys = {sound_rates.key_of(digest): digest for digest in wanted if digest not in found}
    for row in SoundRate.objects.filter(key__in=keys):
        found[keys[row.key]] = Winnings(*row.sums), row.big_bet
    if short := [d for d in wanted if d not in found or found[d][0].hands < wanted[d]]:
        layouts = sessions.filter(is_imported=False).values_list("layout", flat=True)
        tables = {table.digest: table for table in map(TrainingTable.from_json, layouts)}
        _simulate_more({d: tables[d] for d in short if d in tables}, wanted, found)
    return {digest: sound_rates.rate_of(*each) for digest, each in found.items()}


def _simulate_more(
    tables: dict[str, TrainingTable], wanted: dict[str, int], found: dict[str, tuple[Winnings, int]]
) -> None:
    """Every table gets a first batch, and then they take turns."""
    for digest, table in tables.items():
        if digest not in found:
            found[digest] = sound_rates.play_sound(table, range(sound_rates.BATCH)), table.big_bet
    turns = batches_of(max(wanted.values()), sound_rates.BATCH)
    due = (
        (digest, batch)
        for batch in turns
        for digest in tables
        if found[digest][0].hands == batch.start < wanted[digest]
    )
    for digest, batch in for_a_step(due):
        found[digest][0].add(sound_rates.play_sound(tables[digest], batch))
    with suppress(IntegrityError, OperationalError), transaction.atomic():  # It can be done again.
        for digest in tables:
            won, big_bet = found[digest]
            SoundRate(sound_rates.key_of(digest), astuple(won), big_bet).save()


def groups_in(report: Report, sessions: QuerySet[Session]) -> list[LuckGroup]:
    counts = report.summary.counts
    return luck_groups(counts, report.curve, sound_rates_for([counts], sessions))
