"""Heads-up there is no cap, so a hand can be of any length, and must cost no more than that."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from bots import brains, style
from bots.profile import PRESETS
from bots.reads import HandWithReads
from bots.style import Style, stored_bot
from coach.coached_hand import coached_hand
from coach.report.decisions import grade_decision
from coach.words.wording import Wording
from game.sharing import grades
from game.sharing.grades import grades_in
from game.table.training_hand import _recent, replayed
from holdem.rules import RAISE
from holdem.rules.actions import BLOCK
from tests.wars import bytes_used, lines_run, linked_war, recorded, war

ON_EITHER_STREET = pytest.mark.parametrize("on_the_flop", [False, True])


def maniacs(brain=brains.FOR_PEOPLE):
    return (Style(PRESETS["maniac"], brain, is_human=True),) * 2


def test_any_step_of_a_long_hand_is_as_if_every_step_had_been_kept():
    hand = war(2 * BLOCK + 9)
    plays = HandWithReads.rebuild(hand, maniacs())
    kept = [plays[0]]
    for _ in hand.betting.log:
        kept.append(kept[-1].apply(RAISE))
    assert len(plays) == len(kept)
    for step in (-1, 3, 2 * BLOCK, BLOCK, BLOCK - 1, BLOCK + 1):
        assert plays[step].hand == kept[step].hand
        assert np.array_equal(plays[step].reads.ranges, kept[step].reads.ranges)


@ON_EITHER_STREET
@pytest.mark.parametrize("brain", brains.REGISTRY.values(), ids=brains.REGISTRY)
def test_each_further_raise_is_the_same_work_to_read(brain, on_the_flop):
    hands = [war(blocks * BLOCK, on_the_flop) for blocks in (2, 2, 4, 6)]  # the first warms up
    work = [
        lines_run(lambda hand=hand: HandWithReads.rebuild(hand, maniacs(brain))[-1])
        for hand in hands
    ]
    _, early, late = (more - less for less, more in pairwise(work))
    assert late < 1.02 * early


@ON_EITHER_STREET
def test_a_late_decision_is_no_more_work_to_grade_than_an_early_one(on_the_flop):
    coached = coached_hand(recorded(war(40 * BLOCK, on_the_flop, holes="KsJd")), 0)

    def work(step):
        step = next(each for each in coached.steps if each >= step)
        grade_decision(Wording.at(coached, step), RAISE)
        return lines_run(lambda: grade_decision(Wording.at(coached, step), RAISE))

    assert work(39 * BLOCK) < work(20 * BLOCK) + BLOCK


def test_the_ranges_of_a_long_hand_are_not_all_held_at_once():
    coached = coached_hand(recorded(war(2_000)), 0)
    coached.states[0]
    _, most = bytes_used(lambda: all(play.reads for play in coached.states))
    assert most < 2_000 * 1326 * 8 / 5


def test_a_graded_link_leaves_only_its_grades_behind():
    run = linked_war(buy_in=20)
    grades_in(run, next(run.hands()))
    grades_in.cache_clear()
    kept, _ = bytes_used(lambda: grades_in(run, next(run.hands())))
    assert len(run.moves) > 15
    assert kept < 3_000 * len(run.moves)


def test_the_cache_of_grades_counts_decisions_and_not_hands(monkeypatch):
    monkeypatch.setattr(grades, "grade_hand", lambda coached: [None] * 1_000)
    run = linked_war(buy_in=2)
    try:
        for seed in range(9):
            grades_in(replace(run, seed=seed), next(run.hands()))
        assert 0 < sum(map(len, grades_in.cache.values())) <= 4_000
    finally:
        grades_in.cache_clear()


def test_a_click_late_in_a_war_does_not_replay_it_and_the_cache_keeps_to_its_size():
    run = linked_war(buy_in=200)

    def click(turn):
        return replayed(run.table, run.seed, 1, run.stacks, run.moves[:turn])

    from_the_deal = lines_run(lambda: click(189))
    assert lines_run(lambda: click(190)) < from_the_deal / 50
    assert click(190).betting == click(0).after([RAISE] * 190).betting

    for seed in range(1_000):
        replayed(run.table, seed, 1, run.stacks, "")
    assert len(_recent) * 2 * 1326 * 8 <= 16 * 2**20


def test_sliders_padded_to_any_length_are_read_and_not_kept():
    before = style._stored_bot.cache_info()
    assert stored_bot("sliders-1", "1/2/3/4" + " " * 10**6).profile.stubbornness == 4
    assert style._stored_bot.cache_info() == before
