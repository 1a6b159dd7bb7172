from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bots.brains import REGISTRY
from bots.names import NAMES, draw_names, face_of
from bots.profile import PRESETS, Profile, parse_profile
from bots.reads import HandWithReads, Reads
from bots.style import HUMAN, Style, stored_bot
from holdem.errors import BadSetup, NewerVersion
from holdem.holdings import avoiding, cards_of, holding_of
from holdem.rules import CALL, FOLD, RAISE
from holdem.streams import Stream
from tests.examples import examples
from tests.hands import dealt, fresh_hands, tracked

profiles = st.builds(Profile, *[st.integers(0, 100) | st.sampled_from([0, 100])] * 4)
styles = st.builds(Style, profiles, st.sampled_from(list(REGISTRY.values()))) | st.just(HUMAN)


@given(
    fresh_hands(stack=st.integers(1, 300)),
    st.lists(styles, min_size=10, max_size=10),
    st.integers(0, 99),
)
@examples(300)
def test_every_brain_gives_probabilities_of_legal_moves_and_every_hand_ends(hand, seated, seed):
    play, stream = HandWithReads(hand, Reads.start(tuple(seated[: len(hand.holes)]))), Stream(seed)
    while not play.hand.betting.is_over:
        betting, policy = play.hand.betting, play.policy()
        assert policy.min() >= 0
        assert np.abs(policy.sum(axis=0) - 1).max() < 1e-12
        assert not policy[[move for move in (FOLD, RAISE) if move not in betting.legal_moves]].any()
        play = play.bot_acts(stream.fraction())
        assert play.reads.ranges[betting.to_act][holding_of(hand.holes[betting.to_act])] > 0
    assert sum(play.hand.outcome().net) == 0


def test_a_range_is_the_chance_that_the_bot_really_takes_that_line_with_each_holding():
    """Deal the bot each holding in turn, and let it act on an even spread of random numbers."""
    lines = [tracked(2, actions, bots="lag") for actions in ("", "raise call / check")]
    weights = lines[1].apply(RAISE).reads.ranges[1]
    for holding in np.flatnonzero(avoiding(lines[0].hand.runout + lines[0].hand.holes[0]))[::9]:
        chance = 1
        for play in lines:
            play = play._replace(
                hand=play.hand._replace(holes=(play.hand.holes[0], cards_of(holding)))
            )
            acts = [play.bot_acts((n + 0.5) / 50).hand.betting.log[-1].move for n in range(50)]
            chance *= acts.count(RAISE) / 50
        assert weights[holding] == pytest.approx(chance, abs=0.021)


def test_cards_in_sight_weigh_nothing():
    play = tracked(2, "call check")
    view = play.hand.view(0)
    assert not play.reads.seen_from(view)[1][~avoiding(view.hole + view.board)].any()


def test_a_humans_range_is_never_empty_whatever_they_do():
    play = HandWithReads(dealt([20_000] * 2), Reads.start((HUMAN, HUMAN)))
    for move in [RAISE] * 6 + [CALL] + [RAISE] * 1_000:
        play = play.apply(move)
    assert min(weights.min() for weights in play.reads.ranges) > 0


def test_a_profile_is_a_preset_or_four_sliders():
    assert parse_profile(" Rock") == PRESETS["rock"]
    assert parse_profile("0 / 100/7/50") == Profile(0, 100, 7, 50)
    assert all(parse_profile(str(profile)).preset == name for name, profile in PRESETS.items())


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shark", "“shark” is not a bot"),
        ("1/2/3", "four sliders"),
        ("1/2/101/4", "Aggression .* “101”"),
        ("1/x/3/4", "Position"),
    ],
)
def test_a_bad_profile_names_its_fault(text, message):
    with pytest.raises(BadSetup, match=message):
        parse_profile(text)


def test_a_brain_that_this_install_lacks_is_named():
    with pytest.raises(NewerVersion, match="no brain called “sliders-9”"):
        stored_bot("sliders-9", "1/2/3/4")


def test_bots_at_a_table_have_different_names_and_faces():
    assert len(set(draw_names(9, Stream(1)))) == 9
    assert len({face_of(name) for name in NAMES}) == len(NAMES)
    assert ElementTree.fromstring(face_of("<b>")).tag == "svg"
