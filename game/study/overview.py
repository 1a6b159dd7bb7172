"""What a visitor has stored, in enough words to tell their history from another."""

from typing import NamedTuple

from django.db.models import Count, Sum
from django.utils.text import capfirst

from coach.words.wording import count, listed
from game.models import Visitor
from game.study import course


class Overview(NamedTuple):
    sessions: int
    hands: int
    lessons: int  # that are begun
    saved_tables: int
    clubs: list[str]  # each as "Ann in Friday night"
    latest_session: str | None

    @property
    def amounts(self) -> str:
        counts = {"session": self.sessions, "hand": self.hands, "saved table": self.saved_tables}
        parts = [count(number, noun) for noun, number in counts.items() if number]
        parts += [f"progress in {count(self.lessons, 'lesson')}"] if self.lessons else []
        return listed(parts or ["no hands yet"], "and")

    def __str__(self) -> str:
        said = [f"{capfirst(self.amounts)}."]
        said += [f"The latest session is “{self.latest_session}”."] if self.latest_session else []
        said += [f"Plays as {listed(self.clubs, 'and as')}."] if self.clubs else []
        return " ".join(said)


def overview(visitor: Visitor) -> Overview:
    totals = visitor.sessions.aggregate(all=Count("id"), hands=Sum("hands_finished", default=0))
    members = visitor.memberships.filter(is_removed=False).values_list("name", "club__name")
    return Overview(
        totals["all"],
        totals["hands"],
        course.lessons_begun(visitor),
        visitor.saved_tables.count(),
        [f"{name} in {club}" for name, club in members],
        visitor.sessions.values_list("name", flat=True).first(),
    )
