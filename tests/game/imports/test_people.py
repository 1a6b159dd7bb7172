"""How the people in imported hands are read, and when their hands are graded again."""

from dataclasses import asdict, replace
from functools import cache

import pytest
from django.urls import reverse

from bots import brains
from bots.network import POPULATION
from bots.profile import PRESETS, Profile, parse_profile
from bots.style import HUMAN, parse_style, person
from bots.tendencies import count_tendencies, nearest_preset, profile_of
from coach import analysis
from coach.coached_hand import coached_hand
from coach.leak_names import LEAKS
from coach.people import has_moved, tendencies_in
from coach.report.decisions import grade_hand
from game.imports import importing, opponents
from game.models import Appearance, Decision, MeasuredRead, PlayedHand
from game.report import grading
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import histories
from holdem.histories import packed
from holdem.rules import NoLimit
from tests.factories import VisitorFactory, sign_in, upload_job
from tests.hands import command_json
from tests.holdem.test_pokerstars import SAMPLE
from tests.people import reads_in
from tests.players import work_through

pytestmark = pytest.mark.django_db


@cache
def against(preset, count, first=1):
    """Heads-up hands against Ann, who plays as that preset of the first bots, which are frozen."""
    table = TrainingTable((parse_style(preset),)).with_brain(brains.SLIDERS_1)
    hero, records = parse_style("regular").with_brain(brains.SLIDERS_1), []
    for number in range(first, first + count):
        dealt = TrainingHand.start(table, 3, number, table.fresh_stacks, hero)
        while not dealt.betting.is_over:
            dealt = dealt.act_as_bot()
        records.append(replace(dealt.record(table), names=dealt.by_seat(("You", "Ann")), bots=()))
    return records


def estimate(records):
    return profile_of(sum(count_tendencies(each)[each.names.index("Ann")] for each in records))


def as_text(records):
    return "\n".join(histories.write(each, "pokerstars", 1) for each in records)


def read_in(visitor, records):
    job = upload_job(visitor, [("hands", as_text(records).encode())])
    while job.pieces.exists():
        importing.read_some(job)
    return visitor.sessions.order_by("last_played").last()


def grade(visitor):
    while (waiting := grading.waiting(visitor)).exists():
        grading.grade_some(visitor, waiting)


def used(hands):
    reads = Appearance.objects.filter(hand__in=hands).values_list("read", flat=True)
    return set(map(parse_profile, reads))


@pytest.fixture
def visitor(client):
    """With four graded hands against Ann."""
    visitor = VisitorFactory()
    sign_in(client, visitor)
    read_in(visitor, against("maniac", 4))
    grade(visitor)
    return visitor


def test_a_stranger_is_read_as_the_population_and_the_player_as_bots_see_them():
    (record,) = against("maniac", 1)
    styles = coached_hand(record, record.hero).styles
    assert (styles[record.hero], styles[1 - record.hero]) == (HUMAN, person(POPULATION))
    assert {style.brain for style in styles} == {brains.SLIDERS_2}
    assert HUMAN.profile == Profile(55, 30, 42, 50)


def test_a_bot_is_read_as_it_played_whatever_the_read_of_a_person_beside_it():
    table = TrainingTable((parse_style("regular"),) * 2)
    dealt = TrainingHand.start(table, 3, 1, table.fresh_stacks)
    names, bots = dealt.by_seat(("You", "Ann", "Bot")), (None, None, table.bots[1].note)
    for notes, ann in ((dealt.by_seat(bots), HUMAN.profile), ((), PRESETS["maniac"])):
        record = replace(dealt.record(table), names=names, bots=notes)
        reads = coached_hand(record, record.hero, {"Ann": PRESETS["maniac"]}).states[0].reads
        assert reads.styles[names.index("Ann")] == person(PRESETS["maniac"])
        assert reads.images[names.index("Ann")] == ann


def test_a_read_moves_from_the_first_hands_and_goes_further_with_more():
    few, many = (reads_in(against("maniac", count))["Ann"] for count in (4, 80))
    assert few != POPULATION
    assert many.aggression > max(few.aggression, POPULATION.aggression)
    assert reads_in(against("rock", 80))["Ann"].looseness < POPULATION.looseness
    assert reads_in([]) == {}


def test_no_limit_and_unfinished_hands_say_nothing_about_sliders():
    record = max(against("maniac", 4), key=lambda each: len(each.hand.betting.log))
    betting = record.hand.betting
    no_limit = betting._replace(setup=replace(betting.setup, structure=NoLimit(4)))
    assert tendencies_in(record).any()
    for other in (no_limit, list(betting.history())[-2]):
        assert not tendencies_in(replace(record, hand=record.hand._replace(betting=other))).any()


def test_grades_use_the_measured_sliders_and_store_them(client, visitor):
    read = estimate(against("maniac", 4))
    assert used(PlayedHand.objects.all()) == {read} != {POPULATION}
    for hand in PlayedHand.objects.all():
        record = packed.unpack(hand.record)
        expected = grade_hand(coached_hand(record, record.hero, {"Ann": read}))
        assert [each.graded for each in hand.decisions.all()] == expected
    page = client.get(PlayedHand.objects.exclude(decisions=None)[0].get_absolute_url(), {"turn": 0})
    assert f"read as {read}, near {nearest_preset(read)}" in page.text


def test_the_people_page_shows_the_sliders_their_hands_and_the_nearest_preset(client, visitor):
    read_in(VisitorFactory(), against("rock", 30))  # another visitor's Ann
    read, text = estimate(against("maniac", 4)), client.get("/opponents/").text
    assert "From 4 hands" in text
    assert f"Nearest preset: {nearest_preset(read)}" in text
    for slider, setting in asdict(read).items():
        assert f"<dt>{slider.title()}</dt> <dd> <b>{setting}</b>" in " ".join(text.split())


@pytest.mark.parametrize("slider", asdict(POPULATION))
@pytest.mark.parametrize(("points", "moved"), [(9, False), (-9, False), (10, True), (-10, True)])
def test_a_read_has_moved_at_ten_points_on_any_slider(slider, points, moved):
    before = Profile(50, 50, 50, 50)
    assert has_moved(before, replace(before, **{slider: 50 + points})) is moved


@pytest.mark.parametrize(("points", "regraded"), [(9, 0), (10, 1)])
def test_an_import_regrades_only_hands_whose_read_is_now_ten_points_off(visitor, points, regraded):
    now, hand = estimate(against("maniac", 5)), PlayedHand.objects.first()
    then = replace(now, position=now.position + points)
    Appearance.objects.update(read=str(now))
    hand.appearances.update(read=str(then))
    read_in(visitor, against("maniac", 1, first=5))
    assert grading.waiting(visitor).count() == 1 + regraded
    grade(visitor)
    hand.refresh_from_db()
    assert used([hand]) == {now if regraded else then}
    assert person(now if regraded else then) in hand.coached().styles


def test_many_more_hands_regrade_that_persons_earlier_ones_and_nobody_elses(visitor):
    importing.read_some(upload_job(visitor, [("others", SAMPLE.replace("Ann", "Al").encode())]))
    grade(visitor)
    read_in(visitor, against("rock", 60, first=5))
    assert (grading.waiting(visitor).count(), PlayedHand.objects.count()) == (64, 67)


def test_deleting_hands_takes_them_out_of_the_read(client, visitor):
    later = read_in(visitor, against("rock", 30, first=6))
    client.post(reverse("delete-session", args=[later.id]))
    assert visitor.reads_of(["Ann"]) == {"Ann": estimate(against("maniac", 4))}
    for hand in PlayedHand.objects.all():
        client.post(f"{hand.get_absolute_url()}delete/")
    assert not MeasuredRead.objects.exists()


def test_a_chosen_read_overrules_until_it_is_taken_back(client, visitor):
    def choose(preset):
        work_through(client, client.post("/opponents/", {"name": "Ann", "preset": preset}).url)
        return used(PlayedHand.objects.all())

    assert choose("rock") == {PRESETS["rock"]}
    read_in(visitor, against("maniac", 6, first=5))
    assert grading.waiting(visitor).count() == 6
    grade(visitor)
    assert used(PlayedHand.objects.all()) == {PRESETS["rock"]}
    opponents.choose_read(visitor, "Ann", "rock")  # a double click
    assert not grading.waiting(visitor).exists()
    assert choose("") == {estimate(against("maniac", 10))}


def test_a_chosen_read_is_followed_even_when_it_is_close_to_the_one_used(visitor):
    Appearance.objects.update(read=str(replace(PRESETS["lag"], looseness=53)))
    opponents.choose_read(visitor, "Ann", "lag")
    assert grading.waiting(visitor).count() == 4


def test_an_older_coachs_grades_wait_for_the_player_and_then_use_the_present_read(client, visitor):
    PlayedHand.objects.update(graded_by=1)
    Appearance.objects.update(read=str(PRESETS["rock"]))
    opponents.refresh_reads(visitor)
    assert {hand.graded_by for hand in PlayedHand.objects.all()} == {1}
    work_through(client, reverse("regrade"))
    assert {hand.graded_by for hand in PlayedHand.objects.all()} == {analysis.VERSION}
    assert used(PlayedHand.objects.all()) == {estimate(against("maniac", 4))}


def test_the_replayer_puts_no_old_grade_beside_the_new_working(client, visitor):
    hand = PlayedHand.objects.exclude(decisions=None)[0]
    notice = "your lists and leak report still have the old ones"
    hand.decisions.update(grade="blunder", explanation="An older coach said so.")
    page = client.get(hand.get_absolute_url(), {"turn": 0}).text
    assert ("An older coach said so." in page, notice in page) == (True, False)
    PlayedHand.objects.update(graded_by=1)
    page = client.get(hand.get_absolute_url(), {"turn": 0}).text
    assert ("An older coach said so." in page, notice in page) == (False, True)


def test_a_drill_says_when_its_mistake_was_found_by_an_older_coach(client, visitor):
    decision = Decision.objects.first()
    Decision.objects.update(grade="blunder", leak=next(iter(LEAKS)))
    address, notice = reverse("mistake", args=[decision.id]), "may no longer be a mistake"
    assert notice not in client.get(address).text
    PlayedHand.objects.update(graded_by=1)
    assert notice in client.get(address).text


def imported_rock(seats, always_known=()):
    """Bo as an import reads him, and as all the hands do, from a file with no player of its own."""
    table, records = TrainingTable((parse_style("rock"),) * (seats - 1)), []
    for number in range(1, 151):
        dealt = TrainingHand.start(table, 3, number, table.fresh_stacks, parse_style("station"))
        while not dealt.betting.is_over:
            dealt = dealt.act_as_bot()
        hand, names = dealt.state.hand, dealt.by_seat(("Ann", "Bo", *"CDEFG")[:seats])
        known = {*hand.betting.live * hand.is_showdown, *map(names.index, always_known)}
        holes = tuple(hole if seat in known else () for seat, hole in enumerate(hand.holes))
        about = {"hand": hand._replace(holes=holes), "names": names, "hero": None, "bots": ()}
        records.append(replace(dealt.record(table), **about))
    text = "".join(histories.write(each, "phh", n) for n, each in enumerate(records, 1))
    job = upload_job(visitor := VisitorFactory(), [("hands", text.encode())])
    importing.read_some(job)
    read = visitor.reads_of(["Bo"])["Bo"]
    stored = [
        packed.unpack(hand.record) for hand in PlayedHand.objects.filter(appearances__name="Bo")
    ]
    assert reads_in(stored)["Bo"] == read  # as it would be after loading a data file
    return read, reads_in(records)["Bo"]


@pytest.mark.parametrize("seats", [2, 7])
def test_a_file_that_gives_cards_only_at_showdowns_makes_nobody_look_stubborn_or_loose(seats):
    read, _ = imported_rock(seats)
    assert read.stubbornness == POPULATION.stubbornness
    assert (read.looseness == POPULATION.looseness) == (seats == 2)
    assert read.looseness <= POPULATION.looseness


@pytest.mark.parametrize("seats", [2, 7])
def test_a_file_that_always_gives_one_players_cards_counts_in_full(seats):
    read, from_all = imported_rock(seats, always_known=["Ann"])
    assert read == from_all


def test_the_nearest_preset_goes_by_the_surer_sliders():
    assert nearest_preset(Profile(30, 28, 40, 79)) == "rock"
    assert [nearest_preset(profile) for profile in PRESETS.values()] == list(PRESETS)


def test_review_gives_each_persons_sliders_beside_the_nearest_preset(tmp_path):
    (tmp_path / "hands.txt").write_text(as_text(against("maniac", 4)))
    report = command_json("review", tmp_path / "hands.txt", "--deals", 100)
    decision = next(each for hand in report["hands"] for each in hand["decisions"])
    read = estimate(against("maniac", 4))
    assert decision["reads"] == {"Ann": nearest_preset(read)}
    assert decision["read_sliders"] == {"Ann": asdict(read)}
    assert decision["read_brains"] == {"Ann": "sliders-2"}
