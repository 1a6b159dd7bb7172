"""Store one of everything in today's formats: `python -m tests.stored.make NEW_FOLDER`."""

import gzip
import json
import os
import sys
from pathlib import Path

KEY = "the key that the stored samples were signed with"
NOW = 1_700_000_000.0


def add_rarer_things(visitor, now):
    from game.clubs import membership
    from game.clubs.models import Member
    from game.drills import models as drills
    from game.imports import importing
    from game.report import grading
    from tests.factories import upload_job
    from tests.holdem.samples import AWKWARD_FILES, BOVADA

    twice = (AWKWARD_FILES / "run-twice.txt").read_bytes()
    importing.read_some(upload_job(visitor, [("bovada", BOVADA.encode()), ("twice", twice)]))
    while (waiting := grading.waiting(visitor)).exists():
        grading.grade_some(visitor, waiting)
    drills.answer_quiz(visitor, "equity", 1, is_right=True)
    membership.correct(Member.objects.get(name="Bo"), 100, now)


def add_the_card_room(client, visitor):
    """Returns a link that starts in mid-session against unknown opponents, and its hands."""
    from game.imports import play_against as modeling
    from game.models import Mode
    from game.sharing import links
    from game.table import play
    from game.table.opponents import set_labels
    from tests.game.imports.test_live_hands import RAKED, THREE_WAY, save
    from tests.game.table.test_setup_page import submit
    from tests.players import play_hands
    from tests.stored.describe import describe

    settings = {"mode": "silent", "guide": "chart", "unknown": "on", "name": "Friday", "seed": 3}
    for wish in ("save", "play"):
        submit(client, "?table=card-room", do=wish, **settings)
    session = play_hands(visitor.sessions.get(name="Friday"), 4)
    set_labels(session, ["station", *[""] * 6, "lag"], reveal=True)
    told = {"post2": "both", "read3": "rock", "unseen": "lost"}
    save(client, THREE_WAY | RAKED | told)
    stand_ins, _ = modeling.against_batch(visitor.sessions.filter(is_imported=True).last())
    play.set_mode(stand_ins, Mode.SILENT)
    visitor.sessions.update(advice_seen=False)
    play_hands(stand_ins, 2)
    shared = [links.share(session, 4)[0], links.share(stand_ins)[0]]
    return {
        token: [describe(each.dealt.record(run.table)) for each in run.hands()]
        for run, token in shared
    }


def add_the_course(client):
    from tests.game.course.pupils import follows_the_coach, misses, work

    work(client, "/learn/placement/next/", [follows_the_coach] * 3 + [misses])
    work(client, "/drills/situations/river-decisions/?table=default", [misses])


def add_sound_bots(visitor):
    """Returns a link to hands at a table that is not ready-made, and those hands."""
    from bots.style import parse_style
    from game.models import Mode
    from game.sharing import links
    from game.table.training_table import TrainingTable
    from tests.factories import SessionFactory
    from tests.players import play_hands
    from tests.stored.describe import describe

    table = TrainingTable(tuple(map(parse_style, ("sound", "sound", "station"))))
    session = SessionFactory(visitor=visitor, table=table, mode=Mode.SILENT, name="Sound")
    run, token = links.share(play_hands(session, 4))[0]
    return {token: [describe(each.dealt.record(run.table)) for each in run.hands()]}


def add_rooms_and_notes(client, visitor):
    """One import is whole, and another has yet to be read."""
    from game.models import PlayedHand
    from tests.factories import upload_job
    from tests.holdem.samples import CLEAN, IPOKER, OHH, PACIFIC, ROOMS
    from tests.players import work_through
    from tests.years import session_text, zipped

    files = {"a": PACIFIC, "b": IPOKER, "c": OHH, "d": (ROOMS / "kill.txt").read_text()}
    files["e"] = CLEAN.replace("Hold'em Limit", "Hold'em No Limit")
    work_through(client, upload_job(visitor, [("rooms.zip", zipped(files))]).get_absolute_url())
    upload_job(visitor, [("unread", session_text(0, 2).encode())])
    first, *_, last = PlayedHand.objects.filter(graded_by__gt=0).order_by("id")
    for hand, fields in (
        (first, {"star": "1"}),
        (last, {"tags": "old", "note": "Old"}),
        (last, {"tags": "river call, ♠", "note": 'Élan <b>"bets"</b>\nagain'}),
    ):
        client.post(f"{hand.get_absolute_url()}note/", fields)
    client.get("/leaks/")  # which stores the sound player's rates


def main(folder):
    os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.settings", "SECRET_KEY": KEY}
    import django

    django.setup()
    from django.core.management import call_command
    from django.db import connection
    from django.test import Client
    from django.test.utils import setup_test_environment

    from game.models import PlayedHand
    from game.report.models import Note
    from tests.factories import key_of, sign_in
    from tests.furnished import furnish
    from tests.stored.describe import describe

    setup_test_environment()
    call_command("migrate", verbosity=0)
    visitor, addresses = furnish(NOW)
    add_rarer_things(visitor, NOW + 600)
    client = sign_in(Client(), visitor)
    links = add_the_card_room(client, visitor)
    links |= add_sound_bots(visitor)
    add_the_course(client)
    add_rooms_and_notes(client, visitor)
    live = visitor.sessions.get(is_live=True)
    client.post(f"/sessions/{live.id}/rename/", {"name": "Saturday night"})
    folder.mkdir()
    (folder / "data.jsonl.gz").write_bytes(client.get("/data/download/").getvalue())
    facts = {
        "cookie": key_of(client),
        "addresses": addresses,
        "links": links,
        "solved": "/analysis/?v=1&line=fffrfccrccrc&board=Ks8d3c7h2s&view=solve&end=1",
        "notes": [note.remarks for note in Note.objects.order_by("text")],
        "hands": [describe(hand.coached().record) for hand in PlayedHand.objects.order_by("id")],
    }
    (folder / "facts.json").write_text(json.dumps(facts, indent=1) + "\n")
    connection.cursor().execute("VACUUM")
    (folder / "db.sqlite3.gz").write_bytes(
        gzip.compress(connection.connection.serialize(), mtime=0)
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
