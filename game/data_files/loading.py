"""Loading a data file: all of it, or none."""

import gzip
import re
import zlib
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO

from django.db import transaction
from msgspec import DecodeError, json

from game.data_files.lines import FORMAT, VERSION, Header
from game.data_files.merging import hand_over
from game.data_files.restoring import Restorer
from game.models import Job, Piece, Visitor
from game.pacing import for_a_step
from game.study import opponents, rakes
from game.study.deleting import delete_visitor
from holdem.errors import PokerError
from holdem.stored import check_version

_FINISHED_HAND = re.compile(r'{"hand":\d+,"coach":\d')
_LONGEST_LINE = 2**20
_MOST_MB = 400  # unpacked
_LINES_A_PIECE, _BYTES_A_PIECE = 100, 2**18


class BadDataFile(PokerError):
    """A data file that cannot be loaded."""


def begin(visitor: Visitor, name: str, data: bytes) -> Job:
    job, pieces = Job(visitor=visitor, name=name[:200], is_data_file=True), []
    batch: list[str] = []
    size = 0
    for line in _lines(data):
        batch.append(line)
        job.total, size = job.total + bool(_FINISHED_HAND.match(line)), size + len(line)
        is_full = len(batch) >= _LINES_A_PIECE or size > _BYTES_A_PIECE
        awaits_a_hand = line.startswith('{"session"') and len(batch) <= _LINES_A_PIECE
        if is_full and not awaits_a_hand:  # A session stays with its first hand.
            pieces.append(Piece.holding(batch))
            batch, size = [], 0
    pieces.append(Piece.holding(batch))
    with transaction.atomic():
        job.staging = Visitor.objects.create()
        job.save_with(pieces)
    return job


def _lines(data: bytes) -> Iterator[str]:
    # Some browsers unpack a download.
    file = gzip.GzipFile(fileobj=BytesIO(data)) if data[:2] == b"\x1f\x8b" else BytesIO(data)
    try:
        _check_header(file.readline(200))
        last, count = b"", 0
        while line := file.readline(_LONGEST_LINE):
            count += max(len(line), 200)
            if count > _MOST_MB * 2**20:
                raise BadDataFile(f"The file is past the limit of {_MOST_MB} MB unpacked.")
            if line := line.strip():
                last = line
                yield line.decode()
    except (OSError, EOFError, zlib.error, UnicodeDecodeError):
        last = b""
    if last != b'{"end":true}':
        raise BadDataFile("The file is damaged or cut short. Download it again.")


def _check_header(line: bytes) -> None:
    with suppress(DecodeError, UnicodeDecodeError):
        header = json.decode(line.removeprefix(BOM_UTF8), type=Header)
        if header.format == FORMAT:
            newer = "The file is from a newer version of Hold'em Retriever. Upgrade this one."
            check_version(header.version, VERSION, newer)
            return
    raise BadDataFile(
        "This is not a Hold'em Retriever data file. A hand history goes on the Import page."
    )


def load_some(job: Job) -> None:
    unread = Job.objects.filter(id=job.id, is_read=False)
    if not (staging := job.staging):  # pruned while it waited
        unread.update(is_read=True, error="The upload has expired.")
        return
    try:
        for piece in for_a_step(iter(job.pieces.first, None)):
            with transaction.atomic():
                job.visitor.lock()
                if piece.claim():
                    job.refresh_from_db()
                    Restorer(job, staging).restore(piece.items)
        if job.pieces.exists():
            return
        with transaction.atomic():
            job.visitor.lock()
            if unread.update(is_read=True):
                Job.objects.filter(id=job.id).update(added=hand_over(staging, job.visitor))
        opponents.refresh_reads(job.visitor)
        rakes.refresh_rakes(job.visitor)
    except PokerError as error:
        Job.objects.filter(id=job.id).update(is_read=True, error=str(error))
        job.pieces.all().delete()
    delete_visitor(staging)
