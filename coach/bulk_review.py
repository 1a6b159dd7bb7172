"""Grading any number of hands in order, with only a few thousand of them in memory."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias, TypeVar

from bots.profile import Profile
from coach.people import TendenciesByName, add_tendencies, people_in, reads_from
from holdem import histories
from holdem.errors import PokerError
from holdem.histories import HandText, Record, Skipped
from holdem.histories.table_rakes import Flop, flop_in, suggest_rakes, table_of, with_suggested_rake
from holdem.rules import NO_RAKE, Rake
from holdem.workers import Workers, in_order

# In hands. People and rakes are read from all blocks up to the one after the hand's own.
BLOCK = 5_000
_TO_COUNT, _TO_GRADE = 250, 5  # hands in one job

_Item = TypeVar("_Item")
_Graded = TypeVar("_Graded")
_Hand: TypeAlias = HandText | Record | Skipped


class PersonRead(NamedTuple):
    profile: Profile
    hands: int  # that it rests on


Grader: TypeAlias = Callable[[Record, dict[str, PersonRead]], _Graded]


def grade_all(
    hands: Iterable[_Hand], grade: Grader[_Graded], workers: Workers
) -> Iterator[_Graded | Skipped]:
    """The results do not depend on the workers, which must be able to pickle `grade`."""
    executor, ahead = workers.executor, 4 * workers.size
    totals: TendenciesByName = {}
    seen: Counter[str] = Counter()
    tables: defaultdict[str, Counter[Flop]] = defaultdict(Counter)
    waiting: list[tuple[_Hand, tuple[list[str], str]]] = []  # with its names and its table
    # A hand is read once if it stays in this process. Its text is quicker to send than its record.
    for block in chain(_batches(hands if executor else map(_parse, hands), BLOCK), [[]]):
        counted = in_order(executor, _count, _batches(block, _TO_COUNT), ahead)
        about = []
        for people, table, flop in chain.from_iterable(counted):
            add_tendencies(totals, people)
            about.append(([name for name, _ in people], table))
            seen.update(name for name, _ in people)
            if table:
                tables[table].update([flop] if flop else [])
        rakes = suggest_rakes(tables)
        profiles = reads_from({name: totals[name] for _, (some, _) in waiting for name in some})
        with_reads = (
            (
                hand,
                {name: PersonRead(profiles[name], seen[name]) for name in some},
                rakes.get(at, NO_RAKE),
            )
            for hand, (some, at) in waiting
        )
        jobs = _batches(with_reads, _TO_GRADE)
        yield from chain.from_iterable(in_order(executor, partial(_grade, grade), jobs, ahead))
        waiting = list(zip(block, about, strict=True))


def _batches(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def _parse(hand: _Hand) -> Record | Skipped:
    return histories.parse(hand) if isinstance(hand, HandText) else hand


def _count(hands: list[_Hand]) -> list[tuple[list[tuple[str, bytes]], str, Flop | None]]:
    return [
        (people_in(each), table_of(each), flop_in(each))
        if isinstance(each, Record)
        else ([], "", None)
        for each in map(_parse, hands)
    ]


def _grade(
    grade: Grader[_Graded], hands: list[tuple[_Hand, dict[str, PersonRead], Rake]]
) -> list[_Graded | Skipped]:
    results: list[_Graded | Skipped] = []
    for hand, reads, rake in hands:
        if isinstance(record := _parse(hand), Skipped):
            results.append(record)
            continue
        try:
            results.append(grade(with_suggested_rake(record, rake), reads))
        except PokerError as error:
            results.append(Skipped(record.where, str(error)))
        except Exception as error:
            results.append(histories.unexpected(record.where, error))
    return results
