"""Archives and folders give the hands that are in them, and a bad archive gives none."""

import bz2
import gzip
import lzma
import struct
import tarfile
from io import BytesIO
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from holdem import histories
from holdem.histories import Record, splitting
from tests.holdem.samples import CLEAN, PACIFIC, ROOMS
from tests.years import zipped

HANDS = f"{CLEAN}\n\n".encode() * 300


def zip_bomb():
    with ZipFile(archive := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as folder:
        for number in range(32):
            folder.writestr(str(number), bytes(2**24))
    return archive.getvalue()


def crowded_zip():
    """Its listing names one file 200,000 times."""
    data = zipped({"a": "x"})
    start, end = data.index(b"PK\x01\x02"), data.index(b"PK\x05\x06")
    listing = data[start:end] * 200_000
    return (
        data[:start] + listing + data[end : end + 12] + struct.pack("<IIH", len(listing), start, 0)
    )


def changed(data, at, byte):
    return data[:at] + bytes([byte]) + data[at + 1 :]


def encrypted():
    data = zipped({"a.txt": HANDS})
    return changed(data, data.index(b"PK\x01\x02") + 8, 1)


def understated():
    """It lists a size that is far less than it unpacks to."""
    data = zipped({"a.txt": HANDS * 20})
    at = data.index(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", 1_000) + data[at + 4 :]


def by_bzip2():
    with ZipFile(archive := BytesIO(), "w", ZIP_BZIP2) as folder:
        folder.writestr("a.txt", HANDS)
    return archive.getvalue()


def tarred():
    with tarfile.open(fileobj=(archive := BytesIO()), mode="w") as folder:
        folder.addfile(tarfile.TarInfo("a.txt"))
    return archive.getvalue()


def greedy_xz():
    filters = [
        {"id": lzma.FILTER_LZMA2, "dict_size": 96 << 20, "mf": lzma.MF_HC3, "mode": lzma.MODE_FAST}
    ]
    return lzma.compress(HANDS, filters=filters)


REFUSED = {
    "nested.zip": (
        lambda: zipped({"a.txt": HANDS, "b": zipped({"c": HANDS})}),
        "another archive, “b”",
    ),
    "twice.gz": (lambda: gzip.compress(lzma.compress(HANDS)), "another archive (xz)"),
    "folder.tar.gz": (lambda: gzip.compress(tarred()), "another archive (tar)"),
    "locked.zip": (encrypted, "encrypted"),
    "cut.zip": (lambda: zipped({"a.txt": HANDS})[:-30], "damaged"),
    "flipped.zip": (lambda: changed(zipped({"a.txt": CLEAN, "b.txt": HANDS}), -600, 7), "damaged"),
    "understated.zip": (understated, "damaged"),
    "cut.gz": (lambda: gzip.compress(HANDS)[:-20], "damaged"),
    "cut.xz": (lambda: lzma.compress(HANDS)[:-20], "damaged"),
    "text.zip": (lambda: b"Sign in to download", "not really a .zip"),
    "empty.zip": (lambda: zipped({"__MACOSX/._a": "x"}), "no files"),
    "odd.zip": (by_bzip2, "unusual method"),
    "crowded.zip": (crowded_zip, "limit of 20,000 files"),
    "greedy.xz": (greedy_xz, "too much memory"),
    "hands.bz2": (lambda: bz2.compress(HANDS), "a bz2 archive"),
}


def read(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    return list(histories.read_file(path))


def test_a_zip_of_a_folder_gives_each_files_hands():
    first, second = histories.read_file(ROOMS / "folder.zip")
    assert [each.result_of(each.names.index("Ida")) for each in (first, second)] == [650, 150]
    assert first.where.endswith("folder.zip/HandHistory/Ida/a.txt, line 1")


@pytest.mark.parametrize(
    ("name", "pack"),
    [
        ("a.gz", gzip.compress),
        (
            "a.xz",
            lambda data: lzma.compress(data[:999], preset=9) + bytes(4) + lzma.compress(data[999:]),
        ),
        (
            "no-suffix",
            lambda data: zipped({"a": data, "__MACOSX/._a": "\0", "b/.DS_Store": "\0", "b/": ""}),
        ),
    ],
)
def test_an_archive_is_known_by_its_contents(tmp_path, name, pack):
    assert [type(each) for each in read(tmp_path, name, pack(HANDS))] == [Record] * 300


@pytest.mark.parametrize("name", REFUSED)
def test_a_bad_archive_is_refused_before_its_first_hand(tmp_path, name):
    make, words = REFUSED[name]
    (refusal,) = read(tmp_path, name, make())
    assert words in refusal.reason


@pytest.mark.parametrize("pack", [gzip.compress, lzma.compress, lambda data: zipped({"a": data})])
def test_just_under_and_just_over_the_limit(tmp_path, monkeypatch, pack):
    monkeypatch.setattr(splitting, "MOST_MB_UNPACKED", 1)
    fits = CLEAN.encode().ljust(2**20)
    assert isinstance(read(tmp_path, "a", pack(fits))[0], Record)
    assert "limit of 1 MB" in read(tmp_path, "a", pack(fits + b" "))[0].reason


def test_a_folder_gives_its_files_and_archives_and_names_what_is_no_history(tmp_path):
    (tmp_path / "May").mkdir()
    files = {
        "May/a.txt": PACIFIC.encode(),
        "May/Thumbs.db": b"\1",
        "b.gz": gzip.compress(HANDS),
        "c.png": b"\x89\1",
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    *hands, picture = histories.read_file(tmp_path)
    assert (len(hands), picture.where.endswith("c.png")) == (301, True)


def test_endless_text_after_a_hand_is_left_without_being_kept(tmp_path):
    *hands, last = read(tmp_path, "a.txt", HANDS + b"junk " * 2**21)
    assert (len(hands), "No hand starts" in last.reason) == (299, True)
