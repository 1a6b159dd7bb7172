"""The terms that pages explain where they stand."""

GLOSSARY = {
    "equity": "Your average share of the pot if the hand were dealt to the end with no more "
    "betting. A tie between two players counts as half.",
    "pot odds": "The price of a call beside what it can win. Calling $8 for a $24 pot breaks even "
    "if you win a quarter of the time: 8 ÷ (24 + 8).",
    "range": "Every hand that a player could hold, each weighted by how likely they were to play "
    "it the way they have.",
    "band": "The ± beside a figure that comes from a sample. The true figure lies within it 95 "
    "times in 100.",
    "outs": "Unseen cards that would complete your draw. They do not always win: someone may make "
    "a better hand.",
    "fold equity": "What a bet earns from the chance that everyone folds.",
    "big bet": "The fixed bet on the turn and river, twice the small bet. It is the usual unit "
    "for results in limit poker.",
    "group": "One of nine ranks of starting hands, from group 1 (aces, kings) to group 9 (trash).",
    "limper": "A player who enters the pot before the flop by calling the big blind, not raising.",
    "position": "Where you sit in the order of play. The button acts last after the flop, the "
    "cutoff is just before it, and early seats must act knowing least.",
    "equity kept": "Before the flop a hand may yet be bet out of the pot, so only part of its "
    "equity counts: from 66% for the first to act after the flop to 92% for the last.",
    "semi-bluff": "A bet with a draw. It wins if everyone folds, or if the draw comes in.",
    "rest of the street": "The textbook sum stops once this bet is answered. This line adds the "
    "bets and raises that may still come before the next card.",
    "VPIP": "Voluntarily put in the pot: the share of hands in which a player calls or raises "
    "before the flop.",
    "PFR": "Preflop raise: the share of hands in which a player raises before the flop.",
    "three-bet": "The first re-raise before the flop, as a share of the chances to make one.",
    "steal": "Raising first in from the cutoff, the button or the small blind, to win the blinds.",
    "fold to steal": "How often a blind gives up to a lone raise from a late seat.",
    "went to showdown": "The share of flops seen that end with the cards turned over.",
    "won at showdown": "The share of showdowns that win some or all of the pot.",
    "chart error": "A decision before the flop that the chart does not make. The sums see only "
    "one street, so they may put its cost at nothing.",
    "aggression factor": "Bets and raises for each call, after the flop.",
}
