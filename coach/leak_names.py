"""The habits that have names, each with its cure and its lesson."""

from typing import NamedTuple


class Leak(NamedTuple):
    name: str
    cure: str
    lesson: str  # the name of the one in the course that teaches the cure


OFF_THE_CHART = "off-the-chart"  # never a habit, since the values find no cost in it

# The keys are stored with grades, so they never change.
LEAKS = {
    "limping-first-in": Leak(
        "Limping first in",
        "With nobody in yet, raise or fold. A limp cannot win the blinds, and invites a raise.",
        lesson="starting-hands",
    ),
    "limping-behind": Leak(
        "Limping behind with weak hands",
        "Limpers make room for pairs and good suited hands, not for any two cards.",
        lesson="limpers-and-raises",
    ),
    "too-loose-early": Leak(
        "Too loose early",
        "With most of the table still to act, someone often has you beaten. Wait for strong hands.",
        lesson="starting-hands",
    ),
    "cold-calling": Leak(
        "Cold-calling raises",
        "It takes a better hand to call a raise than to make one. Re-raise or fold most of them.",
        lesson="limpers-and-raises",
    ),
    "giving-up-the-big-blind": Leak(
        "Giving up the big blind",
        "Your blind is already in, so a flop is cheap. The later the raiser, the more you defend.",
        lesson="the-blinds",
    ),
    "defending-too-wide": Leak(
        "Defending with too little",
        "Chips already in the pot are gone. Trash loses more by staying, even at a discount.",
        lesson="the-blinds",
    ),
    "too-tight": Leak(
        "Folding playable hands",
        "Play strong hands from any seat, more near the button, and more pairs in a crowd.",
        lesson="starting-hands",
    ),
    "too-passive": Leak(
        "Not raising good hands",
        "Raise while you have the best of it. Each loose caller pays you for it.",
        lesson="limpers-and-raises",
    ),
    "missed-steals": Leak(
        "Not taking the initiative",
        "Against few opponents, a raise wins at once or on the flop. It needs no great hand.",
        lesson="the-blinds",
    ),
    "raising-too-light": Leak(
        "Raising too light",
        "A raise into players who will call needs a hand that beats theirs.",
        lesson="limpers-and-raises",
    ),
    "opening-too-light": Leak(
        "Opening too many hands",
        "A raise must get past everyone behind you. The more of them there are, the more it needs.",
        lesson="starting-hands",
    ),
    "folding-behind": Leak(
        "Folding good hands when others are in",
        "A strong hand plays against limpers and raisers, and a pair or suited hand joins a crowd.",
        lesson="limpers-and-raises",
    ),
    "folding-after-entering": Leak(
        "Giving up to a raise before the flop",
        "Once you have put in a bet, the pot offers a long price for one more. See the flop.",
        lesson="limpers-and-raises",
    ),
    "giving-up-the-small-blind": Leak(
        "Giving up the small blind",
        "Half a bet is cheap behind limpers, and a good hand should re-raise a steal.",
        lesson="the-blinds",
    ),
    "too-tight-short-handed": Leak(
        "Too tight at a short table",
        "With few players behind you, aces, pairs and big cards are worth a raise.",
        lesson="short-handed",
    ),
    "too-loose-short-handed": Leak(
        "Opening too many hands at a short table",
        "A short table favors high cards. It does not make low offsuit cards playable.",
        lesson="short-handed",
    ),
    "too-tight-heads-up": Leak(
        "Folding too much heads-up",
        "You are in a blind on every hand. Fold only your very worst cards before the flop.",
        lesson="heads-up",
    ),
    "too-passive-heads-up": Leak(
        "Too passive heads-up",
        "Raise the button, and re-raise it with your good hands from the big blind.",
        lesson="heads-up",
    ),
    "too-loose-heads-up": Leak(
        "Putting in too much heads-up",
        "Call a raise with your weak hands, and keep your re-raises for the good ones.",
        lesson="heads-up",
    ),
    OFF_THE_CHART: Leak(
        "Off the chart",
        "The chart plays this hand another way, though here the values find little in it.",
        lesson="starting-hands",
    ),
    "chasing": Leak(
        "Chasing without the price",
        "Count outs against the pot: four outs need about 11 to 1, and one bet buys one card.",
        lesson="draws",
    ),
    "paying-off": Leak(
        "Calling down when beaten",
        "Before you pay off the river, ask which worse hands would bet like this.",
        lesson="river-calls",
    ),
    "folding-the-river": Leak(
        "Folding the river at a long price",
        "A wrong call costs a bet, and a wrong fold costs the pot. If you beat a bluff, call.",
        lesson="river-calls",
    ),
    "calling-with-a-beaten-pair": Leak(
        "Going on with a beaten pair",
        "A pair that is behind is only a draw, with five outs at most. Count them against the pot.",
        lesson="draws",
    ),
    "calling-turn-raises": Leak(
        "Paying off raises on the turn",
        "Ask which worse hands would raise like this, and count the bets still to pay.",
        lesson="when-the-turn-is-raised",
    ),
    "folding-with-the-price": Leak(
        "Folding with the price",
        "Limit pots offer long odds. At 9 to 1 you need win only one time in ten.",
        lesson="draws",
    ),
    "missed-value": Leak(
        "Missed value bets",
        "With more than your share of the equity, every bet that goes in earns you money.",
        lesson="betting-for-value",
    ),
    "missed-river-value": Leak(
        "Missed value on the river",
        "Bet if you win more than half the times you are called. Loose players pay with worse.",
        lesson="the-river",
    ),
    "giving-free-cards": Leak(
        "Letting them draw cheaply",
        "A hand that is best but fragile should bet or raise, so that weaker hands fold or pay.",
        lesson="betting-for-value",
    ),
    "missed-semi-bluffs": Leak(
        "Playing draws passively",
        "A bet with outs can win two ways, and a raise on the flop can buy a free turn.",
        lesson="the-free-card",
    ),
    "missed-bluffs": Leak(
        "Leaving pots unclaimed",
        "One bet at a pot of five need work only one time in six. Attack when they look weak.",
        lesson="after-you-raised",
    ),
    "missed-river-bluffs": Leak(
        "Giving up on the river",
        "If your hand cannot win a showdown and one opponent may have missed too, bet.",
        lesson="the-river",
    ),
    "bluffing-the-river": Leak(
        "Hopeless bluffs on the river",
        "A bluff must get past every opponent, and a hand that can win a showdown needs none.",
        lesson="the-river",
    ),
    "overplaying-the-river": Leak(
        "Needless bets on the river",
        "Bet or raise when worse hands will call. If only better ones will, check or call.",
        lesson="the-river",
    ),
    "bluffing-a-caller": Leak(
        "Hopeless bluffs into a stubborn player",
        "Look at who is still in. Against a stubborn player, bet only good hands.",
        lesson="players",
    ),
    "bluffing-too-much": Leak(
        "Betting without the hand or the odds",
        "A weak hand needs folds to bet. Count the opponents and the size of the pot first.",
        lesson="after-you-raised",
    ),
    "leading-into-the-raiser": Leak(
        "Leading into the raiser",
        "The last player to bet has the stronger range and seldom folds. Check, and then decide.",
        lesson="after-you-raised",
    ),
    "overplaying-draws": Leak(
        "Pushing draws that should wait",
        "A draw needs folds or many callers to bet. Without them, see the next card cheaply.",
        lesson="the-free-card",
    ),
    "scaring-them-off": Leak(
        "Playing monsters too fast",
        "When little can beat you, let them do the betting for a while, and then raise.",
        lesson="betting-for-value",
    ),
    "overplaying": Leak(
        "Overplaying made hands",
        "Stop raising once only better hands stay in, and let an aggressive player bet for you.",
        lesson="betting-for-value",
    ),
}
