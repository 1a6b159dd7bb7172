"""What becomes of release 1's reads of people, in its database and in its data files."""

import json
import sys
from pathlib import Path
from unittest.mock import Mock
from urllib.parse import urlencode

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.http import QueryDict

from game.imports import opponents
from game.imports.live_forms import LiveForm
from game.imports.models import HandToRecount
from game.models import Appearance, PlayedHand, Session, Visitor
from game.report import grading
from game.table.opponents import opponents_at
from game.table.training_table import TrainingTable
from holdem.histories import packed
from holdem.statistics import count_record
from tests.game.data_files.test_data_files import load
from tests.game.imports.test_live_hands import FOLDED
from tests.game.imports.test_people import against, estimate
from tests.people import reads_in
from tests.players import work_through
from tests.processes import run
from tests.stored.databases import rows, unpack_database

FIRST = Path(__file__).parent / "1"
ROCK, AVERAGE = "23/45/39/15", "55/30/42/50"


def run_migrate(folder, *target, flags=()):
    return run(
        *(sys.executable, *flags, "manage.py", "migrate", *target),
        RETRIEVER_DATA_DIR=str(folder),
        DJANGO_SETTINGS_MODULE="retriever_site.settings",
        DATABASE_URL="",
        SECRET_KEY="any",
    )


def test_release_1s_database_gains_its_counts_and_loses_nothing(tmp_path):
    file = unpack_database(FIRST, tmp_path)

    def every_column_of(table):
        """Less the friend's and the coach's lines, which their page plays again from the link."""
        names = [name for _, name, *_ in rows(file, f"PRAGMA table_info({table})")]
        columns = ", ".join(f'"{name}"' for name in names if name != "rivals")
        return f"SELECT {columns} FROM {table}"

    kept = [every_column_of(f"game_{name}") for name in ("playedhand", "decision", "chosenread")]
    kept += ["SELECT hand_id, name, hands FROM game_appearance ORDER BY hand_id, name"]
    before = [rows(file, query) for query in kept]
    assert run_migrate(tmp_path).returncode == 0
    assert " numba" not in run_migrate(tmp_path, flags=("-X", "importtime")).stderr
    searched = "played IS NOT NULL AND holding IS NOT NULL AND pot_size > 0 AND deeds > 0"
    assert not rows(
        file, f"SELECT id FROM game_playedhand WHERE graded_by >= 0 AND NOT ({searched})"
    )
    assert [rows(file, query) for query in kept] == before

    reads = dict(rows(file, "SELECT name, read FROM game_appearance"))
    assert reads == dict.fromkeys(reads, AVERAGE) | {"Cy": ROCK}
    stored = rows(file, "SELECT record FROM game_playedhand WHERE record IS NOT NULL")
    expected = reads_in(packed.unpack(json.loads(record)) for (record,) in stored)
    measured = dict(rows(file, "SELECT name, sliders FROM game_measuredread"))
    assert measured == {name: str(expected[name]) for name in reads}
    tracked = (
        "SELECT name, tracked, record FROM game_appearance JOIN game_playedhand h ON h.id = hand_id"
    )
    for name, counts, stored in rows(file, tracked):
        record = packed.unpack(json.loads(stored))
        assert counts == count_record(record)[record.names.index(name)].pack()
    rakes = rows(file, "SELECT rake FROM game_playedhand WHERE record IS NOT NULL ORDER BY id")
    assert [bool(rake) for (rake,) in rakes] == [True, False, False]  # only the first was raked


@pytest.fixture
def migrate(transactional_db):
    """Makes the database afresh, as it stood at a migration."""

    def to(target):
        with connection.schema_editor() as editor:
            for table in connection.introspection.table_names():
                editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})
        (executor := MigrationExecutor(connection)).migrate([target])
        return executor.loader.project_state(target).apps

    yield to
    call_command("migrate", verbosity=0)


@pytest.mark.database
def test_the_migration_measures_each_visitors_people_and_passes_over_a_damaged_hand(migrate):
    old = migrate(("game", "0001_initial"))
    played = {}
    for preset, count in (("maniac", 520), ("rock", 20)):  # the first takes more than one batch
        visitor = old.get_model("game", "Visitor").objects.create()
        session = visitor.sessions.create(is_imported=True)
        played[visitor.id] = records = against(preset, 20) * (count // 20)
        for number, record in enumerate([{"damaged": True}, *map(packed.pack, records)]):
            hand = session.hands.create(number=number, record=record, graded_by=1)
            counts = dict.fromkeys(("hands", "asked", "played", "raised", "bets", "calls"), 1)
            hand.appearances.create(name="Ann", read="rock", table_size=2, **counts)
    call_command("migrate", verbosity=0)

    for visitor in Visitor.objects.all():
        expected = estimate(played.pop(visitor.id))
        assert visitor.reads_of(["Ann"]) == {"Ann": expected}
        assert [each.measured for each in opponents.opponents(visitor)] == [expected]
    assert not played
    assert list(Appearance.objects.values_list("read", flat=True)) == [ROCK] * 542
    assert PlayedHand.objects.filter(graded_by=1).count() == 542
    assert not HandToRecount.objects.exists()


def test_release_1s_data_file_keeps_its_grades_and_their_reads_and_offers_new_ones(client, db):
    load(client, (FIRST / "data.jsonl.gz").read_bytes())
    visitor, reads = Visitor.objects.get(), dict(Appearance.objects.values_list("name", "read"))
    assert reads == dict.fromkeys(reads, AVERAGE) | {"Cy": ROCK}
    assert {hand.graded_by for hand in grading.waiting(visitor)} == {1}
    assert set(visitor.measured_reads.values_list("name", flat=True)) == set(reads)
    assert "Grade them now" in client.get("/leaks/").text
    assert "first version of the bots" in client.get("/sessions/").text
    assert "first version of the bots" in client.get("/table/", follow=True).text
    work_through(client, "/regrade/")
    report = client.get("/leaks/").context["summary"]
    assert all(row.sample for row in report.after_the_flop if row.term == "aggression")
    bots = opponents_at(visitor.sessions.at_tables().get(challenge__isnull=True))
    assert {bot.statistics[0].sample for bot in bots} <= {7, 8}


def test_release_1s_players_named_by_position_are_no_longer_people(migrate):
    visitor = migrate(("game", "0001_initial")).get_model("game", "Visitor").objects.create()
    session, [record] = visitor.sessions.create(is_imported=True), against("rock", 1)
    counts = dict.fromkeys(("hands", "asked", "played", "raised", "bets", "calls"), 1)
    for number, name in enumerate(["p1", "Ann"]):
        names = [name if each == "Ann" else each for each in record.names]
        stored = packed.pack(record) | {"version": 2, "names": names}
        hand = session.hands.create(number=number, record=stored, graded_by=1)
        hand.appearances.create(name=name, read="rock", table_size=2, **counts)
    call_command("migrate", verbosity=0)
    assert [each.name for each in opponents.opponents(Visitor.objects.get())] == ["Ann"]
    hands = PlayedHand.objects.order_by("number")
    assert [hand.coached().record.is_anonymous for hand in hands] == [True, False]


@pytest.mark.database
def test_live_hands_that_release_2_lost_by_a_rename_are_marked_and_each_visitor_gets_a_key(migrate):
    visitors = migrate(("game", "0009_track_progress")).get_model("game", "Visitor").objects
    live = LiveForm(QueryDict(urlencode(FOLDED)))
    assert live.is_valid()
    for name, record in (("Reno", live.hand.record()), ("Live hands", against("rock", 1)[0])):
        batch = visitors.create().sessions.create(name=name, is_imported=True)
        batch.hands.create(number=1, record=packed.pack(record), graded_by=1)
    call_command("migrate", verbosity=0)
    assert dict(Session.objects.values_list("name", "is_live")) == {"Reno": 1, "Live hands": 0}
    assert len({len(key) == 32 and key for (key,) in Visitor.objects.values_list("key")}) == 2


def test_counting_that_is_cut_short_is_finished_by_the_next_start(migrate, monkeypatch):
    visitor = migrate(("game", "0001_initial")).get_model("game", "Visitor").objects.create()
    session, records = visitor.sessions.create(is_imported=True), against("maniac", 20)
    for number, record in enumerate(records):
        session.hands.create(number=number, record=packed.pack(record), graded_by=1)

    with monkeypatch.context() as patched:
        patched.setattr(opponents, "measure_reads", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            call_command("migrate", verbosity=0)
    call_command("migrate", verbosity=0)

    (ann,) = opponents.opponents(Visitor.objects.get())
    assert (ann.hands, Visitor.objects.get().reads_of(["Ann"])) == (20, {"Ann": estimate(records)})


@pytest.mark.parametrize("name", ["default", "card-room"])
def test_a_table_keeps_the_name_that_its_drills_progress_is_stored_under(name):
    assert (
        TrainingTable.ready_made(name).digest
        == {"default": "5e0f2997d93b", "card-room": "b099cb0880d7"}[name]
    )


def test_an_upgrade_changes_no_grade_and_cannot_be_reversed(tmp_path):
    file = unpack_database(FIRST.with_name("2"), tmp_path)

    def column(name):
        return rows(file, f"SELECT {name} FROM game_playedhand ORDER BY id")

    before = column("graded_by")
    assert run_migrate(tmp_path).returncode == 0
    assert (column("graded_by"), any(rake for (rake,) in column("rake"))) == (before, True)

    copies = {path: path.read_bytes() for path in tmp_path.glob("db-before-*")}
    back = run_migrate(tmp_path, "game", "0011")
    assert copies
    assert {path: path.read_bytes() for path in tmp_path.glob("db-before-*")} == copies
    assert (back.returncode, "Traceback" in back.stderr) == (1, False)
    assert "restore the copy" in back.stderr.splitlines()[-1]
