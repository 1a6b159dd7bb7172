"""The iPoker network's XML: a session's table and player, and then its games.

Real files leave elements open and names unescaped, so the tags are read one by one.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from html import unescape
from itertools import chain, pairwise

from holdem.cards import parse_cards
from holdem.errors import BadHistory, quoted
from holdem.histories.format import Format, HandText
from holdem.histories.formats import joined, rooms
from holdem.histories.formats.hand_lines import ActionLine, Chair, HandLines, Post, record_from
from holdem.histories.formats.rooms import MONEY, hundredths, phrase, squeezed, symbol_in
from holdem.histories.record import Record, is_position
from holdem.histories.skipped import other_game
from holdem.rules import Street

_START = re.compile(
    r"<(session\s+sessioncode\s*=|root>\s*<general>)|<game\s+gamecode\s*=", re.IGNORECASE
)
_END = re.compile(r"</game>(?:\s*</(?:session|root)>)?", re.IGNORECASE)
_TAG = re.compile(r"""<(\w+)((?:\s+\w+\s*=\s*"[^"]*")*+)\s*/?>([^<]*)""")
_ATTRIBUTE = re.compile(r'(\w+)\s*=\s*"([^"]*)"')
_LONGEST_SESSION_HEADER = 4_000
_MONEY = rf"(?:[^\W\d]{{2,3}})?{MONEY}(?: ?[^\W\d]{{2,3}}\.?)?"  # as in RSD2 and 5 kr
_GAME = phrase(rf"(.*?)(?: ({_MONEY}) ?/ ?{_MONEY}.*)?")
_LIMIT_HOLDEM = phrase(r"Hold'?em (?:L|FL|Limit)|LH")
_AMOUNT = phrase(_MONEY)
_DATES = ("%Y-%m-%d", "%d-%b-%Y", "%d/%m/%Y", "%d-%m-%Y", "%d.%m.%Y")
_POSTS = {"1": "small blind", "2": "big blind", "15": "the ante"}
_VERBS = {"0": "folds", "3": "calls", "4": "checks", "5": "bets", "6": "raises", "23": "raises"}
_ALL_IN, _NOT_DEALT_IN = "7", ("8", "9")
_STREETS = {"1": Street.PREFLOP, "2": Street.FLOP, "3": Street.TURN, "4": Street.RIVER}


def recognises(text: str) -> bool:
    return joined.comes_first(_START, text)


def split(text: str, source: str, line: int) -> Iterator[HandText]:
    """Each hand's text is its session's header, on one line, and then its game."""
    header, at = "", 0
    for start, after in pairwise(chain(_START.finditer(text), [None])):
        assert start
        part = text[start.start() : after.start() if after else None]
        at, line = start.start(), line + text.count("\n", at, start.start())
        if start[1]:
            header = _on_one_line(part)
        else:
            hand = HandText("ipoker", header + part, f"{source}, line {line}", line=line)
            end = _END.search(hand.text)
            yield from joined.apart(hand, end.end() if end else len(hand.text), source)


def _on_one_line(header: str) -> str:
    return squeezed(header[:_LONGEST_SESSION_HEADER])


def hold_back(text: str) -> tuple[str, str]:
    *earlier, last = _START.finditer(text)
    pairs = pairwise([*earlier, last])
    headers = [text[one.start() : after.start()] for one, after in pairs if one[1]]
    header = _on_one_line(headers[-1]) if headers and not last[1] else ""
    return text[: last.start()], header + text[last.start() :]


def parse(written: HandText) -> Record:
    facts = dict[str, str]()  # by tag. A game's date comes last, and so replaces its session's.
    players, cards, actions, round_number = [], [], [], "0"
    for tag, attributes, text in _TAG.findall(written.text):
        given = {key.lower(): unescape(value) for key, value in _ATTRIBUTE.findall(attributes)}
        match tag.lower():
            case "player":
                players.append(given)
            case "cards":
                cards.append(given | {"cards": text})
            case "action":
                actions.append(given | {"round": round_number})
            case "round":
                round_number = given.get("no", "")
            case other:
                facts |= {other: squeezed(unescape(text))} | given
    lines = _header(facts)
    try:
        _seat(lines, players)
        _deal(lines, cards)
        for action in sorted(actions, key=lambda each: int(each["no"])):
            _act(lines, action)
    except BadHistory:
        raise
    except (KeyError, ValueError):
        raise BadHistory("The hand is damaged: a seat or an action lacks a part.") from None
    if not lines.collected.total() or lines.button is None:
        raise BadHistory("The hand is cut short or damaged: it gives no winner or no button.")
    if not (small_bet := lines.stakes[0]):  # as in a tournament
        small_bet = max((p.amount for p in lines.posts if p.kind == "big blind"), default=0)
    lines.stakes = small_bet, lines.stakes[1] or 2 * small_bet
    record = record_from(lines)
    others = (name for name in record.names if name != lines.hero)
    return replace(record, is_anonymous=all(map(_is_a_seats_name, others)))


def _is_a_seats_name(name: str) -> bool:
    """As at an anonymous table."""
    return bool(re.fullmatch(r"Player \d\d?", name)) or is_position(name)


def _header(facts: dict[str, str]) -> HandLines:
    game = _GAME.fullmatch(facts.get("gametype", "")[: rooms.LONGEST_LINE])
    if not game or not game[1]:
        raise BadHistory("The session's header is damaged or missing: it does not name the game.")
    if not _LIMIT_HOLDEM.fullmatch(game[1]):
        raise other_game(quoted(game[1]))
    bets = hundredths(game[3]), hundredths(game[4])
    is_real = facts.get("mode", "real") == "real" and "tournamentcode" not in facts
    lines = HandLines(
        facts.get("gamecode", "")[:40],
        bets if game[2] else (_amount(facts.get("bigblind", "0")), 0),
        _when(facts.get("startdate", "")),
        symbol_in(game[2] or "") if is_real else "",
        hero=facts.get("nickname"),
        table=re.sub(r", \d+$", "", facts.get("tablename", "")),
        gives_chips_added=True,
    )
    # Unless a session says that it returns an uncalled bet, that is part of the win.
    pays_back = facts.get("uncalled_bet_enabled", "").lower() != "true"
    lines.pays_back = lambda names, paid: pays_back
    return lines


def _when(text: str) -> datetime | None:
    for date in _DATES:
        for clock in ("%H:%M:%S", "%H:%M"):
            with suppress(ValueError):
                return datetime.strptime(text, f"{date} {clock}")
    return None


def _amount(text: str) -> int:
    if not (amount := _AMOUNT.fullmatch(squeezed(text))):
        raise BadHistory(f"{quoted(text)} is not an amount.")
    return hundredths(amount[1])


def _seat(lines: HandLines, players: list[dict[str, str]]) -> None:
    for player in players:
        if player.get("dealer") == "1":
            lines.button = int(player["seat"])
        if name := player["name"][: rooms.LONGEST_LINE]:
            lines.seat(Chair(int(player["seat"]), name, _amount(player["chips"]), is_away=True))
            lines.collected[name] = _amount(player.get("win") or "0")


def _deal(lines: HandLines, dealt: list[dict[str, str]]) -> None:
    """A card is its suit and then its rank, as in H10."""
    for each in dealt:
        text = " ".join(card[1:] + card[0] for card in each["cards"].split())
        if (kind := each["type"].upper()) in Street.__members__:
            lines.deal(Street[kind], lines.board + parse_cards(text))
        elif kind == "POCKET":
            lines.learn(each["player"], text)


def _act(lines: HandLines, action: dict[str, str]) -> None:
    name, kind, street = action["player"], action["type"], _STREETS.get(action["round"])
    if kind in _NOT_DEALT_IN:
        return
    if action["sum"] == "DP":
        raise BadHistory(rooms.TREATED_AS_ALL_IN)
    if name not in lines.collected:
        raise BadHistory(f"{quoted(name)} acts, but their seat is damaged or missing.")
    amount, number = _amount(action["sum"]), int(action["no"])
    if _POSTS.get(kind) == "big blind" and any(post.kind == "big blind" for post in lines.posts):
        lines.posts.append(Post(name, "extra blind", amount))  # with any dead small blind in it
    elif kind in _POSTS:
        lines.posts.append(Post(name, _POSTS[kind], amount))
    elif kind == _ALL_IN and street is None:
        lines.post_last_chips(name, amount)
    elif kind == _ALL_IN or kind in _VERBS:
        verb = _VERBS.get(kind, "all-in")
        lines.act(ActionLine(name, verb, amount, street, number, is_absent=False, counts="Action"))
    else:
        raise BadHistory(f"Action {number} is of a type that is not known, {quoted(kind)}.")


FORMAT = Format("ipoker", "iPoker XML", recognises, split, parse, hold_back=hold_back)
