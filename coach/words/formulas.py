"""Each value as a sum that the player can check."""

from math import hypot

from coach.values.averages import Amount
from coach.words.wording import Wording
from holdem.money import Chips
from holdem.rules import CALL, FOLD, Move
from holdem.rules.pots import rake_so_far


def pot_odds(wording: Wording) -> tuple[str, str, str]:
    """As a sum, a percentage and a ratio."""
    odds = wording.analysis.odds
    call, pot = wording.money(odds.to_call), wording.money(odds.pot)
    needed = f"{100 * odds.equity_needed:.1f}".removesuffix(".0")
    return f"{call} ÷ ({pot} + {call}{_less(wording, odds.rake)})", f"{needed}%", wording.price


def _less(wording: Wording, rake: Chips) -> str:
    return f" − {wording.money(rake)}" if rake else ""


def about_the_rake(wording: Wording) -> str:
    if not (rake := wording.analysis.view.betting.setup.rake):
        return ""
    whose = "the rake that this table's hands suggest" if wording.is_rake_suggested else "the rake"
    said = f"The pot odds and the values count {whose}: {rake.text(wording.currency)}."
    odds, so_far = wording.analysis.odds, rake_so_far(wording.analysis.view.betting)
    if odds.to_call and 0 < so_far != odds.rake:
        money = wording.money
        said += f" It is {money(so_far)} so far, and {money(odds.rake)} once you call."
    return said


def out_of_reach(wording: Wording) -> str:
    """Why the pot in the sums is smaller than the one on the felt, if it is."""
    whole, pot = wording.analysis.view.betting.pot, wording.analysis.odds.pot
    if pot == whole:
        return ""
    return (
        f"You can win {wording.money(pot)} of the {wording.money(whole)} pot, so the sums use "
        f"that. The other {wording.money(whole - pot)} is more than your chips can match."
    )


def _factor(share: float) -> str:
    """To a tenth, or the sum would not come to its result. The result carries the band."""
    return f"{100 * share:.1f}".removesuffix(".0") + "%"


def formula(wording: Wording, move: Move) -> tuple[str, str]:
    """The textbook value in this hand's numbers, and the same sum in words."""
    analysis = wording.analysis
    if move is FOLD:
        return "", "Chips already in the pot are no longer yours."
    book, pot = analysis.textbook(move), wording.money(analysis.odds.pot)
    risked, result = wording.money(book.risked), wording.amount(analysis.textbook_values[move])
    kept, kept_words = (
        (f"{_factor(book.realised)} × ", "equity kept × ") if book.realised < 1 else ("", "")
    )

    if move is CALL:
        rake, rake_words = _less(wording, analysis.odds.rake), " − rake" * (analysis.odds.rake > 0)
        if book.has_side_pots:
            share, words = wording.money(book.winnings), "your share of each pot, added up"
            words += " after rake" if rake else ""
        elif book.risked or rake:
            call, call_words = (f" + {risked}", " + call") if book.risked else ("", "")
            share = f"{_factor(analysis.equity.value)} × ({pot}{call}{rake})"
            words = f"equity × (pot{call_words}{rake_words})"
        else:
            share, words = f"{_factor(analysis.equity.value)} × {pot}", "equity × pot"
        less, less_words = (f" − {risked}", " − call") if book.risked else ("", "")
        return f"{kept}{share}{less} ≈ {result}", f"{kept_words}{words}{less_words}"

    assert book.fold_equity
    all_fold, when_called = book.fold_equity.all_fold, book.fold_equity.equity_when_called
    share, words = wording.money(book.winnings), "your share of the larger pot"
    if when_called and len(analysis.view.opponents) == 1:
        larger = analysis.odds.pot + 2 * book.risked - analysis.odds.to_call
        larger = max(larger - book.rake_if_all_call, 0)
        share = f"{_factor(when_called.value)} × {wording.money(larger)}"
        words = "equity × larger pot"
    elif when_called and when_called.value > 0.001 and not book.has_side_pots:
        share = f"{_factor(when_called.value)} × {wording.money(book.winnings / when_called.value)}"
        words = "equity when called × the average pot that you then win"
    words += " after rake" if book.rake_if_all_call else ""
    whole = wording.money(analysis.view.betting.pot - book.rake_if_all_fold)
    uncontested = "all fold × pot" + (" after rake" if book.rake_if_all_fold else "")
    folds = round(100 * all_fold.value, 1)
    called = f"{kept}{share} − {risked}"
    called_words = f"{kept_words}{words} − your {wording.verb(move)}"
    if folds == 0:
        return f"{called} ≈ {result}", called_words
    if folds == 100:
        return f"100% × {whole} ≈ {result}", uncontested
    return (
        f"{_factor(folds / 100)} × {whole} + {_factor(1 - folds / 100)} × ({called}) ≈ {result}",
        f"{uncontested} + called × ({called_words})",
    )


def later_betting(wording: Wording, move: Move) -> tuple[str, str]:
    """What playing the hand out adds to the textbook sum, and how that was found."""
    if move is FOLD:
        return "", ""
    analysis = wording.analysis
    if not (sequel := analysis.sequels.get(move)):
        return wording.money(0), "No betting can follow."
    whole, book = analysis.values[move], analysis.textbook_values[move]
    added = Amount(whole.mean - book.mean, hypot(whole.band, book.band))
    found = f"From {sequel.playouts:,} play-outs."
    if analysis.move_values.raw[move] < whole.mean:
        found += " They lost more than this, but you can always give up."
    return wording.amount(added, signed=True), found
