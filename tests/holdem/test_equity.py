from itertools import combinations, permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from phevaluator import evaluate_cards

from coach.band_coverage import ALL_SPOTS
from coach.calculator import EquityQuestion
from holdem.cards import DECK
from holdem.equity import Estimate, Spot, calculate
from holdem.equity.calculate import sample, showing_in
from holdem.equity.sampler import Sampler, can_be_dealt, every_deal
from holdem.errors import ImpossibleDeal, PokerError
from holdem.holdings import CELL_OF, COUNT, HEADS_UP, MULTIWAY, cards_of, holding_of
from holdem.notation import parse_range
from holdem.streams import Stream
from tests.examples import examples

# Players, board, dead cards, showdowns, and each player's equity.
KNOWN = [
    (("8h8d", "random"), "Ac Kd 2s 9h 4c", "", 990, [0.586363636, 0.413636364]),
    (("8h8d", "random"), "Ac Kd 2s 9h", "", 45540, [0.594773825, 0.405226175]),
    (("8h8d", "random"), "Ac Kd 2s", "", 1070190, [0.633587961, 0.366412039]),
    (
        ("8h8d", "random", "random"),
        "Ac Kd 2s 9h 4c",
        "",
        893970,
        [0.335586205, 0.332206897, 0.332206897],
    ),
    (("AhKh", "QsQc"), "", "", 1712304, [0.462144572, 0.537855428]),
    (("Ah5s", "AcQd"), "2c 3d 4h Ks Kd", "", 1, [1.0, 0.0]),
    (("Ah4c", "8c7h"), "Qc Kd 2h 3s 8d", "", 1, [0.0, 1.0]),
    (("4h9c", "3hKd"), "Ah Jh 8h 6h 2c", "", 1, [1.0, 0.0]),
    (("2c2d", "KcQh"), "9c 9d 4h 4s Ad", "", 1, [0.5, 0.5]),
    (("AcKd", "AhKs", "QcQd"), "Kc 9d 5h 3s 2c", "", 1, [0.5, 0.5, 0.0]),
    (("2c2d", "3c3d", "4c4d"), "As Ks Qs Js Ts", "", 1, [0.333333333, 0.333333333, 0.333333333]),
    (("AcKd", "QQ+"), "Kc 8d 5h 3s 2c", "", 10, [0.6, 0.4]),
    (("AA,QQ", "AK"), "Kc 8d 5h 3s 2c", "", 108, [0.333333333, 0.666666667]),
    (("QcQd", "AA:0.25,JJ"), "Kc 8d 5h 3s 2c", "", 12, [0.8, 0.2]),
    (("JcJd", "QQ+,KK,AKs,AK"), "Tc 8d 5h", "", 33660, [0.409387998, 0.590612002]),
    (("Ah5h", "KsKd"), "Kh 9h 2c", "3h 4h", 903, [0.205980066, 0.794019934]),
    (
        ("AA,KK,AKs", "AA,AK,QQ", "AK,KK,76s"),
        "Qd 8c 5s 2h",
        "",
        100548,
        [0.364124597, 0.511994271, 0.123881131],
    ),
]
CROWDED = ("JJ+,AQs", "QQ+,AK", "QQ+,AK:0.5", "KK+,AK,KQs", "TT+,AQ:0.5")


def spot(*players, board="", dead=""):
    return EquityQuestion(players, board, dead).spot()


def equities(result):
    return [player.equity.value for player in result.players]


@pytest.mark.parametrize(("players", "board", "dead", "showdowns", "shares"), KNOWN)
def test_a_known_spot_is_counted_exactly(players, board, dead, showdowns, shares):
    result = calculate(spot(*players, board=board, dead=dead))
    assert (result.method, result.showdowns) == ("counted", showdowns)
    assert equities(result) == pytest.approx(shares, abs=1e-9)


@pytest.mark.parametrize(("players", "board", "dead", "showdowns", "shares"), KNOWN)
def test_a_known_spot_is_sampled_to_within_four_standard_errors(
    players, board, dead, showdowns, shares
):
    result = calculate(spot(*players, board=board, dead=dead), samples=400_000)
    for found, share in zip(equities(result), shares, strict=True):
        assert abs(found - share) <= 4 * (share * (1 - share) / 400_000) ** 0.5


def test_wins_ties_and_equity_are_three_figures():
    eights = calculate(spot("8h8d", "random", board="Ac Kd 2s 9h 4c")).players[0]
    assert (eights.win.value * 990, eights.tie.value * 990) == pytest.approx((580, 1))
    assert str(eights.equity) == "58.64%"


def seatings(ranges):
    for holdings in product(*(np.flatnonzero(weights).tolist() for weights in ranges)):
        cards = [card for holding in holdings for card in cards_of(holding)]
        if len(set(cards)) == len(cards):
            yield holdings, cards


def by_brute_force(ranges, board):
    totals, showdowns = np.zeros(len(ranges)), 0
    for holdings, cards in seatings(ranges):
        weight = np.prod(
            [weights[holding] for weights, holding in zip(ranges, holdings, strict=True)]
        )
        for runout in combinations(set(DECK) - {*cards, *board}, 5 - len(board)):
            ranks = np.array([evaluate_cards(*cards_of(h), *board, *runout) for h in holdings])
            totals += weight * (ranks == ranks.min()) / (ranks == ranks.min()).sum()
            showdowns += 1
    return totals, showdowns


@st.composite
def small_ranges(draw, cards, players=st.integers(2, 4)):
    holdings = st.sampled_from([holding_of(pair) for pair in combinations(cards, 2)])
    ranges = np.zeros((draw(players), COUNT))
    for weights in ranges:
        chosen = draw(st.dictionaries(holdings, st.floats(0.01, 1), min_size=2, max_size=4))
        weights[list(chosen)] = list(chosen.values())
    return ranges


@given(
    small_ranges(range(38, 52)), st.lists(st.integers(0, 37), min_size=4, max_size=5, unique=True)
)
@examples(60)
def test_counting_and_listing_agree_with_brute_force_in_another_library(ranges, board):
    totals, showdowns = by_brute_force(ranges, board)
    if not showdowns:
        with pytest.raises(ImpossibleDeal):
            calculate(Spot(ranges, tuple(board)))
        return
    result, deals = calculate(Spot(ranges, tuple(board))), every_deal(Spot(ranges, tuple(board)))
    assert result.showdowns == showdowns == len(deals.weights)
    assert equities(result) == pytest.approx(totals / totals.sum())
    assert showing_in(deals, 0).equity.value == pytest.approx(totals[0] / totals.sum())


@given(small_ranges(range(10), players=st.integers(2, 5)))
@examples(200)
def test_the_algebra_says_that_a_deal_exists_exactly_when_a_search_finds_one(ranges):
    assert can_be_dealt(ranges) == any(seatings(ranges))


def test_weighted_deals_are_unbiased():
    crowded = spot(*CROWDED, board="9d 8c 5s 2h")
    assert Sampler(crowded).is_weighted
    sampled, counted = calculate(crowded, samples=400_000), calculate(crowded, exact=True)
    for player, truth in zip(sampled.players, equities(counted), strict=True):
        assert abs(player.equity.value - truth) < 2 * player.equity.band


@pytest.mark.parametrize("samples", [None, 5_000])
def test_the_order_of_the_players_changes_nothing(samples):
    players = ("AA,KK,AKs", "AA,AK,QQ:0.5", "AK,KK,76s")
    answers = [
        dict(
            zip(
                order,
                calculate(spot(*order, board="Qd8c5s2h"), samples=samples).players,
                strict=True,
            )
        )
        for order in permutations(players)
    ]
    assert all(answer == answers[0] for answer in answers)


@pytest.mark.parametrize("options", [{"samples": 700_001}, {"exact": True}])
def test_any_number_of_threads_gives_the_same_answer(options):
    question = spot("AK:0.3,TT", "15%", board="Qd8c5s")
    assert calculate(question, threads=1, **options) == calculate(question, threads=3, **options)


@pytest.mark.parametrize(
    ("players", "share"),
    [
        (("15%:0.4,8%", "AhKh", "20%", "25%", "30%", "random"), 0.17710364481775911),
        (("QQ+,AK", "JJ+,AQ:0.5", "8%", "8%", "5%", "10%"), 0.2252832079442725),
    ],
)
def test_a_seed_gives_the_figures_that_it_gave_in_the_first_release(players, share):
    result = calculate(spot(*players), samples=20_001, seed=3)
    assert equities(result)[0] == pytest.approx(share, abs=1e-12)


def test_six_ranges_are_sampled_without_bias_and_alike_on_any_number_of_threads():
    players = ("TT+,AK:0.5", "99-55,AQs", "KQ,JTs:0.3", "A9s-A2s,44", "T9s-54s,QQ", "AJo,33:0.2")
    six = spot(*players, board="Qd 8c 5s 2h Jc")
    assert not Sampler(six).is_weighted
    sampled, counted = calculate(six, samples=300_000), calculate(six, exact=True)
    assert sampled == calculate(six, samples=300_000, threads=3)
    for player, truth in zip(sampled.players, equities(counted), strict=True):
        assert abs(player.equity.value - truth) < 2 * player.equity.band


@pytest.mark.parametrize(
    "players",
    [
        ("AA,KK,AKs", "AA,AK,QQ", "AK,KK,76s"),
        ("AK:0.1,QQ,A5s", "KK,AQs:0.6,T9s", "AJs:0.3,JJ,KQs", "QJs,TT:0.2", "A2s,99"),
        ("25%", "20%:0.5,8%", "AA,72s"),  # The first two have too many pairs of holdings to list.
    ],
)
def test_players_who_are_drawn_in_pairs_get_each_holding_as_often_as_they_should(players):
    river = spot(*players, board="Qd 8c 5s 2h Jc")
    drawn, every = Sampler(river).draw(400_000, Stream(1), of_many=True), every_deal(river)
    drawn = drawn.in_order(river.as_listed)
    for one, other in combinations(range(len(players)), 2):
        cells = (CELL_OF[each.holdings[[one, other]]].T @ [169, 1] for each in (drawn, every))
        seen = np.bincount(next(cells), minlength=169**2)
        due = np.bincount(next(cells), every.weights, 169**2) * 400_000 / every.weights.sum()
        assert not seen[due == 0].any()
        count, chi_square = np.count_nonzero(due), ((seen - due)[due > 0] ** 2 / due[due > 0]).sum()
        assert chi_square < count + 4.5 * (2 * count) ** 0.5


@pytest.mark.long
@pytest.mark.parametrize("name", ["six-way", "overlapping ranges"])
def test_the_band_of_a_large_sample_of_many_ranges_holds(name):
    sampler = Sampler(ALL_SPOTS[name].spot())
    truth = calculate(sampler.spot, exact=True).players[0].equity.value
    runs = [sample(sampler, 250_000, seed).players[0].equity for seed in range(600)]
    assert np.mean([run.low <= truth <= run.high for run in runs]) > 0.925
    errors = np.array([run.value - truth for run in runs])
    assert abs(errors.mean()) < 3.5 * errors.std() / len(runs) ** 0.5


def test_another_seed_gives_another_sample():
    question = spot("AhKh", "random")
    assert calculate(question, samples=9_999, seed=1) != calculate(question, samples=9_999, seed=2)


def test_aces_against_a_random_hand_are_counted_to_the_published_figure():
    result = calculate(spot("AhAs", "random"), exact=True, threads=2)
    assert result.showdowns == 2_097_572_400
    assert result.players[0].equity.value == pytest.approx(0.852037, abs=5e-7)


def test_a_large_spot_is_sampled_unless_exact_is_asked_for():
    result = calculate(spot("AhKh", "random"))
    assert (result.method, result.showdowns) == ("sampled", 1_000_000)


def test_heavily_overlapping_ranges_still_finish():
    result = calculate(spot(*["QQ+,AK"] * 6), samples=50_000)
    assert equities(result) == pytest.approx([1 / 6] * 6, abs=0.02)


@pytest.mark.parametrize(
    ("players", "board", "dead", "message"),
    [
        (["AA"] * 3, "", "", "cannot be dealt together"),
        (["A2+,AA"] * 5 + ["50%"] * 5, "", "", "cannot be dealt together"),
        (["AA", "KK"], "AhAdAc", "", "Player 1 has no holding left"),
        (["AhKh", "AhQd"], "", "", "“Ah” is named twice"),
        (["AhKh", "QQ"], "Kh2c3d", "", "“Kh” is named twice"),
        (["AA", "KK"], "2c3d4h", "2c", "“2c” is named twice"),
        (["AA", "KK"], "2c 3d", "", "“2c 3d” has 2"),
        (["AA", "KK"], "2c 3d 4h 5s 6c 7d", "", "has 6"),
        (["AA"], "", "", "2 to 10 players"),
        (["random"] * 11, "", "", "2 to 10 players"),
        (["AA", "KX"], "", "", "Player 2: “KX”"),
    ],
)
def test_an_impossible_question_is_refused_with_its_cause(players, board, dead, message):
    with pytest.raises(PokerError, match=message):
        calculate(spot(*players, board=board, dead=dead))


@pytest.mark.parametrize(
    ("value", "deals", "text"),
    [
        (0.5864, 20_000, "59% (57.9 to 59.4), ±0.7 from 20,000 deals"),
        (0.5864, 1_000_000, "58.6% (58.5 to 58.8), ±0.1 from 1,000,000 deals"),
        (0, 100, "<1% (0.0 to 3.7), ±1.9 from 100 deals"),
        (1, 20_000, ">99.9% (99.9 to 100.0), ±0.1 from 20,000 deals"),
    ],
)
def test_a_sample_prints_only_the_digits_that_it_earned(value, deals, text):
    assert str(Estimate.sampled(value, deals)) == text


def test_only_a_counted_certainty_reads_as_certain():
    assert [str(Estimate.counted(n)) for n in (0, 1, 1e-6, 1 - 1e-6)] == [
        "0%",
        "100%",
        "<0.01%",
        ">99.99%",
    ]


@pytest.mark.long
@pytest.mark.parametrize(("ranking", "opponents"), [(HEADS_UP, 1), (MULTIWAY, 3)])
def test_the_rankings_list_every_hand_in_order_of_equity(ranking, opponents):
    hands = ranking.split()
    assert parse_range(ranking).sum() == COUNT
    assert len(hands) == 169
    shares = [
        equities(calculate(spot(hand, *["random"] * opponents), samples=100_000))[0]
        for hand in hands
    ]
    assert max(np.diff(shares)) < 0.008
