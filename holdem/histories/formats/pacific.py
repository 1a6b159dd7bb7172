"""The text of 888poker, which was Pacific Poker, and of its skins, such as WSOP.com."""

from contextlib import suppress
from datetime import datetime

from holdem.cards import parse_cards
from holdem.errors import BadHistory, quoted
from holdem.histories.format import Format, HandText
from holdem.histories.formats import rooms
from holdem.histories.formats.hand_lines import ActionLine, Chair, HandLines, Post, record_from
from holdem.histories.formats.rooms import (
    LONGEST_LINE,
    MONEY,
    hundredths,
    phrase,
    squeezed,
    symbol_in,
)
from holdem.histories.record import Record
from holdem.histories.skipped import other_game
from holdem.rules import Street
from holdem.rules.pots import unmatched

_CARDS = r"\[([\w ,]*)\]"
_AMOUNT = rf"\[ ?{MONEY}(?: [A-Z]{{3}})?(?: ?\+ ?{MONEY})? ?\]"
_NUMBER = phrase(r"for Game (\w+)")
_GAME = phrase(
    rf"({MONEY} ?/ ?{MONEY}) Blinds (.*?) ?- ?\*\*\*"
    r"(?: ?(\d\d?) (\d\d?) (\d{4}) (\d\d?):(\d\d):(\d\d))?.*"
)
_LIMIT_HOLDEM = phrase(r"(?:Fix(?:ed)? )?Limit Hold'?em(?: Jackpot table)?")
_TABLE = phrase(r"(Tournament\b.*?)?Table (.*?)(?: \d+ Max)?(?: \(([\w ]*)\))?")
_BUTTON = phrase(r"Seat (\d\d?) is the button")
_CHAIR = phrase(rf"Seat (\d\d?) ?: ?(.+) \( ?{MONEY}(?: [A-Z]{{3}})? ?\)")
_MARKER = phrase(rf"\*\* ?(?:Dealing (down cards|flop|turn|river)|(Summary)) ?\*\*(?: ?{_CARDS})?")
_DEALT = phrase(rf"Dealt to (.+?) ?{_CARDS}")
_ANY_CARDS = phrase(r"(?m)^(?:Dealt to|\*\* ?Dealing) .{0,80}\[([^\[\]\n]{0,80})\] *$")
_ENGLISH_CARD = phrase(r"(?:(?:[2-9TJQKA]|10)[cdhs])+|[x?*-]+")
_NEXT_HAND = phrase(r"#Game No ?: ?\d+$")  # which a file may run into the last line of this one
# Each of these is the rest of a line that starts with a player's name.
_POST = phrase(rf"posts (small blind|big blind|dead blind|ante) ?{_AMOUNT}")
_ACT = phrase(rf"(folds|checks|calls|bets|raises)(?: ?{_AMOUNT})?")
_SHOW = phrase(rf"(shows|mucks) ?{_CARDS}.*")
_COLLECT = phrase(rf"collected ?{_AMOUNT}")
_POSTS = {"ante": "the ante", "dead blind": "small & big blinds"}


def parse(written: HandText) -> Record:
    text = [_NEXT_HAND.sub("", squeezed(line[:LONGEST_LINE])) for line in written.text.split("\n")]
    (_, banner), *rest = ((n, line) for n, line in enumerate(text, written.line) if line)
    reader = _Reader(_header(banner, rest[0][1] if rest else ""))
    _refuse_foreign_cards(written.text)
    for number, line in rest[1:]:
        reader.read(line, number)
    return record_from(reader.finish())


def _refuse_foreign_cards(text: str) -> None:
    """The room keeps its English words in every language, except for the cards."""
    for card in " ".join(_ANY_CARDS.findall(text)).replace(",", " ").split():
        if not _ENGLISH_CARD.fullmatch(card):
            raise BadHistory(
                f"The card {quoted(card)} is damaged or in another language, and "
                + rooms.ONLY_ENGLISH
            )


def _header(banner: str, about: str) -> HandLines:
    if not (number := _NUMBER.search(banner)) or not (game := _GAME.fullmatch(about)):
        raise BadHistory("The first lines are damaged: they do not give a number and the blinds.")
    if not _LIMIT_HOLDEM.fullmatch(game[4]):
        raise other_game(quoted(game[4]))
    played, big_blind = None, hundredths(game[3])
    with suppress(ValueError):
        day, month, year, hour, minute, second = map(int, game.groups("")[4:])
        played = datetime(year, month, day, hour, minute, second)
    stakes = big_blind, 2 * big_blind
    return HandLines(number[1][:40], stakes, played, symbol_in(game[1]), gives_chips_added=True)


class _Reader:
    def __init__(self, lines: HandLines) -> None:
        self.lines, self.part, self.street = lines, "seats", Street.PREFLOP
        self.wins: list[tuple[str, int]] = []

    def read(self, line: str, number: int) -> None:
        lines = self.lines
        if marker := _MARKER.fullmatch(line):
            self.part = (marker[1] or marker[2]).lower()
            if self.part.upper() in Street.__members__:
                self.street = Street[self.part.upper()]
                lines.deal(self.street, lines.board + parse_cards(marker[3] or ""))
        elif self.part == "seats" and (chair := _CHAIR.fullmatch(line)):
            # A player who is waiting to be dealt in has a seat's line like any other.
            lines.seat(Chair(int(chair[1]), chair[2], hundredths(chair[3]), is_away=True))
        elif not lines.chairs:
            self._table(line)
        elif (dealt := _DEALT.fullmatch(line)) and not lines.actions:
            lines.hero = dealt[1]
            lines.learn(dealt[1], dealt[2])
        else:
            for name in sorted((chair.name for chair in lines.chairs), key=len):
                if line.startswith(f"{name} ") and self._does(name, line[len(name) + 1 :], number):
                    return

    def finish(self) -> HandLines:
        lines = self.lines
        if self.part != "summary":
            raise BadHistory("The hand is cut short: it has no summary.")
        if not self.wins:
            raise BadHistory("The summary is cut short, or what was won in it cannot be read.")
        if lines.button is None or not lines.chairs:
            raise BadHistory("The hand is damaged: it does not give the button and the seats.")
        if not lines.actions and not any(post.kind == "big blind" for post in lines.posts):
            raise BadHistory(rooms.CANCELLED)
        lines.pays_back = self._pays_back
        return lines

    def _pays_back(self, names: tuple[str, ...], paid: list[int]) -> bool:
        """An uncalled bet is sometimes a win of its own, beside that of the pot."""
        chips, returned = self.lines.chips, dict(zip(names, unmatched(paid), strict=True))
        return len(self.wins) > 1 and any(returned[name] == chips(won) for name, won in self.wins)

    def _table(self, line: str) -> None:
        if button := _BUTTON.fullmatch(line):
            self.lines.button = int(button[1])
        elif table := _TABLE.fullmatch(line):
            self.lines.table = table[2]
            if table[1] or "play" in (table[3] or "").lower():  # whose chips may have a sign too
                self.lines.symbol = ""

    def _does(self, name: str, words: str, number: int) -> bool:
        lines = self.lines
        if self.part == "seats" and words.lower() == "folds":  # which declines to post a blind
            return True
        if act := _ACT.fullmatch(words):
            verb, amount = act[1].lower(), hundredths(act[2])
            lines.act(ActionLine(name, verb, amount, self.street, number, is_absent=False))
        elif post := _POST.fullmatch(words):
            kind, amount = post[1].lower(), hundredths(post[2]) + hundredths(post[3])
            lines.posts.append(Post(name, _POSTS.get(kind, kind), amount))
        elif show := _SHOW.fullmatch(words):
            lines.learn(name, show[2])
            if show[1].lower() == "mucks":
                lines.mucked.append(name)
        elif win := _COLLECT.fullmatch(words):
            self.wins.append((name, hundredths(win[1])))
            lines.collected[name] += hundredths(win[1])
        else:
            rooms.refuse_odd_blind(words)
            return False
        return True


FORMAT = Format("888", "888poker text", rooms.recognises, rooms.split, parse)
