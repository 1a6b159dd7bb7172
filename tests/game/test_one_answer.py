"""A spot has one answer, wherever it is met."""

from dataclasses import replace
from itertools import count

import pytest

from bots.reads import HandWithReads
from coach.analysis import Analysis
from coach.report.decisions import grade_decision
from coach.values import standard_spot
from coach.words.wording import Wording
from game.analysis.sheet import Grid, ready_made
from game.course.spots import PracticeSpot
from game.course.views import address_of
from game.drills.situations import THEMES
from game.models import Mode
from game.table import play
from game.table.coaching import analysis_of
from game.table.training_hand import TrainingHand
from game.table.training_table import TrainingTable
from holdem import histories
from holdem.holdings import CELLS, starting_hand
from holdem.money import DOLLARS
from holdem.rules import CALL, FOLD, Hand, Setup
from tests.coach.habits import decisions
from tests.factories import SessionFactory, sign_in
from tests.hands import NAMES, analysed, command_json, forget_spots

SIX_MAX = TrainingTable.ready_made("six-max")


def first_in_with(hand, seat):
    """Seeds that deal it to the player in the second hand, folded to, each in other suits."""
    seen = set()
    for seed in count():
        dealt = TrainingHand.start(SIX_MAX, seed, 2, SIX_MAX.fresh_stacks)
        is_first_in = all(action.move is FOLD for action in dealt.betting.log)
        hole = frozenset(dealt.view.hole)
        if is_first_in and starting_hand(dealt.view.hole) == hand and hole not in seen:
            assert dealt.seat == seat
            seen.add(hole)
            yield seed


@pytest.mark.parametrize("hand", ["A9o", "K8o"])
def test_the_table_the_grid_a_drill_and_review_agree_in_any_suits_and_on_any_seed(
    client, db, tmp_path, hand
):
    seat = TrainingHand.start(SIX_MAX, 0, 2, SIX_MAX.fresh_stacks).seat
    grid, found = Grid(SIX_MAX, seat, "first-in"), set()
    advised = {next(grid.cells(CELLS[hand])).lower(), ready_made()[grid.key][CELLS[hand]].lower()}
    for seed, _ in zip(first_in_with(hand, seat), range(3), strict=False):
        session = SessionFactory(table=SIX_MAX, seed=seed, mode=Mode.SILENT)
        while (stored := play.current_hand(session)).net is None:  # which changes the stacks
            play.act(session, session.version, stored.replay().betting.legal_moves[0])
        play.next_hand(session, session.version)
        session.refresh_from_db()
        forget_spots()
        stored = play.act(session, session.version, CALL)
        at_the_table = stored.decisions.get().graded

        forget_spots()
        address = address_of(THEMES["short-handed"], PracticeSpot(SIX_MAX, seed, 2, ""))
        page = sign_in(client, session.visitor).get(address, {"answer": "call"})
        in_a_drill = page.context["decision"]

        forget_spots()
        while not (dealt := stored.replay()).betting.is_over:
            stored = play.act(session, session.version, dealt.betting.legal_moves[0])
        (file := tmp_path / "hand.phhs").write_text(
            histories.write(dealt.record(SIX_MAX), "phh", 1)
        )
        reviewed = command_json("review", file)["hands"][0]["decisions"][0]

        for each in (at_the_table, in_a_drill):
            found.add(("fcr"[each.advice], each.grade, each.cost, each.missed))
        costs = (round(reviewed[key] / 8, 4) for key in ("cost", "missed"))
        found.add((reviewed["advice"][0], reviewed["grade"], *costs))
    assert len(found) == 1
    assert advised == {found.pop()[0]}


def disguised(analysis):
    """In other suits and another order, for 25 times the stakes, and with other deep stacks."""
    view, setup = analysis.view, analysis.view.betting.setup

    def renamed(cards):
        return tuple(card - card % 4 + (3, 0, 1, 2)[card % 4] for card in cards)

    stacks = tuple(25 * stack + 37 * seat for seat, stack in enumerate(setup.stacks))
    rake = setup.rake and type(setup.rake)(setup.rake.basis_points, 100, 25, 25)
    larger = replace(Setup.standard(25 * setup.small_bet, stacks), rake=rake)
    board = renamed(view.board[:3][::-1] + view.board[3:])
    hand = Hand.deal(larger, tuple(renamed(hole[::-1]) for hole in view.holes), board)
    for action in view.betting.log:
        hand = hand.apply(action.move)
    hand, reads = HandWithReads.rebuild(hand, analysis.reads.styles, analysis.reads.images)[-1]
    return Analysis(hand.view(view.seat), reads, 1_000)


def grades_of(analysis):
    wording = Wording(analysis, NAMES, DOLLARS)
    grades = (grade_decision(wording, move) for move in analysis.legal)
    return [each._replace(label="", explanation="") for each in grades]


@pytest.mark.parametrize("table", ["six-max", "card-room", "sound-heads-up"])
def test_suits_the_flops_order_stakes_and_deep_stacks_change_no_value_and_no_grade(table):
    streets = set()
    for analysis in decisions(table, 14, seed=9101):
        forget_spots()
        other = disguised(analysis)
        assert grades_of(other) == grades_of(analysis)
        for move, (mean, band) in analysis.values.items():
            assert other.values[move] == pytest.approx((25 * mean, 25 * band), abs=1e-6)
        assert other.equity == analysis.equity
        streets.add(analysis.view.betting.street)
    assert len(streets) == 4


def test_a_short_stack_a_read_and_a_rake_each_make_another_spot():
    def seed(stacks=(500, 500), **options):
        return analysed(stacks, "raise", holes="Ah9d", **options).spot.seed

    rake = TrainingTable.ready_made("card-room").rake
    assert seed() == seed((900, 400))
    assert len({seed(), seed((500, 100)), seed(bots="rock"), seed(rake=rake)}) == 4


def test_a_spot_that_recurs_is_worked_out_once_and_only_so_many_are_kept(monkeypatch):
    monkeypatch.setattr(standard_spot, "KEPT", [standard_spot.LRUCache(2)])

    def values_with(hole):
        return analysed(2, "raise", holes=hole, deals=200).move_values

    first = values_with("Ah9d")
    assert values_with("9cAs") is first
    assert len({*map(values_with, ("KhKd", "7c2d"))} | {first}) == 3
    again = values_with("Ah9d")
    assert again is not first
    assert again.raw == first.raw


def test_the_session_and_the_hands_number_do_not_seed_it():
    dealt = TrainingHand.start(SIX_MAX, 669, 4, SIX_MAX.fresh_stacks)
    before = analysis_of(dealt).values
    forget_spots()
    assert analysis_of(dealt._replace(seed=775, number=10)).values == before
