"""Receiving any number of files into one on disk. A file for each would pass a system's limit."""

from io import SEEK_CUR, SEEK_END, SEEK_SET, BufferedReader, RawIOBase
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler

_MOST_IN_MEMORY = 2 << 20


class OneFileHandler(FileUploadHandler):
    def __init__(self, request: Any = None) -> None:
        super().__init__(request)
        self._spool = SpooledTemporaryFile(_MOST_IN_MEMORY)  # noqa: SIM115 (its parts close it)

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        self._spool.write(raw_data)

    def file_complete(self, file_size: int) -> "UploadedFile[Any]":
        part = _Part(self._spool, self._spool.tell() - file_size, file_size)
        return UploadedFile(
            BufferedReader(part, 512), self.file_name, self.content_type, file_size, self.charset
        )


class _Part(RawIOBase):
    """One upload's bytes. Django closes every part when the request ends, and none before."""

    def __init__(self, whole: IO[bytes], start: int, size: int) -> None:
        self._whole, self._start, self._size, self._at = whole, start, size, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = SEEK_SET) -> int:
        if (at := offset + {SEEK_SET: 0, SEEK_CUR: self._at, SEEK_END: self._size}[whence]) < 0:
            raise OSError("That is before the start of the file.")
        self._at = at
        return at

    def readinto(self, buffer: Any) -> int:
        self._whole.seek(self._start + min(self._at, self._size))
        data = self._whole.read(max(min(len(buffer), self._size - self._at), 0))
        buffer[: len(data)], self._at = data, self._at + len(data)
        return len(data)

    def close(self) -> None:
        self._whole.close()
        super().close()
