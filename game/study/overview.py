"""What a visitor has stored, in enough words to tell their history from another."""

from typing import NamedTuple

from django.db.models import Count, Sum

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

    def __str__(self) -> str:
        counts = {
            "session": self.sessions,
            "hand": self.hands,
            "lesson": self.lessons,
            "saved table": self.saved_tables,
        }
        parts = [count(number, noun) for noun, number in counts.items() if number]
        said = [listed(parts or ["No hands yet"], "and") + "."]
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
