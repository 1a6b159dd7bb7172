"""Which mistake comes back next, and the scores of the drills."""

from datetime import datetime
from uuid import UUID, uuid5

from django.db import models, transaction
from django.db.models import QuerySet, Sum, UniqueConstraint

from game.course.progress import wait_after
from game.models import Decision, Session, Visitor

MISTAKES = "mistakes"
_QUESTIONS_KEPT = 200  # more than a browser's Back can reach


class DrillScore(models.Model):
    """What one browser scored in a drill. A loaded data file adds other browsers' rows."""

    FIRST_RELEASE = UUID(int=0)  # the origin of scores from before each browser had its own

    visitor = models.ForeignKey(Visitor, models.CASCADE, related_name="drill_scores")
    drill = models.CharField(max_length=20)
    origin = models.UUIDField(default=FIRST_RELEASE)
    tries = models.PositiveIntegerField(default=0)
    right = models.PositiveIntegerField(default=0)
    answered = models.JSONField(default=list)  # the latest questions, which do not score again

    class Meta:
        constraints = [
            UniqueConstraint(fields=["visitor", "drill", "origin"], name="one_score_an_origin")
        ]

    def __str__(self) -> str:
        return f"{self.right} of {self.tries}"


def mistakes(
    visitor: Visitor, leak: str = "", sessions: QuerySet[Session] | None = None
) -> QuerySet[Decision]:
    among = (visitor.sessions.all() if sessions is None else sessions).values("id")
    errors = Decision.objects.filter(hand__session__in=among, hand__graded_by__gt=0)
    return errors.filter(leak=leak) if leak else errors.exclude(leak="")


def mistake_due(errors: QuerySet[Decision], now: datetime) -> Decision | None:
    """What has fallen due, and then the costliest that has not been tried."""
    due = errors.filter(drill_due__lte=now).order_by("drill_due")
    return due.first() or errors.filter(drill_due=None).order_by("-cost", "id").first()


def is_mistake_due(decision: Decision, tries: str, now: datetime) -> bool:
    """Not if it has been answered since it was asked, or is not due again yet."""
    is_resting = decision.drill_due and decision.drill_due > now
    return tries == str(decision.drill_tries) and not is_resting


def last_answered(decision: Decision) -> datetime | None:
    return decision.drill_due and decision.drill_due - wait_after(decision.drill_streak)


@transaction.atomic
def answer_mistake(visitor: Visitor, decision: Decision, is_right: bool, now: datetime) -> None:
    visitor.lock()
    tries, streak = decision.drill_tries, decision.drill_streak + 1 if is_right else 0
    if Decision.objects.filter(id=decision.id, drill_tries=tries).update(
        drill_tries=tries + 1, drill_streak=streak, drill_due=now + wait_after(streak)
    ):
        _add(_own_score(visitor, MISTAKES), is_right)


@transaction.atomic
def answer_quiz(visitor: Visitor, drill: str, question: int, is_right: bool) -> None:
    visitor.lock()
    if not has_answered(visitor, drill, question):
        score = _own_score(visitor, drill)
        score.answered = [*score.answered, question][-_QUESTIONS_KEPT:]
        _add(score, is_right)


def has_answered(visitor: Visitor, drill: str, question: int) -> bool:
    return any(question in score.answered for score in visitor.drill_scores.filter(drill=drill))


def scores(visitor: Visitor) -> dict[str, DrillScore]:
    """Each drill's total, over all the browsers that it came from."""
    totals = visitor.drill_scores.values_list("drill").annotate(Sum("tries"), Sum("right"))
    return {drill: DrillScore(tries=tries, right=right) for drill, tries, right in totals}


def _own_score(visitor: Visitor, drill: str) -> DrillScore:
    return visitor.drill_scores.get_or_create(drill=drill, origin=uuid5(visitor.id, drill))[0]


def _add(score: DrillScore, is_right: bool) -> None:
    score.tries, score.right = score.tries + 1, score.right + is_right
    score.save()
