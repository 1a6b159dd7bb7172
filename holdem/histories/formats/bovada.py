"""The text of Bovada, Bodog and Ignition, which names players by position and gives all cards."""

from dataclasses import replace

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
    time_in,
)
from holdem.histories.record import Record
from holdem.histories.skipped import other_game
from holdem.rules import Street

_CARDS = r"\[([\w ]*)\]"
_HEADER = phrase(r"[^#]*?(?:Hand|(?<!TBL)#) ?C?(\d+):? (?:(?:TBL|Zone Poker ID) ?# ?\w+ )?(.*)")
_TABLE = phrase(r"TBL ?# ?(\w+)")
_LIMIT_HOLDEM = phrase(r"HOLD'?EM(?:.* Fixed[ -]?| )Limit\b")
_OTHER_LIMIT = phrase(r"(?:No|Pot)[ -]?Limit")
_UNNAMED_LIMIT = phrase(r"HOLD'?EM Tournament")
_GAME = phrase(r"(.*?)(?: \[| - | #|$)")
_NAME = r"([a-z][a-z0-9+ ]*?)( ?\[ME\])?"
_CHAIR = phrase(rf"Seat ?(\d+) ?: ?{_NAME} ?\( ?({MONEY}) in chips ?\)")
_POSITIONS = ["small blind", "big blind", "utg", *(f"utg+{n}" for n in range(1, 8)), "dealer"]
_BY_A_PLAYER = phrase(rf"{_NAME} ?: ?(.*)")
_BUTTON = phrase(r"Set dealer.*\[(\d+)\]")
_POSTS = {
    phrase(rf"(?:Ante/)?Small Blind {MONEY}"): "small blind",
    phrase(rf"Big blind(?:/Bring in)? {MONEY}"): "big blind",
    phrase(rf"Posts chip {MONEY}"): "extra blind",
    phrase(rf"Posts dead chip {MONEY}"): "small & big blinds",
    phrase(rf"Ante chip {MONEY}"): "the ante",
}
_DEALT = phrase(rf"Card dealt to a spot {_CARDS}")
_ACT = phrase(
    r"(fold|check|call|bet|raise|all-in)s?(?: chip info)?(?: ?\(([\w -]*)\))?"
    rf"(?: {MONEY}(?: to {MONEY})?)?(?: (?:& shows )?{_CARDS})?"
)
_ABSENT = phrase(r"time|disconnect|auth")  # a player who leaves gets "Folds (auth)"
_RESULT = phrase(rf"Hand result(?: ?- ?Side pot)? {MONEY}")
_MARKER = phrase(r"\*\*\* ?(HOLE CARDS|FLOP|TURN|RIVER|SUMMARY) ?\*\*\*(.*)")
_TO_THE_TABLE = phrase(rf"Card dealt to table {_CARDS}")
_TOTAL = phrase(rf"Total Pot ?\( ?{MONEY} ?\)(?: ?\| ?Rake ?\( ?{MONEY} ?\))?.*")
_BOARD = phrase(rf"Board ?{_CARDS}")


def parse(written: HandText) -> Record:
    header, *rest = (squeezed(line[:LONGEST_LINE]) for line in written.text.split("\n"))
    reader = _Reader(_header(header))
    for number, line in enumerate(rest, start=written.line + 1):
        reader.read(line, number)
    lines = reader.finish()
    if "tournament" in header.lower():
        _seat_by_position(lines)
    return replace(record_from(lines), is_anonymous=True)


def _header(line: str) -> HandLines:
    if not (header := _HEADER.fullmatch(line)):
        raise BadHistory("The first line is damaged or missing: it gives no hand number.")
    if not _LIMIT_HOLDEM.match(header[2]):
        game = _GAME.split(header[2], maxsplit=1)[1]
        if limit := _OTHER_LIMIT.search(header[2]):
            game = f"{game.split()[0]} {limit[0]}"
        elif _UNNAMED_LIMIT.match(game):
            raise BadHistory(
                "This tournament does not say whether it is fixed limit, and has too few bets to "
                "tell. Import its whole file, under the name that the room gave it."
            )
        raise other_game(quoted(game))
    table = _TABLE.search(line)
    return HandLines(header[1][:40], (0, 0), time_in(header[2]), table=table[1] if table else "")


class _Reader:
    def __init__(self, lines: HandLines) -> None:
        self.lines, self.part = lines, "SEATS"
        self.names: dict[str, str] = {}  # by the same in lower case

    def read(self, line: str, number: int) -> None:
        lines = self.lines
        if marker := _MARKER.fullmatch(line):
            self.part = marker[1].upper()
            if self.part in Street.__members__:
                lines.deal(Street[self.part], parse_cards(marker[2]))
        elif self.part == "SUMMARY":
            self._summary(line)
        elif cards := _TO_THE_TABLE.fullmatch(line):
            lines.board += parse_cards(cards[1])[: 6 - len(lines.board)]
        elif chair := _CHAIR.fullmatch(line):
            # Whoever is dealt in has a line with their cards.
            lines.seat(Chair(int(chair[1]), chair[2], hundredths(chair[5]), is_away=True))
            self.names[chair[2].lower()], lines.symbol = chair[2], symbol_in(chair[4])
            lines.hero = chair[2] if chair[3] else lines.hero
        elif said := _BY_A_PLAYER.fullmatch(line):
            if button := _BUTTON.fullmatch(said[3]):
                lines.button = int(button[1])
            elif name := self.names.get(said[1].lower()):
                (self._posts if self.part == "SEATS" else self._does)(name, said[3], number)
            elif _DEALT.fullmatch(said[3]):
                raise BadHistory(
                    f"{quoted(said[1])} is dealt in on line {number}, but their seat's line is "
                    "damaged or missing."
                )

    def finish(self) -> HandLines:
        lines = self.lines
        if not lines.total_pot:
            raise BadHistory("The hand is cut short: it has no summary with a total pot.")
        lines.chairs = [
            each._replace(is_away=each.name not in lines.holes) for each in lines.chairs
        ]
        small_bet = _small_bet(lines)
        lines.stakes = small_bet, 2 * small_bet
        if lines.button is None:  # it is at an empty seat, just before the blinds
            blinds = [post.name for post in lines.posts if post.kind.endswith(" blind")]
            lines.button = next((c.number - 1 for c in lines.chairs if [c.name] == blinds[:1]), 0)
        return lines

    def _posts(self, name: str, words: str, number: int) -> None:
        for pattern, kind in _POSTS.items():
            if post := pattern.fullmatch(words):
                self.lines.posts.append(Post(name, kind, hundredths(post[1])))
        if (act := _ACT.fullmatch(words)) and act[1].lower() == "all-in":
            self.lines.post_last_chips(name, hundredths(act[3]))
        rooms.refuse_odd_blind(words)

    def _does(self, name: str, words: str, number: int) -> None:
        lines = self.lines
        if act := _ACT.fullmatch(words):
            verb = act[1].lower() + ("" if "-" in act[1] else "s")
            is_absent = bool(_ABSENT.search(act[2] or ""))
            # The oldest hands mark no streets, so the order of the actions must give them.
            lines.act(ActionLine(name, verb, hundredths(act[4] or act[3]), None, number, is_absent))
        elif dealt := _DEALT.fullmatch(words):
            lines.learn(name, dealt[1])
        elif result := _RESULT.fullmatch(words):
            lines.collected[name] += hundredths(result[1])
        elif words.lower().startswith("mucks"):
            lines.mucked.append(name)
        elif words.lower().startswith("return uncalled"):
            lines.returns_a_bet = True

    def _summary(self, line: str) -> None:
        lines = self.lines
        if total := _TOTAL.fullmatch(line):
            lines.total_pot = hundredths(total[1])
            lines.rake = hundredths(total[2]) if total[2] else None
        elif (board := _BOARD.fullmatch(line)) and (cards := parse_cards(board[1])):
            if cards[: len(lines.board)] != lines.board:
                raise BadHistory("The board in the summary is not the one that was dealt.")
            lines.board = cards


def _seat_by_position(lines: HandLines) -> None:
    """A tournament's seat numbers are its entrants' numbers, and say nothing of the order."""
    for chair in lines.chairs:
        if chair.name.lower() not in _POSITIONS:
            raise BadHistory(f"{quoted(chair.name)} is not a position at the table.")
    lines.chairs = [c._replace(number=_POSITIONS.index(c.name.lower())) for c in lines.chairs]
    lines.button = len(_POSITIONS)
    if sum(not chair.is_away for chair in lines.chairs) == 2:  # then the big blind comes first
        blinds = {post.name for post in lines.posts if post.kind == "big blind"}
        lines.button = next(c.number - 1 for c in lines.chairs if c.name in blinds)


def _small_bet(lines: HandLines) -> int:
    """No line gives the stakes, and an all-in big blind may be short of them."""
    posted = {post.kind: post for post in reversed(lines.posts)}
    stacks = {chair.name: chair.stack for chair in lines.chairs}
    if not (big := posted.get("big blind")):
        raise BadHistory("Nobody posts the big blind.")
    if sum(post.amount for post in lines.posts if post.name == big.name) < stacks[big.name]:
        return big.amount
    small = posted.get("small blind", Post("", "", 0))
    first = next((each for each in lines.actions if each.amount), None)
    if first and first.verb == "raises":
        return first.amount // 2
    called = first.amount + small.amount * (first.name == small.name) if first else 0
    if first and first.verb == "calls" and called > big.amount:
        return called
    return max(2 * small.amount, big.amount)


FORMAT = Format(
    "bovada", "Bovada text", rooms.recognises, rooms.split, parse, marks_its_player=True
)
