"""A file that is read a piece at a time gives what it would give whole."""

import gzip

import pytest

from holdem import histories
from holdem.histories import Record
from tests.holdem.test_pokerstars import SAMPLE

DAMAGED = SAMPLE.replace("calls", "cals", 1)


def as_phh():
    records = [each for each in histories.read(SAMPLE.encode(), "") if isinstance(each, Record)] * 8
    return "".join(histories.write(each, "phh", place) for place, each in enumerate(records, 1))


@pytest.mark.parametrize("piece", [2_001, 4_096, 7_919])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize("make", [as_phh, lambda: f"{SAMPLE}\n\n{DAMAGED}\n\n" * 4])
def test_wherever_the_pieces_end(tmp_path, monkeypatch, piece, encoding, line_end, make):
    monkeypatch.setattr(histories, "BYTES_AT_ONCE", piece)
    data, path = make().replace("\n", line_end).encode(encoding), tmp_path / "hands.gz"
    path.write_bytes(gzip.compress(data))
    assert len(data) > piece
    assert list(histories.read_file(path)) == list(histories.read(data, str(path)))


def test_a_file_that_is_cut_short_gives_its_first_hands_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(histories, "BYTES_AT_ONCE", 4_096)
    data, path = f"{SAMPLE}\n\n".encode() * 40, tmp_path / "hands.gz"
    path.write_bytes(gzip.compress(data, compresslevel=0)[:-5_000])
    *hands, last = histories.read_file(path)
    assert len(hands) > 100
    assert hands == list(histories.read(data, str(path)))[: len(hands)]
    assert "cut short" in last.reason
