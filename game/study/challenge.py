"""Playing a friend's cards, beside the friend and the coach."""

from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from coach.report.marks import cost_of, marks_of
from game.models import PlayedHand, Session
from game.pacing import for_a_step
from game.training import Dealt
from game.training.run import Cursor, Run


def contested(session: Session) -> QuerySet[PlayedHand]:
    last = Run.from_json(session.challenge).last
    return session.hands.filter(net__isnull=False, number__lte=last).order_by("number")


def compare_some(session: Session) -> None:
    """Each hand starts from the stacks that the last one left, so they are done in order."""
    run, hands = Run.from_json(session.challenge), contested(session)
    cursor, stacks = run.start, run.stacks
    if before := hands.filter(rivals__isnull=False).last():
        cursor, stacks = Cursor.from_json(before.rivals["next"]), tuple(before.rivals["stacks"])
    due = hands.filter(number__gte=cursor.number).values_list("id", flat=True)[:200]
    for hand_id, rivals in for_a_step(zip(due, _rivals(run, cursor, stacks), strict=False)):
        PlayedHand.objects.filter(id=hand_id).update(rivals=rivals)


def _rivals(run: Run, cursor: Cursor, stacks: tuple[int, ...]) -> Iterator[dict[str, Any]]:
    for played in run.hands(cursor):
        marks = marks_of(played.dealt.story(run.table))
        coach = Dealt.start(run.table, run.seed, played.dealt.number, stacks)
        while not coach.betting.is_over:
            coach = coach.act(coach.analysis().advice)
        stacks = coach.next_stacks(run.table)
        yield {
            "friend": {
                "net": played.dealt.net,
                "line": played.dealt.line,
                "cost": cost_of(marks),
                "errors": sum(bool(mark.leak) for mark in marks),
            },
            "coach": {"net": coach.net, "line": coach.line},
            "next": played.next.to_json(),
            "stacks": stacks,
        }
