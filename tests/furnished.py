"""One visitor with something of everything, and an address for every route."""

from django.urls import reverse
from django.utils import timezone

from bots.brains import SLIDERS_1
from game.course.lessons import LESSONS
from game.course.models import record_answer
from game.course.tracks import Practice
from game.drills.models import mistakes
from game.imports import importing, opponents
from game.models import Mode
from game.report import grading
from game.sharing import challenge, links
from game.sharing.challenge import start_challenge
from game.table import play
from scripts.shipped.spots import run_of
from tests.factories import SessionFactory, upload_job
from tests.holdem.test_pokerstars import SAMPLE
from tests.nights import SIT_AND_GO, Night
from tests.players import play_hands
from tests.routes import routes

PRIVATE = "Very private"
BOARD_PAGES = ("board", "practice-spot", "sent-spot")
SPOT_PAGES = ("spot", "next-spot", "look-ahead", "play-on")


def furnish(now):
    """Returns the visitor, and each route's address."""
    night = Night(now=now, no_limit=False, clock=0, grace=3600)
    visitor, bot = night.host.browsers.get(), night.bot("station")
    night.sit(night.host)
    night.sit(night.friend("Ann"))
    night.until(lambda state: state.hand_number == 3 and state.actor.name == "Host")
    tournament = night.add_table(grace=3600, **SIT_AND_GO)
    night.sit(night.friend("Bo"), tournament)

    session = play_hands(SessionFactory(visitor=visitor, mode=Mode.SILENT, name=PRIVATE), 6)
    play.set_guide(session, "values")
    play_hands(session, 2)
    run, token = links.share(session)[0]
    challenge.compare_some(second_try := play_hands(start_challenge(visitor, run), 2))
    play.next_hand(session, session.version)
    saved = visitor.saved_tables.create(name=PRIVATE, layout=session.layout)
    first_bots = session.table.with_brain(SLIDERS_1)
    visitor.saved_tables.create(name="The first bots", layout=first_bots.to_json())
    job = upload_job(visitor, [(PRIVATE, SAMPLE.encode())])
    importing.read_some(job)
    opponents.choose_read(visitor, "Cy", "rock")
    while (waiting := grading.waiting(visitor)).exists():
        grading.grade_some(visitor, waiting)

    track = Practice.of_lesson(LESSONS["draws"])
    for turn, (series, found) in enumerate(run_of(track, 9)):
        spot = series.spot(found)
        record_answer(visitor, track, spot, turn, found.answer, turn != 2, timezone.now())

    known = {
        **{"name": "draws", "theme": "draws"},
        **{"session_id": session.id, "number": 1, "turn": 0, "chair": 1, "token": token},
        **{"decision_id": mistakes(visitor).first().id, "drill": "equity", "job_id": job.id},
        **{"club_id": night.club.id, "table_id": night.table.id, "member_id": bot.id},
    }
    special = {
        **{page: {"token": links.pack(spot.to_json())} for page in SPOT_PAGES},
        "situation": {"theme": "river-decisions"},
        "session-days": {"session_id": job.session_id},
        "compare": {"session_id": second_try.id},
        "forget-table": {"table_id": saved.id},
        "private-link": {"key": visitor.key},
        "clubs:join": {"key": night.club.invitation},
        "clubs:device": {"key": night.host.key},
    }
    flop = "?line=fffrfcc&board=Ks8d3c&bb=station&btn_hand=QsJs"
    return visitor, {
        name: reverse(name, kwargs={key: (known | special.get(name, {}))[key] for key in needs})
        + flop * (name in BOARD_PAGES)
        for name, needs, _ in routes()
    }
