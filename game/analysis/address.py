"""A study as the fields of an address, and back. docs/formats.md lists them.

Reading never fails. Whatever is wrong is named in `Reading.problems`, and the rest is kept.
"""

import re
import secrets
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from urllib.parse import urlencode

from game.analysis.dealing import draw_cards, draw_hole
from game.analysis.entering import LONGEST_LINE, board_after, board_meant, hole_meant
from game.analysis.reading import Reading
from game.analysis.spots import StudySpot
from game.analysis.study import PAST_THE_LIMIT, Study, betting_at, moved_to
from game.analysis.table_text import SEAT_KEYS, hand_keys, read_table, seat_keys, table_fields
from holdem.cards import Cards, card_name, cards_text, parse_cards
from holdem.errors import BadCards, IllegalAction, PokerError, quoted
from holdem.positions import in_a_sentence
from holdem.rules import CALL, FOLD, MOST_SEATS, RAISE, Betting, Hand, Move, Seat
from holdem.streams import Stream

VERSION = "1"
_RANDOM = "random"
CUT_SHORT = "This address was cut short, so the board shows only what was left of it."
_MUCK = "m"  # a fold where a check was free, which other rooms allow
_MOVES = {"f": FOLD, _MUCK: FOLD, "c": CALL, "k": CALL, "x": CALL, "r": RAISE, "b": RAISE}
_Fields = dict[str, str]


def query_of(fields: _Fields) -> str:
    return urlencode(fields, safe="/:,")


def framed(fields: _Fields) -> _Fields:
    """An address that has the first of these two and not the last has been cut."""
    return {"v": VERSION, **fields, "end": "1"}


def has_drawn_cards(reading: Reading) -> bool:
    keys = (key for key in reading.fields if key == "deal" or key.endswith("_hand"))
    return any(reading.text(key).lower() == _RANDOM for key in keys)


def standing_alone(study: Study) -> Study | None:
    """Its path as a line that needs no stored hand, if an address can hold that.

    A fold that was made out of turn waits for its turn.
    """
    is_short = len(study.path.log) <= LONGEST_LINE
    if not (hand := is_short and Hand(study.path, study.holes, ()).in_turn()):
        return None
    return Study(study.table, hand.betting, study.cards, study.holes, study.step)


def spot_fields(spot: StudySpot) -> _Fields | None:
    """With nothing of what comes after it."""
    alone = standing_alone(Study.at(spot))
    return fields_of(alone) if alone else None


def fields_of(study: Study, played: Study | None = None) -> _Fields:
    """All of it, or only how it differs from the hand that was `played`."""
    fields = {} if played else table_fields(study.table)
    if study.cards != (played.cards if played else ()):
        fields["board"] = cards_text(study.cards)
    for seat, key in enumerate(hand_keys(study.table.setup)):
        if study.holes[seat] != (played.holes[seat] if played else ()):
            fields[key] = cards_text(study.holes[seat])
    if study.line.log and not played:
        fields["line"] = _letters(study.line, 0)
    if study.branch:
        fields |= {"fork": str(study.fork), "branch": _letters(study.branch, study.fork)}
    if study.is_on_branch:
        fields["on"] = "branch"
    if played or study.step != len(study.path.log):
        fields["step"] = str(study.step)
    return fields


def _letters(line: Betting, first: int) -> str:
    return "".join(
        _MUCK if each.move is FOLD and each.total >= each.price else each.move.letter
        for each in line.log[first:]
    )


def read_study(reading: Reading, played: Study | None = None) -> Study:
    if reading.text("v") not in ("", VERSION):
        reading.say("This address is from a newer version, so some of it may be missing here.")
    if "v" in reading.fields and not reading.text("end").startswith("1"):
        reading.say(CUT_SHORT)
    study = _read_cards(reading, _read_lines(reading, played))
    usual = played.step if played else len(study.path.log)
    step = reading.number("step", "A step", 0, 10**6, usual)
    study = study.going_to(step, study.is_on_branch)
    study = _read_holes(reading, study)
    if "deal" in reading.fields and study.spot.cards_owed:
        study = reading.value("deal", partial(_dealt, study), study)
    try:
        for letter in _letters_in(reading.text("move"))[:MOST_SEATS]:
            study = study.after(move_of(letter))
    except PokerError as error:
        reading.say(str(error))
    return _with_no_card_twice(reading, study)


def _read_lines(reading: Reading, played: Study | None) -> Study:
    if played:
        return _with_the_branch(reading, played)
    is_changed = reading.was_typed("seats")  # which the table's form always sends
    table = read_table(reading.as_it_was() if is_changed else reading)
    line = _followed(reading, Betting.start(table.setup), reading.text("line"))
    study = _with_the_branch(reading, Study(table, line, (), ((),) * len(table.styles), 0))
    if is_changed:
        return _at_the_new_table(reading, study)
    keys = seat_keys(table.setup)
    for key in {key.partition("_")[0] for key in reading.fields} & (SEAT_KEYS - set(keys)):
        reading.say(f"This table has no seat {quoted(key)}. Its seats are {', '.join(keys)}.")
    return study


def _with_the_branch(reading: Reading, study: Study) -> Study:
    fork = reading.number("fork", "A fork", 0, len(study.line.log), None)
    if fork is None:
        return study
    branch = _followed(reading, betting_at(study.line, fork), reading.text("branch"))
    return study.with_branch(branch, is_followed=reading.text("on") == "branch")


def _at_the_new_table(reading: Reading, study: Study) -> Study:
    table = read_table(reading)
    line, why = moved_to(table.setup, study.line)
    branch, why_not_branch = moved_to(table.setup, study.branch or study.line)
    if why or why_not_branch:
        reading.say(f"{why or why_not_branch} The moves before that are kept.")
    if len(table.styles) != len(study.table.styles):
        _renumber_steps(reading, study.path, branch if study.is_on_branch else line)
    moved = Study(table, line, (), ((),) * len(table.styles), 0)
    return moved.with_branch(branch, study.is_on_branch)


def _renumber_steps(reading: Reading, old: Betting, new: Betting) -> None:
    """Seats come and go with a fold before the flop. A step among those is left out."""
    had, has = (sum(not action.street for action in line.log) for line in (old, new))
    for key in ("step", "root"):
        step = Reading(reading.fields).number(key, "", had, 10**6, None)
        shifted = {} if step is None else {key: [str(step + has - had)]}
        reading.fields = {**reading.without(key).fields, **shifted}


def _letters_in(text: str) -> str:
    return re.sub(r"[\s/,.-]", "", text.lower())


def move_of(letter: str) -> Move:
    if letter not in _MOVES:
        raise IllegalAction(
            f"{quoted(letter)} is not a move. Write f to fold, c to check or call, and r to bet "
            "or raise."
        )
    return _MOVES[letter]


def _followed(reading: Reading, betting: Betting, text: str) -> Betting:
    """After as many of the moves as are legal."""
    for count, letter in enumerate(_letters_in(text)):
        try:
            if count >= LONGEST_LINE:
                raise IllegalAction(PAST_THE_LIMIT)
            betting = betting.apply(move_of(letter), free_fold=letter == _MUCK)
        except PokerError as error:
            number = len(betting.log) + 1
            reading.say(f"Move {number} cannot be made. {error} The moves before it are kept.")
            break
    return betting


def _read_cards(reading: Reading, study: Study) -> Study:
    """A board that is typed with no suits keeps clear of the hands."""
    quietly, keys = Reading(reading.fields), hand_keys(study.table.setup)
    hands = zip(keys, study.holes, strict=True)
    held = sum((quietly.value(key, parse_cards, hole) for key, hole in hands), ())
    had = study.cards
    if reading.was_typed("board"):
        had = reading.as_it_was().value("board", parse_cards, had)
    return replace(study, cards=reading.value("board", partial(_board, held, had), study.cards))


def _board(seen: Cards, had: Cards, text: str) -> Cards:
    if len(cards := board_meant(text, seen, had)) not in (0, 3, 4, 5):
        raise BadCards(f"A board has three to five cards, and {quoted(text)} has {len(cards)}.")
    return cards


def _read_holes(reading: Reading, study: Study) -> Study:
    for seat, key in enumerate(hand_keys(study.table.setup)):
        read: Callable[[str], Cards] = partial(_hole, study, seat)
        study = study.with_hole(seat, reading.value(key, read, study.holes[seat]))
    return study


def _hole(study: Study, seat: Seat, text: str) -> Cards:
    others = study.with_hole(seat, ())
    seen = sum(others.holes, study.cards)
    if text.lower() == _RANDOM:
        return draw_hole(others.spot.reads.ranges[seat], seen, Stream(secrets.randbits(64)))
    hole = hole_meant(text, seen)
    if why_not := _why_not_held(study, seat, hole):
        raise BadCards(why_not)
    return study.holes[seat] if set(hole) == set(study.holes[seat]) else hole


def _dealt(study: Study, text: str) -> Study:
    """With the cards that the street is waiting for, or more."""
    spot, held = study.spot, sum(study.holes, ())
    if text.lower() == _RANDOM:
        more = draw_cards(spot.cards_owed, study.cards + held, Stream(secrets.randbits(64)))
        return replace(study, cards=study.cards + more)
    cards = board_after(study.cards, text, spot.cards_owed, held)
    if clash := _clash(replace(study, cards=()), cards):
        raise BadCards(clash)
    return replace(study, cards=cards)


def _clash(study: Study, cards: Cards) -> str:
    """Where one of these cards already is. Board cards that are still to come do not count."""
    streets = [action.street for action in study.path.log[study.step : study.step + 1]]
    size = (streets or [study.path.street])[0].board_size
    places = dict.fromkeys(study.cards[:size], "on the board")
    for seat, hole in enumerate(study.holes):
        places |= dict.fromkeys(hole, f"in {in_a_sentence(study.table.setup, seat)}'s hand")
    used = (f"The {card_name(card)} is already {places[card]}." for card in cards if card in places)
    return next(used, "")


def _why_not_held(study: Study, seat: Seat, hole: Cards) -> str:
    clash = _clash(study.with_hole(seat, ()), hole)
    who = in_a_sentence(study.table.setup, seat)
    return clash and f"{clash} So {who} cannot hold {cards_text(hole)}."


def _with_no_card_twice(reading: Reading, study: Study) -> Study:
    """A hand that was chosen on an earlier street gives way when one of its cards is dealt."""
    for seat, hole in enumerate(study.holes):
        if hole and (why_not := _why_not_held(study, seat, hole)):
            reading.say(why_not)
            study = study.with_hole(seat, ())
    return study
