"""Which mistake comes back next, and keeping score."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet

from game.models import Decision, Session, Visitor

MISTAKES = "mistakes"
# The wait after each run of right answers. A miss starts the run again.
_WAITS = (timedelta(minutes=2), *(timedelta(days=days) for days in (1, 3, 7, 21, 60)))


def mistakes(
    visitor: Visitor, leak: str = "", sessions: QuerySet[Session] | None = None
) -> QuerySet[Decision]:
    among = (visitor.sessions.all() if sessions is None else sessions).values("id")
    errors = Decision.objects.filter(hand__session__in=among, hand__graded_by__gt=0)
    return errors.filter(leak=leak) if leak else errors.exclude(leak="")


def next_mistake(errors: QuerySet[Decision], now: datetime) -> Decision | None:
    """What has fallen due, then the costliest not yet tried, then a miss that is not quite due."""
    return (
        errors.filter(drill_due__lte=now).order_by("drill_due").first()
        or errors.filter(drill_due=None).order_by("-cost", "id").first()
        or errors.filter(drill_streak=0).order_by("drill_due").first()
    )


@transaction.atomic
def answer_mistake(visitor: Visitor, decision: Decision, is_right: bool, now: datetime) -> None:
    tries, streak = decision.drill_tries, decision.drill_streak + 1 if is_right else 0
    if Decision.objects.filter(id=decision.id, drill_tries=tries).update(
        drill_tries=tries + 1,
        drill_streak=streak,
        drill_due=now + _WAITS[min(streak, len(_WAITS) - 1)],
    ):
        score(visitor, MISTAKES, decision.id * 1000 + tries % 1000, is_right)


def score(visitor: Visitor, drill: str, question: int, is_right: bool) -> None:
    visitor.drill_scores.get_or_create(drill=drill)
    visitor.drill_scores.filter(drill=drill).exclude(last_question=question).update(
        tries=F("tries") + 1, right=F("right") + int(is_right), last_question=question
    )
