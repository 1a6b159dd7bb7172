"""The generator, and the spots that it has found. `scripts/bench course` tries them all afresh."""

import json
from collections import Counter
from dataclasses import replace
from itertools import combinations
from unittest.mock import patch

import pytest
from phevaluator import evaluate_cards

from coach.analysis import VERSION
from coach.report.decisions import grade_decision
from coach.what_if import against
from game.course import search as shipping
from game.course import tracks
from game.course.lessons import LESSONS
from game.course.progress import Progress
from game.course.search import SearchLimit, SpotSeries, search, shipped
from game.course.spots import PracticeSpot
from game.course.themes import MoveCase, table_of
from game.course.tracks import PLACEMENT, Practice
from game.course.views import spot_in
from game.drills.situations import THEMES
from game.sharing.links import BadLink, pack
from game.table.training_table import TrainingTable
from holdem.cards import DECK, cards_text, parse_cards
from holdem.rules import FOLD
from scripts.shipped.spots import RUNS, run_of
from tests.game.course.fresh import button_of, stands, track_for

EVERY_THEME = pytest.mark.parametrize("name", THEMES)


def spots_of(name, count=50):
    return [(series.spot(found), found) for series, found in run_of(track_for(name), count)]


def questions_of(name, quiz):
    for spot, _ in spots_of(name):
        if spot.quiz == quiz:
            wording = spot.wording()
            question = THEMES[name].question(quiz, wording)
            yield wording.analysis.view, question, question.options[question.right]


@EVERY_THEME
def test_fifty_spots_are_all_in_the_themes_situation_and_none_repeats(name):
    theme, seen = THEMES[name], set()
    for spot, _ in spots_of(name):
        analysis = spot.wording().analysis
        assert theme.could_fit(analysis)
        assert any(case.when(analysis) for case in theme.cases)
        seen.add((analysis.view.hole, analysis.view.board, analysis.view.betting))
    assert len(seen) == 50


@EVERY_THEME
def test_an_answer_is_clear_and_stands_on_a_fresh_seed_with_three_times_the_deals(name):
    for spot, found in spots_of(name)[::25]:
        assert stands(THEMES[name], spot, found.answer)
        if spot.quiz:
            continue
        wording = spot.wording()
        analysis, advice = wording.analysis, wording.analysis.advice
        for move in set(analysis.legal) - {advice}:
            gap = analysis.gap(advice, move)
            assert analysis.follows_chart or gap.mean > max(gap.band, 0.1 * spot.table.big_bet)
            graded = grade_decision(wording, move)
            assert graded.leak or graded.adjustment
        case = next(case for case in THEMES[name].cases if case.fits(wording))
        assert (against(analysis, case.unlike or "typical").advice is advice) == (not case.unlike)


def test_in_any_run_no_habit_is_right_more_than_six_times_in_ten():
    for track, count in RUNS:
        answers = [found.answer for _, found in run_of(track, count)]
        assert len(answers) == count, track.key
        length = PLACEMENT.length if track is PLACEMENT else count
        for run in (answers[start : start + length] for start in range(0, count, length)):
            for start in range(length - 9):
                parts = Counter("|".join(run[start : start + 10]).split("|"))
                assert max(parts.values()) <= 6, track.key


@pytest.mark.parametrize("name", LESSONS)
def test_a_pupil_meets_every_case_of_a_lesson_early_on(name):
    theme = THEMES[name]
    early = [spot for spot, _ in spots_of(name, 3 * len(theme.cases))]
    for case in theme.cases:
        if isinstance(case, MoveCase):
            assert any(case.when(spot.wording().analysis) for spot in early), case.point
        else:
            assert case.name in {spot.quiz for spot in early}


def test_the_shipped_spots_are_those_that_the_generator_finds():
    track = track_for("river-decisions")
    with patch.object(tracks, "shipped", lambda series: []):
        assert [found for _, found in run_of(track, 4)] == shipped(track.own)[:4]


def test_after_the_shipped_spots_the_generator_goes_on():
    track = track_for("counting-the-pot")
    hands = [found.hand for _, found in run_of(track, len(shipped(track.own)) + 5)]
    assert len(hands) == len(shipped(track.own)) + 5
    assert hands == sorted(set(hands))


def test_another_coachs_spots_are_not_used(monkeypatch):
    assert shipped(track_for("draws").own)
    monkeypatch.setattr(shipping, "VERSION", VERSION + 1)
    assert not shipped(track_for("draws").own)


@pytest.mark.parametrize(
    "table",
    [
        replace(TrainingTable.ready_made("card-room"), is_unknown=True),
        replace(table_of("house maniac 10/10/10/10"), buy_in=2, small_bet=10),
    ],
    ids=["unknown and raked", "short stacks and the house bot"],
)
def test_any_table_gives_spots(table):
    track = Practice.drill(THEMES["river-decisions"], table)
    spot = track.own.spot(found := track.next(Progress()).found)
    assert spot.wording().analysis.advice.text == button_of(found.answer)
    assert spot_in(pack(spot.to_json())) == spot


def test_a_search_stops_at_its_count_of_hands_or_of_decisions():
    heads_up = SpotSeries(THEMES["crowded-flops"], TrainingTable.ready_made("heads-up"), 1)
    assert search(heads_up, 7, heads_up.theme.cases, frozenset(), SearchLimit(40, 5)) == (None, 47)
    never = (MoveCase(FOLD, provided=lambda wording: False),)
    rivers = heads_up._replace(theme=THEMES["river-decisions"])
    found, last = search(rivers, 0, never, frozenset(), SearchLimit(10_000, 2))
    assert found is None
    assert last < 200


def strength(cards):
    return -evaluate_cards(*cards_text(cards, " ").split())


def test_the_hand_that_is_named_is_the_one_that_phevaluator_finds():
    worst = {
        **{"High card": 7462, "Pair": 6185, "Two pair": 3325, "Three of a kind": 2467},
        **{"Straight": 1609, "Flush": 1599, "Full house": 322, "Four of a kind": 166},
        "Straight flush": 10,
    }
    for view, _, right in questions_of("reading-the-board", "hand"):
        rank = -strength(view.hole + view.board)
        assert right == min((name for name in worst if rank <= worst[name]), key=worst.get)


def test_only_the_right_option_is_the_nuts():
    for view, question, right in questions_of("reading-the-board", "nuts"):
        unseen = [card for card in DECK if card not in view.board]
        best = max(strength(pair + view.board) for pair in combinations(unseen, 2))
        for option in question.options:
            assert (strength(parse_cards(option) + view.board) == best) == (option == right)


def test_the_pot_is_counted_from_the_chips_that_went_in():
    for quiz in ("bets", "odds", "share"):
        for view, question, right in questions_of("counting-the-pot", quiz):
            pot = 6 + sum(action.paid for action in view.betting.log)
            call, bet = view.betting.to_call, 4 if len(view.board) == 3 else 8
            wanted = {"bets": pot / bet, "odds": pot / call, "share": 100 * call / (pot + call)}
            said = float(right.split()[0].removesuffix("%"))
            assert said == pytest.approx(wanted[quiz], abs=0.501 if quiz == "share" else 0.051)
            assert len(set(question.options)) == 3


def test_the_panel_gives_the_same_pot_odds_as_the_quiz():
    spots = [spot for spot, _ in spots_of("counting-the-pot") if spot.quiz == "odds"]
    prices = [spot.wording().price for spot in spots]
    assert prices == [right for _, _, right in questions_of("counting-the-pot", "odds")]
    assert "12.5 to 1" in prices


def test_the_outs_are_the_cards_that_phevaluator_says_make_a_straight_or_a_flush():
    for view, question, right in questions_of("outs", "count"):
        seen = view.hole + view.board
        ranks = {card: -strength((*seen, card)) for card in DECK if card not in seen}
        outs = {card for card, rank in ranks.items() if 322 < rank <= 1609 or rank <= 10}
        assert (set(question.cards), right) == (outs, f"{len(outs)} cards")


def test_an_address_deals_the_same_spot_for_ever():
    token = (
        "eNqVkMEKgzAQRP9lzikbk2zU_IqIaA1UiAqNFkT894beRBC6p4HHzA6zI7TbvC5wO7p5iXBVhRiG3r_jQ0GAmbQk"
        "o4glanFmuaVMkrJUXpnOqZBkC9LFhd1lKk0m4ZIyvvoMWUk5E_NfXe7-nXrWAnFsQ2g6nxYxAt26NcMEp_hIyPse"
        "LhN4tVMSSkmBcf74NBqev8PxBWVQWqE"
    )
    view = spot_in(token).dealt().view
    assert (cards_text(view.hole), cards_text(view.board), view.betting.pot) == (
        "4d6h",
        "7sQd3d9h3h",
        96,
    )


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"moves": "c" * 12}, "The hand is over"),
        ({"moves": "f"}, "does not describe"),
        ({"hand": 0}, "does not describe"),
        ({"layout": {"bots": [], "small_bet": 4, "buy_in": 25}}, "1 to 9 bots"),
        ({"version": 2}, "newer version"),
    ],
)
def test_a_wrong_address_is_refused_with_its_reason(changes, why):
    stored = PracticeSpot(TrainingTable.ready_made("default"), 1, 3, "").to_json()
    with pytest.raises(BadLink, match=why):
        spot_in(pack(stored | changes))


def test_nothing_is_shipped_that_no_run_uses():
    used = {track.series(turn).key for track, count in RUNS for turn in range(count)}
    assert set(json.loads(shipping.SHIPPED.read_text())["series"]) == used
