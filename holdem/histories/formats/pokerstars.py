"""PokerStars text, which other rooms, trackers and converters write too."""

import re
from collections import Counter

from holdem.cards import parse_cards
from holdem.errors import BadHistory, PokerError, quoted
from holdem.histories.format import Format, HandText
from holdem.histories.formats import rooms
from holdem.histories.formats.hand_lines import ActionLine, Chair, HandLines, Post, record_from
from holdem.histories.formats.pokerstars_writer import OUR_TABLE, own_id, write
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
from holdem.rules.rake import read_rake

_CARDS = r"\[([\w ,?*-]*)\]"
_NUMBER = phrase(r"# ?(\w[\w-]*)")
_STAKES = phrase(rf"(?:\(|Limit,) ?{MONEY} ?/ ?{MONEY}(?: \w+)? ?\)")
_CLUB = phrase(r"\{.*\}")  # the name of a home game's club, which may be anything
_HOLDEM = r"Hold ?['’`]? ?em"
_LIMIT_HOLDEM = phrase(
    rf"{_HOLDEM} \(?(?:Fixed[ -]?)?Limit"
    rf"|(?<!No[ -])(?<!Pot[ -])(?<!No)(?<!Pot)Limit (?:Texas )?{_HOLDEM}"
)
_OTHER_GAME = re.compile(
    r"(?:[A-Z0-9][\w'’/+-]* ){1,5}(?i:(?:No|Pot)[ -]?)?(?i:Limit)|\b(?:PLO(?:-?\d)?|NLHE?)\b"
)
_BUTTON = phrase(r"(?:.* )?Seat ?#? ?(\d\d?) is the button\.?")
_TABLE = phrase(r"Table '([^']*)'")
_OUR_TABLE = phrase(rf"'{OUR_TABLE}(?: rake ([\d.,]+(?: by [\d.]+)?))?'")
_SEAT = phrase(r"Seat\s*(\d\d?)\s*:\s*(.*)")
_STACK = phrase(
    rf" ?{MONEY} in chips(?:, [^()]*)? ?\)(?: - (?:The button|Small Blind|Big Blind))*"
    r"(| is sitting out| out of hand.*)"
)
_MARKER = phrase(
    rf"\*\*\* ?(FIRST |SECOND )?(HOLE CARDS|FLOP|TURN|RIVER|SHOW ?DOWN|SUMMARY) ?\*\*\*"
    rf"((?: ?{_CARDS})*)"
)
_TOTAL = phrase(rf"Total pot ?:? ?{MONEY}(?: [^|]*)?(\|.*)?")
_FEE = phrase(rf"\| ?[a-z ]+?:? ?{MONEY}")
_DEALT = phrase(r"Dealt\s+to\s+(.*)\[([^\[]*)\]")
_ALL_IN = r"(?:,? (?:and (?:is )?all[ -]?in|\(all[ -]?in\)))?"
# Each of these is the rest of a line that starts with a player's name, and perhaps a colon.
_POST = phrase(
    rf"posts (?:the )?(small blind|big blind|small (?:&|and) big blinds|ante)(?: of)?"
    rf" {MONEY}{_ALL_IN}"
)
_ACT = phrase(
    rf"(folds|checks|calls|bets|raises)(?:(?: {MONEY})? to)?(?: {MONEY})?{_ALL_IN}"
    rf"( \((?:disconnect|time ?out)\))?(?: {_CARDS})?"
)
_SHOW = phrase(rf"(shows|mucks)(?: hand)?(?: ?{_CARDS})?(?: ?\([^()]*\))?")
_COLLECT = phrase(rf"collected \(?{MONEY}\)?(?: from (?:the )?(?:main |side )?pot(?:[ -]\d)?)?")
_CASH_OUT = phrase(rf"cashed out the hand for {MONEY}(?: ?\|.*)?")
_AWAY = phrase(r"sits out|is sitting out|will be allowed to play after the button")
_ABSENT = phrase(r"has (timed out)(?: while [a-z ]+)?|is (disconnected)")
_BACK = phrase(r"has returned|is connected")
_SEEN = phrase(rf"\b(?:showed|mucked) {_CARDS}")
_WON = phrase(rf"\b(?:won|collected) \({MONEY}\)")
_POSTS = {"ante": "the ante", "small and big blinds": "small & big blinds"}
_UNPLAYABLE = {
    "hand cancelled": rooms.CANCELLED,
    "is being treated as all-in": rooms.TREATED_AS_ALL_IN,
}
_FOREIGN_SEAT = phrase(r"(?m)^Seat \d\d?:.{1,100}\([^()\n]{0,9}\d[\d., ]{0,20}\W{0,2}\) *$")
_ROOM = phrase(r"([\w.' -]{1,40}?) (?:Home Game |Zoom |Rush )?(?:Game|Hand) ?#")


def read_lines(text: str, first_line: int) -> HandLines:
    header, *rest = (line.strip()[:LONGEST_LINE] for line in text.split("\n"))
    reader = _Reader(_header(squeezed(header)))
    for number, line in enumerate(rest, start=first_line + 1):
        if line:
            reader.read(line, number)
    return reader.finish()


def _header(line: str) -> HandLines:
    if not (number := _NUMBER.search(line)) or _BUTTON.fullmatch(line):
        raise BadHistory("The first line is damaged or missing: it gives no hand number.")
    rest = _CLUB.sub("", line[number.end() :])
    if not _LIMIT_HOLDEM.search(rest) or "6+ " in rest:
        if game := _OTHER_GAME.search(rest.replace("USD ", "").replace("EUR ", "")):
            raise other_game(quoted(game[0]))
        raise BadHistory("The first line is cut short, or does not name fixed-limit Hold'em.")
    if not (stakes := _STAKES.search(rest)):
        raise BadHistory("The first line is damaged: it does not give the stakes.")
    bets = hundredths(stakes[1]), hundredths(stakes[2])
    return HandLines(number[1][:40], bets, time_in(rest), symbol_in(stakes[0]))


class _Reader:
    def __init__(self, lines: HandLines) -> None:
        self.lines, self.part, self.street = lines, "SEATS", Street.PREFLOP
        self.names: list[str] = []  # the shortest first, since one may start with another
        self.absent: dict[str, str] = {}  # why, as of the line being read
        self.dealt: set[str] = set()
        self.won: Counter[str] = Counter()  # by the summary

    def read(self, line: str, number: int) -> None:
        if line.startswith("***") and (marker := _MARKER.fullmatch(squeezed(line))):
            self._marker(marker)
        elif self.part == "SUMMARY":
            self._summary(line)
        elif self.part == "SEATS" and (chair := _chair(line)):
            self.lines.seat(chair)
            self.names = sorted([*self.names, chair.name], key=len)
            if chair.is_away:
                self.absent[chair.name] = "away"
        elif not self.names:
            self._table(squeezed(line))
        else:
            self._play(line, number)

    def finish(self) -> HandLines:
        lines = self.lines
        if self.part != "SUMMARY" or not lines.total_pot:
            raise BadHistory("The hand is cut short: it has no summary with a total pot.")
        if lines.button is None or not lines.chairs:
            raise BadHistory("The hand is damaged: it does not give the button and the seats.")
        if len(self.dealt) > 1:  # a converter gives everyone's cards, and calls its player this
            self.dealt &= {"Hero"}
        lines.hero = next(iter(self.dealt), None)
        # A converter may say who won only in the summary, and so does a winner's cash-out.
        for name in list(lines.cashed_out if lines.collected else self.won):
            lines.collected[name] = lines.collected[name] or self.won[name]
        return lines

    def _table(self, line: str) -> None:
        if button := _BUTTON.fullmatch(line):
            self.lines.button = int(button[1])
        if ours := _OUR_TABLE.search(line):
            self.lines.id = own_id(self.lines.id)
            self.lines.stated_rake = read_rake(ours[1] or "0")
        elif table := _TABLE.match(line):
            self.lines.table = table[1]

    def _marker(self, marker: re.Match[str]) -> None:
        self.part = marker[2].upper()
        if self.part in ("FLOP", "TURN", "RIVER"):
            cards = parse_cards(marker[3])
            if (marker[1] or "").upper() == "SECOND ":
                self.lines.second_board = cards
            else:
                self.street = Street[self.part]
                is_new_card = len(cards) == 1  # some leave out the board so far
                self.lines.deal(self.street, self.lines.board + cards if is_new_card else cards)

    def _play(self, line: str, number: int) -> None:
        """Only a seated name and then a whole phrase counts. The rest is chatter."""
        lines = self.lines
        if (
            not lines.actions
            and (dealt := _DEALT.fullmatch(line))
            and dealt[1].strip() in self.names
        ):
            lines.learn(name := dealt[1].strip(), dealt[2])
            if name in lines.holes:
                self.dealt.add(name)
            return
        for name in self.names:
            if line.startswith(name) and line[len(name) : len(name) + 1] in (":", " ", "\t"):
                words = squeezed(line[len(name) :]).removeprefix(":").lstrip()
                if self._does(name, words, number):
                    return
        words = squeezed(line).lower()
        lines.returns_a_bet |= words.startswith("uncalled bet")
        for sign, reason in _UNPLAYABLE.items():
            if words.endswith(sign):
                raise BadHistory(reason)

    def _does(self, name: str, words: str, number: int) -> bool:
        lines = self.lines
        if act := _ACT.fullmatch(words):
            why, amount = self.absent.get(name), hundredths(act[3])
            is_absent = bool(why or act[4])
            lines.act(ActionLine(name, act[1].lower(), amount, self.street, number, is_absent))
            if why == "timed out" or amount:
                self.absent.pop(name, None)
            if act[5]:
                lines.learn(name, act[5])
        elif post := _POST.fullmatch(words):
            kind = post[1].lower()
            lines.posts.append(Post(name, _POSTS.get(kind, kind), hundredths(post[2])))
        elif win := _COLLECT.fullmatch(words):
            lines.collected[name] += hundredths(win[1])
        elif show := _SHOW.fullmatch(words):
            lines.learn(name, show[2] or "")
            if show[1].lower() == "mucks":
                lines.mucked.append(name)
        elif cash := _CASH_OUT.fullmatch(words):
            lines.cashed_out[name] = hundredths(cash[1])
        elif _AWAY.fullmatch(words):
            lines.away.add(name)
            self.absent[name] = "away"
        elif absent := _ABSENT.fullmatch(words):
            self.absent.setdefault(name, (absent[1] or absent[2]).lower())
        elif _BACK.fullmatch(words):
            self.absent.pop(name, None)
        else:
            rooms.refuse_odd_blind(words)
            return False
        return True

    def _summary(self, line: str) -> None:
        lines = self.lines
        if seat := _SEAT.fullmatch(line):
            is_seated = any(chair.number == int(seat[1]) for chair in lines.chairs)
            if lines.chairs and not is_seated and " folded " in squeezed(line).lower():
                raise BadHistory(f"Seat {seat[1]} is dealt in, but its line is damaged or missing.")
            for number, name, _, _ in lines.chairs:
                if number == int(seat[1]) and seat[2].startswith(name):
                    ending = squeezed(seat[2][len(name) :])
                    self.won[name] = sum(map(hundredths, _WON.findall(ending)))
                    if seen := _SEEN.search(ending):
                        lines.learn(name, seen[1])
        elif total := _TOTAL.fullmatch(squeezed(line)):
            lines.total_pot = hundredths(total[1])
            if fees := _FEE.findall(total[2] or ""):
                lines.rake = sum(map(hundredths, fees))


def _chair(line: str) -> Chair | None:
    """The name may have brackets in it, and so may a note after the stack."""
    if not (seat := _SEAT.fullmatch(line)):
        return None
    name = seat[2]
    for _ in range(2):
        name = name.rpartition("(")[0]
        if name.strip() and (stack := _STACK.fullmatch(squeezed(seat[2][len(name) + 1 :]))):
            return Chair(int(seat[1]), name.rstrip(), hundredths(stack[1]), bool(stack[2]))
    return None


def parse(written: HandText) -> Record:
    rooms.refuse_other_format(written.text)
    try:
        return record_from(read_lines(written.text, written.line))
    except PokerError as error:
        rooms.refuse_other_language(written.text)
        room = _ROOM.match(start := squeezed(written.text[:100]))
        if "pokerstars" in start.lower() or str(error).startswith("This hand "):
            raise
        name = room and ("GGPoker" if room[1] == "Poker" else quoted(room[1]))
        if _FOREIGN_SEAT.search(written.text) and "in chips" not in written.text.lower():
            raise rooms.other_site(name or f"a site whose hands begin {quoted(start)}") from None
        if not name:
            raise
        raise BadHistory(f"This hand from {name} cannot be read. {error}") from None


FORMAT = Format(
    "pokerstars",
    "PokerStars text",
    rooms.recognises,
    rooms.split,
    parse,
    write,
    ".txt",
    needs_result=True,
)
