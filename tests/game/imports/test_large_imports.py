"""Archives and folders on the page, and the order in which a large import is done."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from core.pacing import Pace, time_left
from game.imports import importing, uploads
from game.imports.models import Job, Piece
from game.models import Decision, PlayedHand, Session
from tests.game.imports.test_imports import upload
from tests.holdem.samples import CLEAN, IPOKER, OHH, PACIFIC
from tests.holdem.test_archives import REFUSED
from tests.players import work_through
from tests.years import session_records, session_text, year, zipped

pytestmark = pytest.mark.django_db


def send(client, field="files", **files):
    chosen = [SimpleUploadedFile(name, data) for name, data in files.items()]
    return client.post("/import/", {field: chosen})


def test_a_folder_of_every_format_and_a_zip_is_one_import(client):
    files = {"a.txt": PACIFIC, "b.xml": IPOKER, "c.ohh": OHH, ".DS_Store": "\0", "d.txt": "Hello"}
    files = {name: text.encode() for name, text in files.items()} | {"e.zip": zipped({"f": CLEAN})}
    job = work_through(client, send(client, "folder", **files).url).context["job"]
    assert (job.name, job.added, job.skipped) == ("a.txt and 4 more", 5, 1)


def test_thousands_of_small_files_make_few_pieces(client):
    send(client, "folder", **{f"{n}.txt": CLEAN.encode() for n in range(1_200)})
    assert (Job.objects.get().total, Piece.objects.count()) == (1_200, 8)


@pytest.mark.parametrize("name", ["nested.zip", "locked.zip", "flipped.zip", "cut.gz", "cut.xz"])
def test_a_bad_archive_stores_nothing_even_of_the_files_beside_it(client, name):
    make, words = REFUSED[name]
    page = send(client, **{"good.txt": CLEAN.encode(), name: make()})
    assert (page.status_code, f"{name} was refused" in page.text, words in page.text) == (
        400,
        True,
        True,
    )
    assert not any(each.objects.exists() for each in (Job, Piece, Session))


def test_the_limit_on_unpacking_is_for_the_whole_upload(client, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_MB_UNPACKED", 1)
    archive = zipped({"a": CLEAN.ljust(600_000)})
    assert send(client, a=archive).status_code == 302
    assert "limit of 1 MB" in send(client, a=archive, b=archive).text


def test_the_page_groups_its_reasons_with_the_lost_limit_hand_first(client):
    no_limit = CLEAN.replace("Hold'em Limit", "Hold'em No Limit")
    text = no_limit * 320 + CLEAN.replace("Total pot", "") + CLEAN
    page = work_through(client, upload(client, text)).text
    assert page.index("1 skipped") < page.index("cut short") < page.index("320 skipped")


def test_the_newest_hands_are_graded_first_and_the_report_opens_early(client, monkeypatch):
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)
    for name, value in (("_LARGE", 50), ("FIRST_REPORT", 5)):
        monkeypatch.setattr(importing, name, value)
    monkeypatch.setattr(uploads, "_HANDS_A_PIECE", 10)
    page = client.get(address := send(client, year=year(6, 10)).url)
    while "Open the report" not in page.text:
        page = client.post(address, follow=True)
        address = page.redirect_chain[-1][0]
    graded = PlayedHand.objects.filter(graded_by__gt=0)
    assert sorted(graded.values_list("number", flat=True)) == [56, 57, 58, 59, 60]
    assert (Piece.objects.count(), " left <progress" in page.text) == (5, True)
    assert client.get("/leaks/").context["summary"].totals.hands == 5

    monkeypatch.setattr("core.pacing.STEP_SECONDS", 1)
    work_through(client, address)
    times = list(PlayedHand.objects.order_by("number").values_list("played", flat=True))
    assert (len(times), times, graded.count()) == (60, sorted(times), 60)
    assert Session.objects.get().started == times[0]


def test_the_replayer_explains_a_grade_that_was_made_in_bulk(client):
    work_through(client, upload(client, session_text(4, 101)))
    assert not Decision.objects.exclude(explanation="").exists()
    worst = Decision.objects.order_by("-cost").first()
    shown = client.get(worst.hand.get_absolute_url(), {"turn": worst.turn}).context["decision"]
    assert (shown.grade, shown.cost, "It cost" in shown.explanation) == (
        worst.grade,
        worst.cost,
        True,
    )


def test_the_time_left_is_said_once_each_part_has_been_timed():
    pace = Pace.read("300-1500")
    assert time_left(pace.seconds_for(60_000), Pace().seconds_for(0)) == "about 5 minutes left"
    assert time_left(pace.seconds_for(10)) == "under a minute left"
    assert time_left(pace.seconds_for(10), Pace.read("nonsense").seconds_for(1)) == ""


def test_a_file_that_opens_with_other_games_still_has_its_place_in_time(client):
    razz = CLEAN.replace("Hold'em Limit", "Razz Limit") * 32
    send(client, a=(razz + session_text(9, 8)).encode(), b=session_text(1, 8).encode())
    work_through(client, Job.objects.get().get_absolute_url())
    days = [hand.played.day for hand in PlayedHand.objects.order_by("number")]
    assert days == sorted(days) != days[::-1]


def test_an_import_has_a_row_for_each_day_and_is_dated_by_its_last_hand(client):
    work_through(client, upload(client, session_text(0, 5) + session_text(2, 8)))
    (whole,) = client.get("/sessions/").context["rows"]
    page = client.get(f"/sessions/{whole.session.id}/days/?sort=hands")
    rows = page.context["rows"]
    assert [(row.name, row.hands) for row in rows] == [("2025-01-01", 5), ("2025-01-03", 8)]
    assert rows[0].net == sum(each.net[each.hero] for each in session_records(0, 5)) / 8
    assert sum(row.adjusted for row in rows) == pytest.approx(whole.adjusted, abs=0.01)
    assert (whole.played.year, "Vs. sound" in page.text, ">Adjusted<" in page.text) == (
        2025,
        True,
        False,
    )
