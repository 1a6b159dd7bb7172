"""Each folder here is what a release stored. If one of these fails, people would be stranded."""

import gzip
import json
from html import unescape
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from game.course.models import TrackProgress
from game.course.progress import Progress
from game.models import PlayedHand
from game.report.models import Note
from game.sharing.links import open_link, token_in
from tests.players import work_through
from tests.processes import serving
from tests.routes import status_of_a_get
from tests.stored.databases import unpack_database
from tests.stored.describe import describe
from tests.stored.make import KEY
from tests.visitors import Person

FOLDERS = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))
assert FOLDERS
pytestmark = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def facts(folder):
    return json.loads((folder / "facts.json").read_text())


def test_the_link_verifies_and_replays_the_same_hands(folder, settings):
    settings.SECRET_KEY_FALLBACKS = [KEY]
    known = facts(folder)
    links = {token_in(known["addresses"]["replay"]): known["hands"][:8]} | known.get("links", {})
    for token, hands in links.items():
        run = open_link(token).shared
        assert [describe(each.dealt.record(run.table)) for each in run.hands()] == hands


def test_the_data_file_loads_whole(folder, client, db):
    file = SimpleUploadedFile("data", (folder / "data.jsonl.gz").read_bytes())
    work_through(client, client.post("/data/load/", {"file": file}).url)
    assert sorted(describe(hand.coached().record) for hand in PlayedHand.objects.all()) == sorted(
        facts(folder)["hands"]
    )
    notes = [note.remarks for note in Note.objects.order_by("text")]
    assert json.loads(json.dumps(notes)) == facts(folder).get("notes", [])


@pytest.mark.long
def test_the_database_migrates_every_page_opens_and_play_goes_on(folder, tmp_path):
    unpack_database(folder, tmp_path)
    addresses = facts(folder)["addresses"]
    with serving(tmp_path, SECRET_KEY=KEY) as (address, _):
        person = Person(address)
        person.cookies["retriever_session"] = facts(folder)["cookie"]
        for name, path in addresses.items():
            assert person.get(path).status == status_of_a_get(name), name
        finished = len(facts(folder)["hands"]) - 1  # the training table is in mid-hand
        assert f"{finished} hands" in person.get(addresses["leaks"]).text
        listed = unescape(person.get(addresses["hands"]).text)
        for _, tags, note in facts(folder).get("notes", []):
            assert all(text in listed for text in [*tags, note])
        if solved := facts(folder).get("solved"):
            assert 'class="box solved"' in person.get(solved).text
        assert "Hand 2" in person.get(addresses["clubs:log"]).text
        for page, act, field in (("table", "act", "version"), ("clubs:table", "clubs:act", "turn")):
            seen = person.get(addresses[page]).find(rf'name="{field}" value="([\d.]+)')
            reply = person.post(addresses[act], move="call", **{field: seen})
            assert (reply.status, f'name="{field}" value="{seen}"' in reply.text) == (200, False)


def test_the_data_file_keeps_its_progress_in_the_course(folder, client, db):
    data = (folder / "data.jsonl.gz").read_bytes()
    work_through(client, client.post("/data/load/", {"file": SimpleUploadedFile("d", data)}).url)
    lines = map(json.loads, gzip.decompress(data).splitlines())
    stored = {line["progress"]: line["state"] for line in lines if "progress" in line}
    assert bool(stored) == (int(folder.name) >= 4)
    loaded = {row.track: Progress.load(row.state) for row in TrackProgress.objects.all()}
    assert loaded == {track: Progress.load(state) for track, state in stored.items()}
