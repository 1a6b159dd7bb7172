"""Logs must not hold what would let their reader into a link, a history or a club."""

import logging
import re

_SECRET = re.compile(r"(/replay/|/clubs/join/|/me/)[^/\s]+")


class Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _SECRET.sub(r"\1…", super().format(record))
