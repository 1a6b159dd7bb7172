"""Turning uploaded files into a job: unpacking them, and cutting their hands into pieces."""

from collections.abc import Iterator
from datetime import datetime
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import IO, NamedTuple

from msgspec import json

from game.imports.models import Job, Piece
from game.models import Visitor
from holdem import histories
from holdem.errors import BadHistory
from holdem.histories import HandText, Record, Skipped
from holdem.histories.archives import Allowance, BadArchive, files_in
from holdem.histories.skipped import Skips
from holdem.histories.splitting import split_open_file
from holdem.stored import one_line

MOST_HANDS, MOST_MB_UNPACKED = 200_000, 500
_HANDS_A_PIECE, _BYTES_A_PIECE = 150, 1 << 20
_TRIES_FOR_A_DATE, _MOST_FAULTS = 30, 3


class _Run(NamedTuple):
    """Some hands in a row from one file, which wait on disk to be put in order."""

    played: datetime
    start: int
    size: int


def begin(
    visitor: Visitor, files: list[tuple[str, IO[bytes]]], hero: str = "", name: str = ""
) -> Job:
    """Nothing is stored unless every archive unpacks whole."""
    job, skips, runs = Job(visitor=visitor, hero=hero), Skips(), list[_Run]()
    with TemporaryFile() as spool:
        for hands in _batches(files, skips):
            if (total := job.total + len(hands)) > MOST_HANDS:
                raise BadHistory(f"That is past the limit of {MOST_HANDS:,} hands in one import.")
            played = _date_of(hands) or (runs[-1].played if runs else datetime.min)
            runs.append(_Run(played, spool.tell(), spool.write(json.encode(hands))))
            job.total = total
        pieces = list(_pieces(sorted(runs), spool))
    more = f" and {len(files) - 1:,} more" if files[1:] else ""
    job.name = name[:100] or files[0][0][:100] + more
    job.total, job.done = job.total + skips.total, skips.total
    job.keep(skips)
    job.is_read = not pieces
    job.save_with(pieces[::-1])  # The newest hands are read first.
    return job


def _batches(files: list[tuple[str, IO[bytes]]], skips: Skips) -> Iterator[list[HandText]]:
    allowance = Allowance(MOST_MB_UNPACKED)
    for name, file in files:
        try:
            for inner, contents in files_in(file, name, allowance):
                source = " ".join(one_line(inner[-100:]).split())
                yield from _in_batches(split_open_file(contents, source), skips)
        except BadArchive as error:
            raise BadHistory(f"{name} was refused, and nothing was imported. {error}") from None


def _in_batches(items: Iterator[HandText | Skipped], skips: Skips) -> Iterator[list[HandText]]:
    batch, size = list[HandText](), 0
    for item in items:
        if isinstance(item, Skipped):
            skips.add(item)
            continue
        batch.append(item)
        if len(batch) == _HANDS_A_PIECE or (size := size + len(item.text)) > _BYTES_A_PIECE:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _date_of(hands: list[HandText]) -> datetime | None:
    """Every fifth hand is tried first, since a mixed game deals six or more of each kind."""
    spread = chain.from_iterable(hands[start::5] for start in range(5))
    parsed = map(histories.parse, islice(spread, _TRIES_FOR_A_DATE))
    ours = (each for each in parsed if isinstance(each, Record) or not each.is_other_game)
    return next((h.played for h in islice(ours, _MOST_FAULTS) if isinstance(h, Record)), None)


def _pieces(runs: list[_Run], spool: IO[bytes]) -> Iterator[Piece]:
    """The runs of small files are joined."""
    items, size, first = list[object](), 0, 1
    for run in chain(runs, [None]):
        more = []
        if run:
            spool.seek(run.start)
            more = json.decode(spool.read(run.size))
        if items and (not run or len(items + more) > _HANDS_A_PIECE or size > _BYTES_A_PIECE):
            yield Piece.holding(items, first)
            items, size, first = [], 0, first + len(items)
        items, size = items + more, size + (run.size if run else 0)
