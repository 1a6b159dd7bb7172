"""Solve, on the analysis board."""

import errno
import os
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
import pytest
from filelock import FileLock

from game.analysis import solver_steps
from game.analysis.solver_choices import for_an_address, range_in, to_edit
from holdem.cards import parse_cards
from holdem.holdings import COUNT, avoiding
from holdem.notation import parse_range, range_text
from holdem.rules import CALL, RAISE
from holdem.solver import Subgame, solve
from holdem.solver.solution import warm_up
from tests.game.analysis.pages import FLOP, cards_on, link, press
from tests.game.analysis.test_played_hands import called_down
from tests.processes import deployed
from tests.visitors import Person

pytestmark = [pytest.mark.django_db, pytest.mark.sqlite_only]
WIDE_TURN = "/analysis/?line=fffrfccrc&board=Ks8d3c9h2s&bb=station&view=solve"
NARROW = "&bb_range=K9s,A8s,QJs,76s,33&btn_range=AA,AKs,JTs,A5s,99"
TURN = WIDE_TURN + NARROW
RIVER = WIDE_TURN.replace("fffrfccrc", "fffrfccrccrc")


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    warm_up()
    solver_steps._recent.clear()
    return tmp_path / "solver"


def step(client, page):
    return client.get(page.context["solver"]["go_on"])


def finished(client, page):
    while page.context["solver"]["progress"]:
        page = step(client, page)
    return page


def solved(client, address):
    return finished(client, client.get(address))


def mix_on(page):
    return page.context["ranges"][0]["drawn"].whole


def edit(client, page, **texts):
    editor = press(client, page, open="ranges").context["editor"]
    fields = [each._replace(text=texts.get(each.key, each.text)) for each in editor["fields"]]
    form = dict(zip(fields[0]._fields, zip(*fields, strict=True), strict=True))
    return client.post(
        "/analysis/ranges/", form | {key: editor[key] for key in ("back", "board")}, follow=True
    )


@pytest.mark.parametrize("moves", ["", "r", "crr"])
def test_a_river_is_solved_at_once_from_the_ranges_that_the_line_left(client, moves):
    page = client.get(RIVER.replace("&board", f"{moves}&board"))
    spot = page.context["spot"]
    ranges = [spot.reads.ranges[seat] for seat in spot.betting.live]
    expected = solve(Subgame(spot.betting, spot.board, ranges, 8), 0.00001)
    usual = spot.weights > 0.1 * spot.weights.max()
    assert (mix_on(page).policy == expected.play.choices[""].policy)[:, usual].all()
    assert mix_on(page).weights == pytest.approx(spot.weights)
    assert [row[1] for row in page.context["solver"]["values"]] == [*expected.play.values]
    assert ("Solve the whole river" in page.text) == bool(moves)


def test_a_cell_gives_each_holdings_values(client):
    page = press(client, client.get(RIVER), cell="K9s")
    (holding, *_), values = page.context["ranges"][0]["holdings"], mix_on(page).values
    assert [verb for verb, _, _ in holding["moves"]] == ["bet", "check"]
    assert all(f"${value:.2f}" in page.text and value in values for _, _, value in holding["moves"])


def test_later_moves_follow_the_same_solution_and_it_narrows_the_ranges(client):
    start = client.get(RIVER)
    later = press(client, press(client, start, move="c"), move="r")
    assert later.context["solver"]["solution"] is start.context["solver"]["solution"]
    checked = mix_on(start).weights * mix_on(start).policy[CALL]
    assert mix_on(later).weights == pytest.approx(checked, abs=1e-8)
    afresh = client.get(link(later, "Solve from here"))
    assert mix_on(afresh).weights == pytest.approx(afresh.context["spot"].weights)
    back = client.get(link(afresh, "Solve the whole river"))
    assert (mix_on(back).policy == mix_on(later).policy).all()


def test_the_river_after_a_solved_turn_has_the_ranges_that_the_solution_leaves(client):
    start = solved(client, TURN)
    facing = press(client, press(client, start, move="c"), move="r")
    river = press(client, facing, move="c")
    called = mix_on(facing).weights * mix_on(facing).policy[CALL] * avoiding(parse_cards("2s"))
    assert river.context["solver"]["where"] == "at the start of the river"
    assert mix_on(river).weights == pytest.approx(called, abs=1e-8)


def test_a_move_that_the_solution_never_makes_is_read_by_the_players_own_brain(client):
    start = client.get(RIVER + "&bb_range=QQ&btn_range=KK,54s")
    assert mix_on(start).combos[RAISE] < 0.01
    page = press(client, start, move="r")
    assert "would almost never make the big blind&#x27;s bet" in page.text
    assert page.context["solver"]["where"] == "after the big blind's bet on the river"


def test_a_raise_that_the_rules_allow_is_never_missing_from_the_grid(client):
    page = client.get(RIVER + "&bb_range=KK,99,88&btn_range=KK,99,88")
    for _ in range(12):
        page = press(client, page, move="r")
        assert np.isfinite(mix_on(page).values[RAISE]).any()


@pytest.mark.parametrize(
    ("spot", "moves"),
    [
        ("board=Jh2hTs5h8c&bb=rock&line=fffrfccrccrc", "rrrrrr"),
        ("board=6c9h6hKd8d&bb=rock&btn=station&line=fffrfccccrc", "crrrr"),
        ("board=3sAsAdJh8c&btn=maniac&line=fffrfcrccc", "crrrrrr"),
        pytest.param("board=4sAs7d8h&line=fffrfrccrc", "crr", marks=pytest.mark.long),
        pytest.param(
            "board=9hAc9sTs&bb=maniac&btn=maniac&line=fffrfccc", "r", marks=pytest.mark.long
        ),
    ],
)
def test_no_holding_is_shown_playing_badly_however_rare_the_line(client, spot, moves):
    page = solved(client, f"/analysis/?view=solve&{spot}")
    for move in moves:
        mix = mix_on(page := finished(client, press(client, page, move=move)))
        values, policy = (each[:, mix.policy.any(axis=0)] for each in (mix.values, mix.policy))
        assert (np.nanmax(values, axis=0) - np.nansum(policy * values, axis=0)).max() < 0.1 * 8


def test_only_the_reads_that_the_solver_rests_on_are_explained(client):
    led = RIVER.replace("&board", "r&board").replace("&bb=station", "")
    assert "read as a typical person" in client.get(led).text
    for page in (client.get(led + "&root=12"), client.get(led + "&bb_range=KK,76s")):
        assert "read as a typical person" not in page.text


@pytest.mark.parametrize("seats", [3, 6, 9])
def test_a_change_of_table_keeps_the_step_the_edits_and_the_lock(client, seats):
    checked_to = RIVER.replace("&board", "cr&board") + "&step=13&root=12"
    page = client.get(checked_to + "&bb_range=KK,76s&lock=bb&open=table")
    form = re.findall(r'name="(\w+)" value="([^"]*)"', page.context["before"])
    raked = client.get("/analysis/?" + urlencode([*form, ("seats", seats), ("rake", "10,4,1")]))
    solver = raked.context["solver"]
    assert (raked.status_code, raked.context["actor"]) == (200, "Button's")
    assert (solver["edited"], solver["where"]) == (
        "the big blind's range",
        "at the start of the river",
    )
    assert solver["has_rake"]
    assert solver["exploit"]


def test_a_link_that_drops_edits_says_so_and_another_view_keeps_the_lock(client):
    page = client.get(RIVER.replace("&board", "cr&board") + "&step=13&root=14&bb_range=KK&lock=bb")
    assert "Solve the whole river, without your edits" in page.text
    away = client.get(link(page, "The coach"))
    assert client.get(link(away, "Solve")).context["solver"]["exploit"]


def test_locking_shows_the_brain_and_the_best_response_to_it(client):
    own = client.get(RIVER.replace("&view=solve", ""))
    locked = client.get(RIVER + "&lock=bb")
    held = mix_on(locked).weights > 0
    assert mix_on(locked).policy[:, held] == pytest.approx(mix_on(own).policy[:, held], abs=1e-6)
    assert mix_on(locked).values is None
    response = press(client, locked, move="c")
    mix, found = mix_on(response), response.context["solver"]["exploit"]
    best = np.nanmax(mix.values[:, mix.in_range], axis=0)
    assert np.nansum(mix.policy * mix.values, axis=0)[mix.in_range] == pytest.approx(best)
    unadjusted, best, adjusted = (value for _, value, _ in found["rows"])
    assert adjusted < found["base"] < unadjusted < best
    assert f"wins the button <b>${best - found['base']:.2f}" in response.text


@pytest.mark.parametrize("lock", ["", "&lock=bb"])
def test_a_turn_in_many_steps_shows_its_progress_and_ends_as_in_one(
    client, monkeypatch, folder, lock
):
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 99)
    at_once = solved(client, TURN + lock)
    solver_steps._recent.clear()
    for file in folder.iterdir():
        file.unlink()
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)
    page, seen = client.get(TURN + lock), []
    while progress := page.context["solver"]["progress"]:
        seen.append(progress)
        assert (" → " in page.text) == (len(progress.checks) > 1)
        page = step(client, page)
    assert seen[-1].checks[-1].exploitability < seen[-1].checks[0].exploitability / 10
    assert all(each.seconds_left for each in seen[1:])
    assert {each.stage for each in seen} == ({"solving", "locking"} if lock else {"solving"})
    assert (mix_on(page).policy == mix_on(at_once).policy).all()
    assert page.context["solver"]["values"] == at_once.context["solver"]["values"]
    assert not [*folder.glob("*.paused")]
    solver_steps._recent.clear()  # as in another worker
    assert client.get(TURN + lock).context["solver"]["is_solved"]


def test_one_turn_is_worked_on_at_a_time_and_few_are_paused(client, monkeypatch, folder):
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)
    monkeypatch.setattr(solver_steps, "MOST_PAUSED", 2)
    monkeypatch.setattr(solver_steps, "_PATIENCE_SECONDS", 600)
    first, second, third = (f"{TURN},{hand}&more=1" for hand in ("22", "44", "55"))

    def stage(address):
        return client.get(address).context["solver"]["progress"].stage

    with FileLock(folder / "lock"):
        assert stage(first) == "waiting"
        assert client.get(RIVER).context["solver"]["is_solved"]
    assert [*map(stage, (first, second, third, first))] == ["solving"] * 2 + ["waiting", "solving"]
    os.utime(next(folder.glob("*.paused")), (0, 0))  # Its visitor has gone.
    assert stage(third) == "solving"
    assert len([*folder.glob("*.paused")]) == solver_steps.MOST_PAUSED


def test_a_pause_that_was_cut_short_starts_again_and_a_full_disk_is_named(
    client, monkeypatch, folder
):
    monkeypatch.setattr("core.pacing.STEP_SECONDS", 0)
    first = client.get(TURN + "&more=1")
    (file,) = folder.glob("*.paused")
    os.truncate(file, 1000)
    assert (
        step(client, first).context["solver"]["progress"].done
        == first.context["solver"]["progress"].done
    )

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(Path, "open", full)
    assert "cannot keep its work in the data folder: No space" in step(client, first).text


@pytest.mark.parametrize(
    ("address", "said"),
    [
        (FLOP, "starts at the turn or the river"),
        ("/analysis/?line=fffrccccc&board=Ks8d3c9h", "two players, and this one has 3"),
        (RIVER + "&bb_range=AsAh&btn_range=AsKd", "cannot both be dealt"),
        (WIDE_TURN + "&bb_range=AsAh&btn_range=AsKd", "cannot both be dealt"),
        ("/analysis/?board=AcTd5hAdAs&line=fffrfrcrcrccrrrr&root=11", "need the same card"),
        (RIVER + "&bb_range=KsKh", "The big blind has no holding left"),
        (RIVER + "&bb_range=z.eNqV", "cut short or changed"),
        (RIVER + "&bb_range=<b>", "&lt;b&gt;"),
        (RIVER + "&lock=dealer", "no seat “dealer”"),
        (RIVER + "&root=x", "whole number"),
    ],
)
def test_what_cannot_be_solved_gets_one_clear_line(client, address, said):
    page = client.get(address + "&view=solve")
    assert len(re.findall(rf"<p[^>]*>[^<]*{said}", page.text)) == 1
    assert "<progress" not in page.text


def test_an_edited_range_is_solved_and_kept_and_the_other_stays_the_lines(client):
    page = edit(client, client.get(RIVER), bb_range=" QQ+, 76S ")
    expected = parse_range("QQ+,76s") * avoiding(page.context["spot"].board)
    assert (page.status_code, "btn_range" in page.context["address"]) == (200, False)
    assert (mix_on(page).weights == expected).all()
    away = press(client, client.get(link(page, "Their play")), step=3)
    again = client.get(link(press(client, away, step=12), "Solve"))
    assert (mix_on(again).weights == expected).all()
    for undone in (client.get(link(page, "Undo that")), edit(client, page, bb_range="")):
        assert mix_on(undone).weights == pytest.approx(page.context["spot"].weights)


def test_two_ranges_with_a_weight_for_every_holding_fit_an_address(client):
    weights = np.random.default_rng(1).integers(1, 101, (2, COUNT)) / 100
    page = edit(
        client, client.get(RIVER), bb_range=range_text(weights[0]), btn_range=range_text(weights[1])
    )
    assert len(page.context["address"]) < 3_000
    assert mix_on(page).weights == pytest.approx(weights[0] * avoiding(page.context["spot"].board))


def test_editing_a_packed_range_again_changes_nothing(client):
    spot = client.get(RIVER).context["spot"]
    text = to_edit(spot.weights, spot.board)
    packed = for_an_address(text, spot.board)
    assert range_in(packed) == pytest.approx(spot.weights / spot.weights.max(), abs=0.005)
    assert to_edit(packed, spot.board) == text


def test_a_range_that_cannot_be_read_is_named_and_kept(client):
    page = edit(client, client.get(RIVER), bb_range="QQ+", btn_range="AK, <zz>")
    assert page.status_code == 400
    for text in ("Button: “&lt;zz&gt;”", 'value="AK, &lt;zz&gt;"', 'value="QQ+"'):
        assert text in page.text


@pytest.mark.parametrize(
    "back", ["", "//example.org/?a", "https://example.org/?a", "/\\example.org?"]
)
def test_the_ranges_form_leads_nowhere_but_here(client, back):
    assert client.post("/analysis/ranges/", {"back": back}).url == "/analysis/"


def test_a_played_hand_is_solved_with_no_card_that_the_player_has_not_seen():
    client, hand = called_down("heads-up")
    plain = client.get(hand.get_absolute_url(), {"turn": len(hand.moves) - 1})
    page = edit(client, client.get(link(plain, "Solve")))
    assert page.context["ranges"][0]["chosen"]["moves"]
    assert cards_on(page) == cards_on(plain)
    revealed = press(client, page, reveal=1)
    assert revealed.context["solver"]["values"] == page.context["solver"]["values"]


@pytest.mark.long
def test_workers_share_turns_in_the_memory_of_one_and_give_it_back(tmp_path):
    with deployed(tmp_path / "data", WEB_CONCURRENCY="3") as (address, server):
        workers = psutil.Process(server.pid).children

        def held():
            return sum(each.memory_full_info().uss for each in workers())

        def solve_turn(card):
            person, path = Person(address), WIDE_TURN.replace("9h", card) + "&more=1"
            while "<progress" in (page := person.get(path)).text:
                time.sleep(0.5 * ("Waiting" in page.text))  # as the page does
            return page.find(r"exploitability</button> is <b>([\d.]+)%")

        for _ in range(30):  # so that each worker has loaded what it needs
            Person(address).get(RIVER)
        before, peak = held(), 0
        with ThreadPoolExecutor(4) as pool:
            solving = [pool.submit(solve_turn, card) for card in ("9h", "Th", "Jh", "Qh")]
            while not all(each.done() for each in solving):
                peak = max(peak, held())
        assert all(float(each.result()) <= 0.1 for each in solving)
        assert 80e6 < peak - before < 190e6
        assert held() - before < 80e6
