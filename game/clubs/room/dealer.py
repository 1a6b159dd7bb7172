"""Dealing a club hand, and taking its turns."""

from abc import ABC, abstractmethod
from copy import copy
from datetime import UTC, datetime
from random import Random

from bots.reads import HandWithReads
from game.clubs.room.house import House, Refused
from game.clubs.room.state import Player, Rules, State
from holdem.cards import DECK
from holdem.histories.record import BotNote, Record
from holdem.histories.times import eastern
from holdem.money import CHIPS, Chips
from holdem.rules import CALL, FOLD, Hand, Move, Setup
from holdem.rules.setup import dealing_order, next_big_blind

BOT_DELAY = (1.5, 4.5)
TIMEOUTS_TO_SIT_OUT = 2
# Seconds to look at a finished hand, and before the first one.
_AFTER_A_FOLD, AFTER_A_SHOWDOWN, BEFORE_THE_FIRST = 3, 8, 2


class Dealer(ABC):
    def __init__(self, rules: Rules, state: State, house: House, dice: Random) -> None:
        self.rules, self.state, self.house, self.dice = rules, state, house, dice

    @abstractmethod
    def _after_hand(self) -> None:
        """The stacks have been paid."""

    def act(self, member: int, turn: str, move: Move, to: Chips | None = None) -> None:
        """A move whose answer was lost is sent again, and must not then be called unplayed."""
        state, player = self.state, self.state.actor
        choice = move.text if to is None else f"{move.text} to {to:,}"
        if (last := state.last_moves.get(str(member))) and last[0] == turn:
            if last[1] == choice:
                return
            raise Refused(f"You had already chosen to {last[1]}, so nothing more was played.")
        if not (state.in_play and player and player.member == member and turn == state.turn):
            raise Refused("That turn has passed, so nothing was played.")
        hand = state.in_play.apply(move, to=to)
        player.timeouts, state.last_moves[str(member)] = 0, (turn, choice)
        self._play(hand)

    def _deal(self, players: list[Player]) -> None:
        state = self.state
        by_chair = {each.chair: each for each in players if each.chair is not None}
        if state.last_big_blind is None:
            state.last_big_blind = self.dice.choice(list(by_chair))
        state.last_big_blind = next_big_blind(by_chair, state.last_big_blind)
        for each in players:
            each.is_idle = each.sits_out
        state.dealt_in = [copy(by_chair[n]) for n in dealing_order(by_chair, state.last_big_blind)]
        stacks = tuple(each.stack for each in state.dealt_in)
        cards = tuple(self.dice.sample(DECK, 5 + 2 * len(stacks)))
        holes = tuple(cards[5 + 2 * seat : 7 + 2 * seat] for seat in range(len(stacks)))
        setup = Setup.standard(self.rules.big_blind_at(state.level), stacks, self.rules.no_limit)
        state.hand_number, state.unchosen, state.timed_out = state.hand_number + 1, [], []
        self._play(Hand.deal(setup, holes, cards[:5]))

    def _play(self, hand: Hand) -> None:
        self.state.hand = hand
        self.restart_turn()
        if hand.betting.is_over:
            self._pay(hand)

    def restart_turn(self) -> None:
        state, player = self.state, self.state.actor
        wait: float | None = None
        if player and player.is_bot:
            wait = self.dice.uniform(*BOT_DELAY)
        elif player:
            wait = 0 if player.has_left or player.is_idle else self.rules.clock or None
        state.turn_ends = None if wait is None else state.now + wait

    def _act_for_the_player(self) -> None:
        """A bot's own choice; a fold for someone who has left; else a check if it is free."""
        hand, player = self.state.in_play, self.state.actor
        assert hand
        assert player
        if player.is_bot:
            styles = tuple(each.style for each in self.state.dealt_in)
            with_reads = HandWithReads.rebuild(hand, styles)[-1]
            self._play(with_reads.bot_acts(self.dice.random(), self.dice.random()).hand)
            return
        if not (player.has_left or player.is_idle):
            player.timeouts += 1
            self.state.timed_out.append(len(hand.betting.log))
            if player.timeouts >= TIMEOUTS_TO_SIT_OUT:
                player.sits_out = player.is_idle = True
                self.house.announce(f"{player.name} ran out of time twice, and sits out.")
            else:
                self.house.announce(f"{player.name} ran out of time.")
        move = FOLD if player.has_left or hand.betting.to_call else CALL
        self._play_unchosen(hand.apply(move, free_fold=True))

    def _play_unchosen(self, hand: Hand) -> None:
        """The coach must not grade a move that its player did not choose."""
        self.state.unchosen.append(len(hand.betting.log) - 1)
        self._play(hand)

    def _fold_at_once(self, player: Player) -> None:
        """Unless they are all-in. Whoever is to act keeps the time that they had."""
        state, seat = self.state, self.state.seat_of(player.member)
        hand = state.in_play
        if hand and seat is not None and seat in hand.betting.live and hand.betting.stacks[seat]:
            before, ends = (hand.betting.street, hand.betting.to_act), state.turn_ends
            self._play_unchosen(hand.apply(FOLD, seat, free_fold=True))
            if (hand := state.in_play) and (hand.betting.street, hand.betting.to_act) == before:
                state.turn_ends = ends

    def _pay(self, hand: Hand) -> None:
        state, outcome = self.state, hand.outcome()
        for dealt_in, stack in zip(state.dealt_in, outcome.stacks, strict=True):
            player = state.player(dealt_in.member)
            assert player  # nobody stands up during a hand that they were dealt
            player.stack = stack
        record = Record(
            str(state.hand_number),
            tuple(each.label for each in state.dealt_in),
            hand,
            CHIPS,
            outcome.net,
            bots=tuple(_note(each, hand) for each in state.dealt_in),
            played=eastern(datetime.fromtimestamp(int(state.now), UTC)),
            unchosen=tuple(state.unchosen),
        )
        self.house.keep(record, [each.member for each in state.dealt_in])
        state.next_deal = state.now + (AFTER_A_SHOWDOWN if hand.is_showdown else _AFTER_A_FOLD)
        self._after_hand()


def _note(player: Player, hand: Hand) -> BotNote | None:
    """A bot may move between tables, so this names the brain that played this kind of hand."""
    is_fixed = hand.betting.setup.structure.is_fixed
    return player.style.playing(is_fixed).note if player.is_bot else None
