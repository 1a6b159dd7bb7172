import gzip
import json
import lzma
import re
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from rich.console import Console

from bots import brains
from bots.network import POPULATION
from bots.profile import AVERAGE
from coach.audit.scores import audit_reads
from coach.management.commands.audit import _show
from coach.web.how_it_works import people
from holdem import histories
from holdem.histories import Record
from holdem.money import DOLLARS
from tests.coach.audit.hands import (
    ACES,
    NAMES,
    at_showdown,
    recorded,
    sample_of,
    simulated,
    winners_only,
)
from tests.hands import command, command_json, played


def written(path, records):
    path.write_text("".join(histories.write(each, "phh", n) for n, each in enumerate(records, 1)))
    return path


def report_of(*arguments):
    """The JSON, and the reason that the command failed after printing it."""
    output = StringIO()
    try:
        call_command("audit", *map(str, arguments), "--json", stdout=output)
    except CommandError as error:
        return json.loads(output.getvalue()), str(error)
    return json.loads(output.getvalue()), None


def test_a_hand_given_twice_does_not_inform_its_own_read(tmp_path):
    record = recorded(played(2, "raise raise raise call / bet raise fold"))
    assert next(iter(sample_of([record]))).profiles == (POPULATION, POPULATION)
    file = written(tmp_path / "one.phhs", [record])
    once, twice = command_json("audit", file), command_json("audit", file, file)
    assert "read already" in twice.pop("skipped")["first"][0]["reason"]
    assert once.pop("skipped")["count"] == 0
    assert once == twice


@pytest.mark.long
def test_the_command_fails_a_wrong_brain_and_passes_the_right_one(tmp_path):
    records = map(at_showdown, simulated(brains.HOUSE_1, 600, (AVERAGE,) * 4))
    file = written(tmp_path / "house.phhs", records)
    right, failure = report_of(file, "--brain", "house-1")
    assert (right["ok"], failure) == (True, None)
    wrong, failure = report_of(file, "--brain", "sliders-1")
    assert wrong["ok"] is False
    assert failure.startswith("The reads of sliders-1 fail: ")


def test_a_simulation_is_read_as_people_whatever_it_notes_about_its_bots(tmp_path):
    file = tmp_path / "export.phhs"
    command("simulate", "--hands", 20, "--seats", "maniac", "--hero", "rock", "--export", file)
    records = list(histories.read_file(file))
    assert all(any(record.bots) for record in records)
    bare = written(tmp_path / "bare.phhs", [replace(record, bots=()) for record in records])
    assert report_of(file)[0] | {"files": None} == report_of(bare)[0] | {"files": None}


def test_the_report_says_why_it_left_a_file_out(few, tmp_path):
    file, plot = written(tmp_path / "site.phhs", map(winners_only, few)), tmp_path / "reads.svg"
    text = command("audit", file, "--habits", "--plot", plot)
    assert "leave out site.phhs: losers there may muck unseen" in text
    assert "Brier" not in text
    assert "Habits at short tables (3 to 6 players): 20 hands" in text
    assert "too few hands to judge the reads" in text
    assert "Everyone folds" in plot.read_text()


def test_a_small_file_with_no_clear_fault_is_not_called_proof(by_the_aces, capsys):
    report = audit_reads(sample_of(by_the_aces), ACES) | {"skipped": {"count": 0, "reasons": []}}
    assert report["ok"]
    for hands, verdict in ((4_999, "No fault is clear"), (5_000, "The reads hold.")):
        _show(report | {"hands": hands}, Console())
        assert verdict in capsys.readouterr().out


@pytest.mark.parametrize(("suffix", "compress"), [("xz", lzma.compress), ("gz", gzip.compress)])
def test_a_compressed_file_reads_as_the_plain_one(few, tmp_path, suffix, compress):
    plain, packed = written(tmp_path / "a.phhs", few), tmp_path / f"a.phhs.{suffix}"
    packed.write_bytes(compress(plain.read_bytes()))
    one, other = (report_of(file)[0] | {"files": None} for file in (plain, packed))
    assert (one, one["hands"], one["brain"]) == (other, 20, brains.FOR_PEOPLE.name)


def test_bad_hands_are_skipped_and_listed_by_reason(few, tmp_path):
    unfinished = Record("99", NAMES[:2], played(2, "raise"), DOLLARS, None)
    file = written(tmp_path / "a.phhs", [unfinished, *few])
    file.write_text(file.read_text() + "".join(f"[x{n}]\nvariant = 'NT'\n" for n in range(50)))
    report, _ = report_of(file)
    assert (report["hands"], report["skipped"]["count"]) == (20, 51)
    first, second, *_ = report["skipped"]["first"]
    assert "stops before" in first["reason"]
    assert "[x0]" in second["where"]
    assert "no-limit" in second["reason"]
    text = command("audit", file)
    assert text.count("Skipped") == 2
    assert "and 49 more like it" in text


@pytest.mark.parametrize(
    ("name", "text", "reason"),
    [
        ("empty.phhs", "", "has no usable hands. The file is empty."),
        ("stud.phhs", "[1]\nvariant = 'F7S'\n", "has no usable hands. At [1] at line 1: This hand"),
        ("cut.phhs.xz", "not compressed", "has no usable hands. It is damaged"),
        ("missing.phhs", None, "No such file"),
    ],
)
def test_a_file_with_no_usable_hands_is_refused_in_one_line(few, tmp_path, name, text, reason):
    if text is not None:
        (tmp_path / name).write_text(text)
    with pytest.raises(CommandError, match=f"{re.escape(name)}.*{re.escape(reason)}") as refusal:
        command("audit", written(tmp_path / "good.phhs", few), tmp_path / name)
    assert "\n" not in str(refusal.value)


def test_the_page_shows_both_brains_on_the_same_hands(client):
    page, (old, new) = client.get("/how-it-works/").text, people()
    assert (old["brain"], new["brain"]) == ("sliders-1", "sliders-2")
    assert old["files"] == new["files"]
    for report in (old, new):
        assert f"River calls, {report['brain']}: predicted" in page
        assert f"{report['river_calls']['brier']['value']:.3f}" in page
    assert "play money, from 1995 to 2001" in page
    assert "Michael Maurer" in page
