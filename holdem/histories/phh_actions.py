"""Replaying the `actions` of a PHH hand through the rules engine."""

from dataclasses import replace

from holdem.cards import Cards, parse_cards
from holdem.errors import BadHistory, PokerError, quoted
from holdem.money import Currency
from holdem.rules import CALL, FOLD, RAISE, Betting, FixedLimit, Hand, Seat, Setup

_MOVES = {"f": FOLD, "cc": CALL, "cbr": RAISE}
_HOUSE_CAP = 5  # some rooms, and PokerKit, allow a fifth bet


def replay(setup: Setup, actions: list[str], currency: Currency) -> tuple[Hand, tuple[Seat, ...]]:
    """The hand as far as it goes, and who mucked, in order.

    PHH does not state the cap. It is taken to be ours unless the hand goes past that.
    """
    try:
        return _Dealer(setup, currency).run(actions)
    except _PastTheCap:
        roomier = replace(setup, structure=FixedLimit(setup.small_bet, setup.big_bet, _HOUSE_CAP))
        return _Dealer(roomier, currency).run(actions)


class _PastTheCap(Exception):
    pass


class _Dealer:
    def __init__(self, setup: Setup, currency: Currency) -> None:
        self.betting, self.currency = Betting.start(setup), currency
        self.holes: list[Cards] = [()] * len(setup.stacks)
        self.seats = {f"p{seat + 1}": seat for seat in setup.seats}
        self.board: Cards = ()
        self.mucked: list[Seat] = []

    def run(self, actions: list[str]) -> tuple[Hand, tuple[Seat, ...]]:
        for number, action in enumerate(actions, start=1):
            try:
                self._follow(action.partition("#")[0].lower().split())
            except PokerError as error:
                raise BadHistory(f"Action {number}, {quoted(action)}: {error}") from None
        dealt = Hand.deal(self.betting.setup, tuple(self.holes), self.board)
        return dealt._replace(betting=self.betting), tuple(self.mucked)

    def _follow(self, words: list[str]) -> None:
        match words:
            case []:
                pass
            case ["d", "dh", player, *cards]:
                self._learn(self._seat(player), "".join(cards))
            case ["d", "db", *cards]:
                self._deal_board("".join(cards))
            case [player, "f" | "cc" as move]:
                self._act(self._seat(player), move)
            case [player, "cbr", amount]:
                self._act(self._seat(player), "cbr", amount)
            case [player, "sm", *cards]:
                self._show(self._seat(player), "".join(cards))
            case _:
                raise BadHistory("This is not an action in Hold'em.")

    def _seat(self, player: str) -> Seat:
        if player not in self.seats:
            raise BadHistory(f"There is no player {quoted(player)}.")
        return self.seats[player]

    def _learn(self, seat: Seat, text: str) -> None:
        if "?" in text:
            return
        cards = parse_cards(text)
        if len(cards) != 2:
            raise BadHistory(f"A player holds two cards, not {len(cards)}.")
        if self.holes[seat] and set(cards) != set(self.holes[seat]):
            raise BadHistory("These are not the cards that the player was dealt.")
        self.holes[seat] = self.holes[seat] or cards

    def _deal_board(self, text: str) -> None:
        self.board += parse_cards(text)
        if len(self.board) > self.betting.street.board_size:
            raise BadHistory("No card is due on the board now.")

    def _act(self, seat: Seat, move: str, amount: str = "") -> None:
        betting = self.betting
        if betting.is_over and move == "cc":
            return  # PokerKit asks the last player with chips to check
        if seat != betting.to_act:
            raise BadHistory(f"It is the turn of p{betting.to_act + 1}.")
        if len(self.board) < betting.street.board_size:
            raise BadHistory(f"The {betting.street.text} has not been dealt.")
        if amount and betting.capped and betting.bet_count < _HOUSE_CAP:
            raise _PastTheCap
        self.betting = betting.apply(_MOVES[move], free_fold=True)
        if amount and not _equals(amount, self.currency.units(betting.raise_to)):
            raise BadHistory(f"The limit makes this {self.currency.text(betting.raise_to)}.")

    def _show(self, seat: Seat, cards: str) -> None:
        if not self.betting.is_over:
            raise BadHistory("Cards are shown while the betting goes on.")
        if cards and cards != "-":
            self._learn(seat, cards)
        elif not cards and seat not in self.mucked:
            self.mucked.append(seat)


def _equals(text: str, amount: float) -> bool:
    try:
        return abs(float(text.replace(",", "")) - amount) < 1e-4
    except ValueError:
        return False
