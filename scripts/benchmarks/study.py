"""The report and the list over 50,000 hands, a long link, and an action late in a session.

500 hands are really played. The rest are copies of their rows, tallied as the app tallies them.
"""

import os

import django
from django.conf import settings
from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

# ruff: noqa: E402  (models can be imported only once Django is set up)
from game.models import Decision, Mode, PlayedHand
from game.report import tallies
from game.sharing import links
from retriever_site.start_up import prepare
from scripts.benchmarks.timing import fastest, report, timed, use_one_core
from tests import players
from tests.factories import SessionFactory, sign_in

PLAYED, SESSIONS, A_SESSION = 500, 10, 5_000


def careless(analysis):
    return players.calls(analysis) if sum(analysis.view.hole) % 4 == 0 else analysis.advice


@transaction.atomic
def filled(original, hands):
    session = SessionFactory(visitor=original.visitor, mode=Mode.SILENT)
    session.hands.all().delete()
    for start in range(0, hands, PLAYED):
        copies = list(
            original.hands.order_by("number").prefetch_related("decisions")[
                : min(PLAYED, hands - start)
            ]
        )
        decisions = [(hand, each) for hand in copies for each in hand.decisions.all()]
        for hand in copies:
            hand.id, hand.session, hand.number = None, session, hand.number + start
        PlayedHand.objects.bulk_create(copies)
        for hand, each in decisions:
            each.id, each.hand = None, hand
        Decision.objects.bulk_create(each for _, each in decisions)
    tallies.retally(session, range(1, hands + 1))
    return session


def late_and_early(original):
    """Seconds an action. Folding keeps the coach's part small, so that the storage's shows."""
    late = filled(original, A_SESSION - 201)
    late.hands.create(number=A_SESSION - 200, stacks=late.table.fresh_stacks)
    late.hand_number = A_SESSION - 200
    late.save()
    seconds = {late: 0, SessionFactory(mode=Mode.SILENT): 0}
    for _ in range(18):
        for session in seconds:
            seconds[session] += timed(players.play_hands, session, 10, lambda spot: spot.legal[0])[
                1
            ]
    return [total / session.version for session, total in seconds.items()]


def main():
    use_one_core()
    settings.ALLOWED_HOSTS += ["testserver"]
    prepare()
    original = players.play_hands(SessionFactory(mode=Mode.SILENT), PLAYED, careless)
    for _ in range(SESSIONS):
        filled(original, A_SESSION)
    client = sign_in(Client(), original.visitor)
    print(f"{PlayedHand.objects.count():,} hands and {Decision.objects.count():,} decisions.")
    for address in (
        "/leaks/",
        "/hands/",
        "/hands/?sort=cost",
        "/hands/?leak=chasing&sort=cost",
        "/hands/?position=button&street=turn&grade=error&page=9",
        "/drills/",
    ):
        with CaptureQueriesContext(connection) as queries:
            assert client.get(address).status_code == 200
        count, seconds = (
            len(queries),
            fastest(lambda address=address: client.get(address), rounds=3),
        )
        report(address, f"{1000 * seconds:.0f} ms, {count} queries", "under 300 ms")
    data, seconds = timed(lambda: client.get("/data/download/").getvalue())
    report("Downloading them all", f"{len(data) / 1e6:.1f} MB in {seconds:.0f} s")

    token = links.token_of(players.ordinary_run(1000))
    page, seconds = timed(Client().get, f"/replay/{token}/")
    assert page.status_code == 200
    report(
        f"The first page of a 1,000-hand link of {len(token):,} characters",
        f"{seconds:.2f} s",
        "under 1.5 s",
    )
    late, early = late_and_early(original)
    report(
        "An action near hand 5,000, against one near hand 1", f"{late / early:.2f} times", "about 1"
    )


if __name__ == "__main__":
    main()
