"""Spots that were found ahead of time. docs/development.md says how to find them again."""

from functools import cache
from pathlib import Path

from msgspec import Struct, json

from coach.analysis import VERSION
from game.course.search import Found, Series

SHIPPED = Path(__file__).with_name("shipped.json")


class _Shipped(Struct):
    coach: int
    series: dict[str, list[Found]]


@cache
def _loaded() -> _Shipped:
    return json.decode(SHIPPED.read_bytes(), type=_Shipped)


def shipped(series: Series) -> list[Found]:
    """In the order of their hands. Another coach's answers are not trusted."""
    return _loaded().series.get(series.key, []) if _loaded().coach == VERSION else []
