"""The bots of one session: what each has done, and how the player has labeled it."""

from dataclasses import asdict
from itertools import zip_longest
from typing import NamedTuple

from bots.profile import Profile
from bots.tendencies import nearest_preset
from coach.report.rows import added_up
from coach.tracker import Tracked, tracked
from game import play
from game.models import Session
from game.training.guesses import Guess
from game.training.seen import reads_of


class TableOpponent(NamedTuple):
    name: str
    statistics: list[Tracked]
    label: str
    truth: Profile | None  # None while it is hidden, and for a bot with no sliders
    read: Profile | None  # the coach's, of an unknown bot

    @property
    def guess(self) -> Guess | None:
        return Guess(self.label, self.truth) if self.label and self.truth else None

    @property
    def nearest(self) -> str:
        return nearest_preset(self.truth) if self.truth else ""

    @property
    def is_read_right(self) -> bool:
        return self.read is not None and nearest_preset(self.read) == self.nearest

    @property
    def sliders(self) -> list[tuple[str, int, int | None]]:
        """Each one's name, its true setting and the coach's read of it."""
        settings = asdict(self.truth) if self.truth else {}
        return [(key, at, getattr(self.read, key, None)) for key, at in settings.items()]


def opponents_at(session: Session) -> list[TableOpponent]:
    table, counts = session.table, added_up(session.tallies.values_list("counts", flat=True))
    dealt = play.current_hand(session).replay()
    seen = dealt.next_seen(table) if dealt.betting.is_over else dealt.seen
    is_hidden = table.is_unknown and not session.is_revealed
    bots = () if is_hidden else table.seated(session.seed)
    rows = zip_longest(session.names[1:], session.labels, bots, reads_of(seen) if seen else ())
    return [
        TableOpponent(
            name,
            tracked(counts.get(f"chair/{chair}", ())),
            label or "",
            bot.profile if bot and bot.brain.has_sliders else None,
            read.profile if read else None,
        )
        for chair, (name, label, bot, read) in enumerate(rows, start=1)
    ]


def set_labels(session: Session, labels: list[str], reveal: bool = False) -> bool:
    """False if it is too late, since the truth has been seen."""
    hidden = Session.objects.filter(id=session.id, is_revealed=False)
    return bool(hidden.update(labels=labels, is_revealed=reveal))
