"""When a hand was played. Records keep Eastern Time, as PokerStars does."""

import re
from collections import defaultdict
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

EASTERN = "America/New_York"
# Rooms write the first five all year round. IANA's database lacks the rest, or has several of each.
_ZONES = {
    **dict.fromkeys(["ET", "EST", "EDT"], EASTERN),
    **dict.fromkeys(["CT", "CST", "CDT"], "America/Chicago"),
    **dict.fromkeys(["MT", "MST", "MDT"], "America/Denver"),
    **dict.fromkeys(["PT", "PST", "PDT"], "America/Los_Angeles"),
    **dict.fromkeys(["CET", "CEST"], "Europe/Paris"),
    "AET": "Australia/Sydney",
    "AKT": "America/Anchorage",
    "ART": "America/Argentina/Buenos_Aires",
    "AT": "America/Halifax",
    "BRT": "America/Sao_Paulo",
    "CCT": "Asia/Shanghai",
    "HT": "Pacific/Honolulu",
    "IST": "Asia/Kolkata",
    "MSK": "Europe/Moscow",
    "NT": "America/St_Johns",
    "NZT": "Pacific/Auckland",
    "SGT": "Asia/Singapore",
}
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(\d\d?):?(\d\d)?")


def eastern(moment: datetime) -> datetime:
    return moment.astimezone(ZoneInfo(EASTERN)).replace(tzinfo=None)


def moment_of(clock: datetime) -> datetime | None:
    """The moment that a record's time stands for. None for a year that no hand can have."""
    return clock.replace(tzinfo=ZoneInfo(EASTERN)) if 1970 < clock.year < 9000 else None


def from_zone(clock: datetime, zone: str) -> datetime:
    """A time in a zone that is not known stays as it was written."""
    if (name := _ZONES.get(zone.strip().upper(), zone.strip())) in ("", EASTERN):
        return clock
    try:
        return eastern(clock.replace(tzinfo=_zone_called(name)))
    except (LookupError, ValueError, OSError, OverflowError):
        return clock


def _zone_called(name: str) -> tzinfo:
    if offset := _OFFSET.fullmatch(name.upper()):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    try:
        return ZoneInfo(name)
    except LookupError:
        return _abbreviations()[name.upper()]


@cache
def _abbreviations() -> dict[str, timezone]:
    """Those of IANA's that stand for one offset everywhere, such as BST and AEST."""
    offsets: defaultdict[str, set[timedelta]] = defaultdict(set)
    for zone in map(ZoneInfo, available_timezones()):
        for season in (datetime(2025, month, 15, tzinfo=zone) for month in (1, 7)):
            offsets[season.tzname() or ""].add(season.utcoffset() or timedelta())
    return {name: timezone(found.pop()) for name, found in offsets.items() if len(found) == 1}
