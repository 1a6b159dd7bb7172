"""The terms that pages explain where they stand."""

from bots.profile import ABOUT

GLOSSARY = {
    "equity": "Your average share of the pot if the hand were dealt to the end with no more "
    "betting. A tie between two players counts as half.",
    "pot odds": "The price of a call beside what it can win. Calling $8 for a $24 pot breaks even "
    "if you win a quarter of the time: 8 ÷ (24 + 8).",
    "rake": "The house's cut. Once a flop is dealt, it takes a percentage of the pot up to a cap, "
    "and then a fixed drop. A bet that nobody calls is not raked.",
    "range": "Every hand that a player could hold, each weighted by how likely they were to play "
    "it the way they have.",
    "combo": "One exact pair of cards, such as A♥K♥. A hand that is in a range only half of the "
    "time counts as half a combo.",
    "equilibrium": "A pair of strategies in which neither player can do better by changing. Nobody "
    "can exploit it, though it does not make the most of an opponent's errors.",
    "exploitability": "What an opponent who knew a strategy exactly could win from it, averaged "
    "over the two seats. At an exact equilibrium it is zero.",
    "best response": "The play that wins the most from one known strategy. It is often extreme, "
    "and loses if that opponent adjusts.",
    "lock": "To hold a player to the way that they really play, so that the solver can find the "
    "best response to it.",
    "luck-adjusted": "What a sound player wins from these bots, plus what your moves gain or lose "
    "against sound play. How the cards fell does not come into it, so it settles far sooner.",
    "against sound play": "The worth of your moves, less that of a sound player's in the same "
    "spots. Below zero, a sound player would have done that much better with your cards.",
    "band": "The ± beside a figure that comes from a sample. The true figure lies within it 95 "
    "times in 100.",
    "outs": "Unseen cards that would improve your hand to a winner. A card that wins only half "
    "the times that it comes counts as half an out.",
    "fold equity": "What a bet earns from the chance that everyone folds.",
    "big bet": "The fixed bet on the turn and river, twice the small bet. It is the usual unit "
    "for results in limit poker.",
    "the nuts": "The best hand that anyone could have with this board.",
    "kicker": "A card that is not part of a pair or of three of a kind. It breaks a tie, so AK "
    "beats AQ when both pair the ace.",
    "suited": "Two cards of one suit, written as in AKs. T stands for a ten.",
    "offsuit": "Two cards of different suits, written as in AKo. T stands for a ten.",
    "pocket pair": "A pair in your own two cards.",
    "top pair": "One of your cards paired with the highest card on the board. Second pair uses the "
    "next highest. A pocket pair above them all is an overpair, and is better still.",
    "overcards": "Cards of yours that are higher than any on the board.",
    "gutshot": "A straight draw that only one rank completes, such as 9-8-6-5 needing a seven.",
    **{name: ABOUT[name] for name in ("rock", "station", "lag", "maniac")},
    "group": "One of nine ranks of starting hands, from group 1 (aces, kings) to group 9 (trash).",
    "limper": "A player who enters the pot before the flop by calling the big blind, not raising.",
    "position": "Where you sit in the order of play. The button acts last after the flop, the "
    "cutoff is just before it, and early seats must act knowing least.",
    "equity kept": "Before the flop a hand may yet be bet out of the pot, so only part of its "
    "equity counts: from 66% for the first to act after the flop to 92% for the last.",
    "later betting": "The textbook sum stops once this bet is answered. This line adds the rest "
    "of the hand, played out with you then playing soundly.",
    "sound play": "What a strong player does who knows nothing of the opponents. It often mixes "
    "two moves, and either is right. It comes from a program that learned by playing itself.",
    "adjustment": "Leaving sound play to use a habit of this opponent's. It wins more while the "
    "read is right. Missing one is never an error.",
    "value": "A bet for value wants to be called: against the hands that call, you win more than "
    "your share of the chips that go in.",
    "protection": "A bet with a hand that is often best but easily outdrawn, so that weaker hands "
    "give up their chance of winning.",
    "semi-bluff": "A bet with outs. It wins if everyone folds, or if your card comes.",
    "bluff": "A bet with a hand that is probably beaten, to make better hands fold.",
    "initiative": "The last player to bet or raise is usually checked to next, and often wins "
    "with another bet when everyone has missed.",
    "free card": "Seeing the next card without paying. You take one by checking last, and a cheap "
    "raise on the flop can buy one on the turn.",
    "implied odds": "The bets that you win later when you hit. They can justify a call that the "
    "pot alone does not.",
    "reverse implied odds": "The bets that you lose later when your hand is second best. They can "
    "spoil a call that the pot alone would justify.",
    "check-raise": "Checking, and then raising when someone bets. As a statistic, it is a share "
    "of the times that a player checks and then faces a bet.",
    "bluff-catch": "A call with a hand that beats little but a bluff. In a big pot it need not be "
    "right often.",
    "dominated": "Up against a hand with one of your cards and a better kicker, or a pair at least "
    "as high as your lower card. You have about three outs.",
    "guide": "What advises and grades you before the flop: sound play and the values, as after the "
    "flop, or at a full table with no rake, a book's chart.",
    "VPIP": "Voluntarily put in the pot: the share of hands in which a player calls or raises "
    "before the flop.",
    "PFR": "Preflop raise: the share of hands in which a player raises before the flop.",
    "three-bet": "The first re-raise before the flop, as a share of the chances to make one.",
    "steal": "Raising first in to win the blinds. As a statistic, it counts the cutoff, the button "
    "and the small blind.",
    "fold to steal": "How often a blind gives up to a lone raise from a late seat.",
    "went to showdown": "The share of flops seen that end with the cards turned over.",
    "won at showdown": "The share of showdowns that win some or all of the pot.",
    "chart error": "With the chart as your guide, a decision before the flop that the chart does "
    "not make, and that is worth less than the chart's play. It may cost next to nothing.",
    "aggression factor": "Bets and raises for each call, after the flop.",
    "continuation bet": "A bet on the flop by the last player to raise before it, as a share of "
    "the times that nobody has bet first.",
    "fold to continuation bet": "How often a player folds to a continuation bet that nobody has "
    "raised.",
    "aggression": "The share of a player's turns on a street on which they bet or raise, when the "
    "rules let them.",
    "fold to a bet": "The share of the bets and raises that a player faces on a street to which "
    "they fold.",
    "spread": "How far the result of 100 hands usually strays from the win rate: its standard "
    "deviation, in big bets.",
    "risk of ruin": "The chance of losing the whole bankroll at some point, if all winnings stay "
    "in it.",
}
