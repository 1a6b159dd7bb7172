"""Logs must not hold what would let their reader into a link or a club."""

import logging
import re

_SECRET = re.compile(r"(/replay/|/clubs/join/|/clubs/me/)[^/\s]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1…", super().format(record))
