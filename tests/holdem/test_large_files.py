"""A file that is read a piece at a time gives what it would give whole."""

import gzip

import pytest

from holdem import histories
from holdem.histories import Record, splitting
from tests.holdem.samples import IPOKER, OHH, PACIFIC
from tests.holdem.test_pokerstars import SAMPLE

DAMAGED = SAMPLE.replace("calls", "cals", 1)


def as_phh():
    records = [each for each in histories.read(SAMPLE.encode(), "") if isinstance(each, Record)] * 8
    return "".join(histories.write(each, "phh", place) for place, each in enumerate(records, 1))


@pytest.mark.parametrize("piece", [2_001, 4_096, 7_919])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "make",
    [
        as_phh,
        lambda: f"{SAMPLE}\n\n{DAMAGED}\n\n" * 4,
        lambda: PACIFIC * 11,
        lambda: IPOKER * 4,
        lambda: IPOKER.replace("\n", "") * 4,
        lambda: OHH * 6,
        lambda: "[" + ",".join([OHH.replace("\n", "")] * 6) + "]",
    ],
)
def test_wherever_the_pieces_end(tmp_path, monkeypatch, piece, encoding, line_end, make):
    monkeypatch.setattr(splitting, "BYTES_AT_ONCE", piece)
    data, path = make().replace("\n", line_end).encode(encoding), tmp_path / "hands.gz"
    path.write_bytes(gzip.compress(data))
    assert len(data) > piece
    assert list(histories.read_file(path)) == list(histories.read(data, str(path)))
