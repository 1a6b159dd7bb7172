"""What rooms' texts share: the patterns for money and times, and how a file is cut into hands.

One file may hold hands from several rooms.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from heapq import merge
from itertools import chain, islice, pairwise

from holdem.errors import BadHistory
from holdem.histories.format import HandText
from holdem.histories.formats.bovada_structure import with_structures
from holdem.histories.times import from_zone

LONGEST_LINE = 600
CANCELLED = "The room cancelled this hand."
TREATED_AS_ALL_IN = "Our rules cannot treat a disconnected player as all-in."
ONLY_ENGLISH = "only English is read. Have the room's program save its hand histories in English."
_SIGNS = "$€£₹¥₽₮"
_BEFORE = rf"(?:[A-Z]{{0,2}}[{_SIGNS}]|Rs\.?)"
_DIGITS = (
    r"[1-9][0-9]{0,2}(?:\.[0-9]{3}){1,3}(?:,[0-9]{1,2})?"
    r"|[0-9]{1,12}(?:[, ][0-9]{3}){0,3}(?:[.,][0-9]{1,2})?"
)
MONEY = rf"(?:{_BEFORE} ?)?({_DIGITS})(?: ?[{_SIGNS}])?"
_WHEN = re.compile(
    r"(\d{4})[/-](\d\d?)[/-](\d\d?)[ -]+(\d\d?):(\d\d?)(?::(\d\d?))?"
    r"(?: ?([AaPp])\.?[Mm]\b\.?)?(?: \(?([A-Za-z]{2,4})\b)?"
)

_BOVADA = r"(?:Ignition|Bovada|Bodog(?:[ .]?\w{2,6})?)[ \t]+Hand[ \t]*+#?[ \t]*C?\d"
_PACIFIC = r"\*{5}[ \t]+(?!Betfair)\S[^\n*]{0,40}Hand[ \t]+History[ \t]+for[ \t]+Game"
_UNREADABLE = {
    "Full Tilt": r"Full ?Tilt ?Poker Game #\d+: (?:Table|.{0,200}, Table) ",
    "Betfair": r"\*{5} Betfair Poker Hand History",
    "partypoker": r"\*{5} Hand History for Game(?! #)",
    "Ongame": r"\*{5} History for hand",
    "Poker Mavens": r"Hand #\d+-\d+ - \d{4}-",
    "Winamax": r"Winamax Poker - ",
    "the Winning Poker Network": r"(?:Game )?Hand #\d+ - |Game started at: \d",
    "iPoker, as text and not XML": r"GAME #\d+(?: Version:|: Texas Hold'em)",
    "Microgaming": r"<Game hhversion=",
    "Merge": r"<description type=",
    "Absolute Poker": r"Stage #\w+: ",
    "Everleaf": r"Everleaf Gaming Game #\d",
    "Cake": r"Hand#\w+ - .{1,100} -- ",
    "Kings Club": r"#\d{5,}: [\w' ]{1,40} - [\d/.,]+ *$",
}
_NOT_A_ROOMS = {
    "PHH": r"variant *= *[\"'][\w/]+[\"'] *$",
    "iPoker XML": r"(?:</game>\s{0,9})?<game\s+gamecode\s*=",
    "Open Hand History JSON": r'\[?\s{0,9}\{\s{0,9}"ohh" ?:',
}
_ANY = re.IGNORECASE | re.MULTILINE
# A first line ends with the time, which no chat line or name can imitate, or with the file.
_NUMBERED = (
    r"(?:Game|Hand)[ \t]*# ?\w"
    r"(?:.{0,300}\d:\d\d?(?:[ \t\w()\]]{0,12}| \w{1,12} \w{1,12} Time)[ \t]*$|.{0,300}\Z)"
)
_OTHERS = "|".join([_BOVADA, _PACIFIC, *_UNREADABLE.values(), *_NOT_A_ROOMS.values()])
_HEADER = re.compile(rf"^[ \t]*+(?:{_OTHERS}|[\w.' \t-]{{0,40}}{_NUMBERED})", _ANY)
# Files that were joined may have one straight after the last hand's last word.
_JOINED = re.compile(
    rf"(?:PokerStars|Bovada|Bodog|Ignition) [\w ]{{0,12}}{_NUMBERED}", re.MULTILINE
)
_UNDER_WAY = re.compile(r"\*\*\*[ \t]*(?:HOLE[ \t]+CARDS|SUMMARY)[ \t]*\*\*\*[ \t]*$", _ANY)
_OPENING = re.compile(
    r"^[ \t]*+(?:Seat[ \t]*\d{1,6}[ \t]*:.{1,200}in[ \t]+chips[^()\n]{0,40}\)(?: is sitting out)?"
    r"|Table Info: Version:.{0,200}"
    r"|Table\b.{0,200}\bthe[ \t]+button|\*\*\*[ \t]*HOLE[ \t]+CARDS[ \t]*\*\*\*)[ \t]*$",
    _ANY,
)
_TABLE = re.compile(r"^[ \t]*+Table\b.{0,200}\d[ \t]+is[ \t]+the[ \t]+button[ \t]*$", _ANY)
_CLOSING = re.compile(r"\s*(?:Seat[ +]*\d|Board|Total pot|\*\*\*)", re.IGNORECASE)
_IS_BOVADA = re.compile(rf"\s*[\w.' \t-]{{0,40}}{_BOVADA}", re.IGNORECASE)
_IS_PACIFIC = re.compile(rf"\s*{_PACIFIC}", re.IGNORECASE)
_ODD_BLIND = re.compile(
    r"(?:posts? (?:an? |the )?)?(?:half[ -])?(straddle|kill)s?\b", re.IGNORECASE
)
_SEAT_IN = {
    "platz": "German",
    "sitz": "German",
    "siège": "French",
    "place": "French",
    "asiento": "Spanish",
    "lugar": "Portuguese",
    "posto": "Italian",
    "stoel": "Dutch",
    "miejsce": "Polish",
    "место": "Russian",
}
_A_SEATS_LINE = re.compile(r"^[ \t]*([^\W\d]{2,12}) ?\d\d? ?: ?\S.{0,80}\(.*\d.*\)", re.MULTILINE)
_BOVADAS_DEAL = re.compile(r": Card dealt to a spot \[[\w ]*\] *$", _ANY)


def phrase(pattern: str) -> re.Pattern[str]:
    """To be matched against text that has been through `squeezed`."""
    return re.compile(pattern, re.IGNORECASE)


def squeezed(text: str) -> str:
    return " ".join(text.split())


def hundredths(amount: str | None) -> int:
    if not amount:
        return 0
    if amount.isdigit():
        return 100 * int(amount)
    return int(100 * Decimal(re.sub(r"[,. ](?=\d{3})", "", amount).replace(",", ".")))


def symbol_in(money: str) -> str:
    return "₹" if "rs" in money.lower() else next((sign for sign in _SIGNS if sign in money), "")


def time_in(header: str) -> datetime | None:
    """The last, which is in Eastern Time unless it names another zone."""
    for *numbers, half, zone in _WHEN.findall(header)[-1:]:
        with suppress(ValueError):
            year, month, day, hour, minute, second = (int(part or 0) for part in numbers)
            if half:
                hour = hour % 12 + 12 * (half in "Pp")
            return from_zone(datetime(year, month, day, hour, minute, second), zone)
    return None


def recognises(text: str) -> bool:
    return bool(_HEADER.search(text) or _JOINED.search(text) or _UNDER_WAY.search(text))


def other_site(name: str) -> BadHistory:
    return BadHistory(f"This hand is from {name}, in a format that cannot be read.")


def refuse_other_format(hand: str) -> None:
    start = hand.lstrip()[:400]
    for name, sign in (_UNREADABLE | _NOT_A_ROOMS).items():
        if re.match(sign, start, _ANY):
            if name in _UNREADABLE:
                raise other_site(name)
            raise BadHistory(
                f"This hand is in {name}, and its file began in another format. "
                "Import the files that were joined one at a time."
            )


def refuse_odd_blind(words: str) -> None:
    """`words` follow a player's name."""
    if odd := _ODD_BLIND.match(words):
        raise BadHistory(f"This hand has a {odd[1].lower()}, which the coach does not play.")


def refuse_other_language(text: str) -> None:
    """It goes by the word that starts each seat's line."""
    words = [word.lower() for word in _A_SEATS_LINE.findall(text)]
    if len(words) > 1 and words[0] == words[1] and "seat" not in words:
        language = _SEAT_IN.get(words[0], "another language")
        raise BadHistory(f"This hand is in {language}, and {ONLY_ENGLISH}")


def split(text: str, source: str, line: int) -> Iterator[HandText]:
    return with_structures(_hands(text, source, line), source)


def _hands(text: str, source: str, line: int) -> Iterator[HandText]:
    at = 0
    for start, end in pairwise(chain(_starts(text), [len(text)])):
        at, line, hand = start, line + text.count("\n", at, start), text[start:end]
        yield HandText(_room_of(hand), hand, f"{source}, line {line}", line=line)


def _room_of(hand: str) -> str:
    if _IS_BOVADA.match(hand) or (not _HEADER.match(hand) and _BOVADAS_DEAL.search(hand)):
        return "bovada"
    return "888" if _IS_PACIFIC.match(hand) else "pokerstars"


def _starts(text: str) -> Iterator[int]:
    """A hand whose first line is damaged or missing is found by its table and its seats."""
    headers = _headers(text)
    first = next(headers, len(text))
    if _UNDER_WAY.search(text, 0, first) and (opening := _OPENING.search(text, 0, first)):
        yield from _hands_in(text, _line_above(text, opening.start()), first)
    for start, end in pairwise(chain([first], headers, [len(text)])):
        if start < end:
            yield from _hands_in(text, start, end)


def _headers(text: str) -> Iterator[int]:
    found = merge(_HEADER.finditer(text), _JOINED.finditer(text), key=re.Match.start)
    end = 0
    for header in found:
        if header.start() >= end:
            yield header.start()
            end = header.end()


def _hands_in(text: str, start: int, end: int) -> Iterator[int]:
    """A hand has one table line, so a second starts another however early the first was cut."""
    later = islice(_TABLE.finditer(text, start, end), 1, None)
    above = (_line_above(text, table.start()) for table in later)
    cuts = dict.fromkeys([start, *(at for at in above if not _TABLE.match(text, at)), end])
    for each in pairwise(cuts):
        yield from _hands_dealt_in(text, *each)


def _hands_dealt_in(text: str, start: int, end: int) -> Iterator[int]:
    yield start
    while (under_way := _UNDER_WAY.search(text, start, end)) and (
        opening := _OPENING.search(text, under_way.end(), end)
    ):
        yield _line_above(text, opening.start())
        start = opening.start()


def _line_above(text: str, opening: int) -> int:
    """Where the damaged first line starts, unless that line ends the hand before."""
    window = max(opening - 1000, 0)
    above = text[window:opening].rstrip()
    start = window + above.rfind("\n") + 1
    return opening if not above or _CLOSING.match(text, start) else start
