"""The files in a zip, gz or xz archive, read a little at a time and only up to a limit."""

import gzip
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from io import SEEK_END, BufferedReader, RawIOBase
from pathlib import PurePosixPath
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from holdem.errors import BadHistory, quoted

MOST_FILES = 20_000
_AT_ONCE = 1 << 20
_LARGEST_LISTING = 8 << 20  # of a zip's files. It is read whole, and swells tenfold in memory.
_XZ_MEMORY = 80 << 20  # `xz -9` needs 65 MB
_SIGNATURES = {
    "zip": rb"PK(?:\x03\x04|\x05\x06|\x07\x08)",
    "gz": rb"\x1f\x8b",
    "xz": rb"\xfd7zXZ\x00",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "rar": rb"Rar!\x1a\x07",
    "bz2": rb"BZh[1-9]1AY&SY",
    "tar": rb"(?s:.{257})ustar[ \x00]",
}
_READ = ("zip", "gz", "xz")
_DOCUMENTS = (".docx", ".xlsx", ".odt", ".ods")  # which are zips inside
_CLUTTER = re.compile(r"(?:^|/)(?:__MACOSX/|\.DS_Store$|\._[^/]*$|Thumbs\.db$|desktop\.ini$)")
_DAMAGE = (BadZipFile, gzip.BadGzipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)


class BadArchive(BadHistory):
    """An archive that is refused whole."""


class Allowance:
    """What some archives may unpack to between them."""

    def __init__(self, megabytes: int) -> None:
        self._megabytes, self._left = megabytes, megabytes << 20

    def spend(self, size: int) -> None:
        self._left -= size
        if self._left < 0:
            raise BadArchive(f"It unpacks past the limit of {self._megabytes:,} MB.")


def is_clutter(name: str) -> bool:
    """Whether it is a file that an operating system leaves in folders."""
    return bool(_CLUTTER.search(name))


def files_in(file: IO[bytes], name: str, allowance: Allowance) -> Iterator[tuple[str, IO[bytes]]]:
    """Each file's name and contents. One that is no archive holds only itself.

    An archive is unpacked twice, so that any fault is raised before its first file is given.
    """
    if not (kind := _kind_of(file.read(300), name)):
        if (suffix := PurePosixPath(name).suffix.lower()[1:]) in _READ:
            raise _damaged(suffix)
        file.seek(0)
        yield name, file
        return
    if kind not in _READ:
        raise BadArchive(f"It is a {kind} archive. Unpack it, or make a zip of its files.")
    with _refusing_damage(kind):
        for inner, contents in _members(file, name, kind, allowance):
            start = contents.read(300)
            if nested := _kind_of(start, inner if kind == "zip" else ""):
                which = (
                    f", {quoted(PurePosixPath(inner).name)}" if kind == "zip" else f" ({nested})"
                )
                raise BadArchive(f"It holds another archive{which}. Unpack the outer one first.")
            more = start
            while more:
                allowance.spend(len(more) if kind != "zip" else 0)  # A zip's were listed.
                more = contents.read(_AT_ONCE)
    yield from _members(file, name, kind, None)


def _kind_of(start: bytes, name: str) -> str | None:
    if name.lower().endswith(_DOCUMENTS):
        return None
    return next((kind for kind, sign in _SIGNATURES.items() if re.match(sign, start)), None)


@contextmanager
def _refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except BadArchive:
        raise
    except (*_DAMAGE, ValueError, OSError):  # A zip's wrong offset makes a seek fail.
        raise _damaged(kind) from None


def _members(
    file: IO[bytes], name: str, kind: str, allowance: Allowance | None
) -> Iterator[tuple[str, IO[bytes]]]:
    file.seek(0)
    if kind != "zip":
        unpacked: Any = gzip.open(file) if kind == "gz" else BufferedReader(_Xz(file))  # noqa: SIM115
        yield name, unpacked
        return
    guarded: Any = _SmallReads(file)
    with ZipFile(guarded) as archive:
        listed = [each for each in archive.infolist() if not each.filename.endswith("/")]
        listed = [each for each in listed if not is_clutter(each.filename)]
        if allowance:
            _check_listing(listed, allowance)
        for member in listed:
            with archive.open(member) as contents:
                yield f"{name}/{member.filename}", contents


def _check_listing(listed: list[ZipInfo], allowance: Allowance) -> None:
    """A member is never unpacked past the size that is listed for it."""
    if not listed:
        raise BadArchive("It holds no files.")
    if len(listed) > MOST_FILES:
        raise _too_many_files()
    if any(each.flag_bits & 1 for each in listed):
        raise BadArchive("It is encrypted. Unpack it with its password, and choose the folder.")
    if any(each.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for each in listed):
        raise BadArchive("It is packed by an unusual method. Unpack it, and choose the folder.")
    allowance.spend(sum(each.file_size for each in listed))


def _damaged(kind: str) -> BadArchive:
    return BadArchive(f"It is damaged, cut short, or not really a .{kind} file.")


def _too_many_files() -> BadArchive:
    return BadArchive(f"It is past the limit of {MOST_FILES:,} files.")


class _SmallReads:
    """A file for `ZipFile`, whose only large read is that of the listing."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, file.seek(0, SEEK_END)
        self.seek, self.tell, self.seekable = file.seek, file.tell, file.seekable

    def read(self, size: int = -1) -> bytes:
        if min(size, self._size) > _LARGEST_LISTING:
            raise _too_many_files()
        return self._file.read(size)


class _Xz(RawIOBase):
    """`lzma.open` takes as much memory as a file asks for."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._unpacker = file, lzma.LZMADecompressor(memlimit=_XZ_MEMORY)

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while True:
            packed = b""
            if self._unpacker.eof:  # Another stream may follow, after some padding.
                if not (packed := (self._unpacker.unused_data + self._file.read(64)).lstrip(b"\0")):
                    return 0
                self._unpacker = lzma.LZMADecompressor(memlimit=_XZ_MEMORY)
            elif self._unpacker.needs_input and not (packed := self._file.read(_AT_ONCE // 16)):
                raise EOFError
            try:
                data = self._unpacker.decompress(packed, len(buffer))
            except lzma.LZMAError as error:
                if "Memory" in str(error):
                    raise BadArchive(
                        "It takes too much memory to unpack. Use xz -9 or less."
                    ) from None
                raise
            if data:
                buffer[: len(data)] = data
                return len(data)
