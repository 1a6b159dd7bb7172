"""One player's hand as the coach follows it, wherever the hand came from."""

from dataclasses import dataclass
from functools import cached_property

from bots.play import Play
from bots.profile import AVERAGE, PRESETS, parse_profile
from bots.reads import Reads
from bots.style import Style
from coach.analysis import DEALS, Analysis
from coach.preflop import position_of
from coach.words.voice import Voice
from holdem.histories.record import BotNote, Record
from holdem.rules import Seat

_PERSON = "human"


@dataclass(frozen=True)
class Story:
    """A step is a number of actions made. A turn is a number of the player's own."""

    record: Record
    seat: Seat
    styles: tuple[Style, ...]
    key: tuple[int | str, ...]  # seeds the coach's sampling

    @cached_property
    def plays(self) -> list[Play]:
        """The hand at each step."""
        plays = [Play(next(self.record.hand.history()), Reads.start(self.styles))]
        for action in self.record.hand.betting.log:
            plays.append(plays[-1].redo(action))
        return plays

    @cached_property
    def steps(self) -> list[int]:
        """The step of each turn that the player has taken."""
        log = self.record.hand.betting.log
        return [step for step, action in enumerate(log) if action.seat == self.seat]

    @property
    def asks(self) -> bool:
        """Whether the hand stops on a decision of the player's."""
        hand = self.record.hand
        is_dealt = len(hand.board) == hand.betting.street.board_size
        return is_dealt and hand.betting.waiting[:1] == (self.seat,)

    @property
    def position(self) -> str:
        return position_of(self.record.hand.betting.setup, self.seat)

    def voice(self, step: int, deals: int = DEALS) -> Voice:
        hand, reads = self.plays[step]
        analysis = Analysis(hand.view(self.seat), reads, self.key, deals)
        return Voice(analysis, self.record.names, self.record.currency)


def story_of(record: Record, seat: Seat, reads: dict[str, str] | None = None) -> Story:
    """`reads` names a preset for some people. What the record itself notes comes first."""
    styles = []
    for other, name in enumerate(record.names):
        if record.bots and (note := record.bots[other]):
            styles.append(style_of(note))
        else:
            read = (reads or {}).get(name) if other != seat else None
            styles.append(Style(PRESETS[read] if read else AVERAGE, is_human=True))
    return Story(record, seat, tuple(styles), (record.id,))


def note_of(style: Style) -> BotNote:
    return BotNote(_PERSON if style.is_human else style.brain, str(style.profile))


def style_of(note: BotNote) -> Style:
    profile = parse_profile(note.sliders)
    return Style(profile, is_human=True) if note.brain == _PERSON else Style(profile, note.brain)
