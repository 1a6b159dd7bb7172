"""A sit-and-go. Its stacks are only counters: the club's chips are in the pool."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from game.clubs.room.house import Guest, Movement, Refused
from game.clubs.room.room import Room
from game.clubs.room.state import Phase, Place, Player
from holdem.money import Chips


class SitAndGo(Room):
    def holdings(self) -> dict[int, Chips]:
        players = self.state.players
        stacks = [each.stack for each in players]
        worth = chip_model(stacks, self.state.prizes) if self._is_running else stacks
        return {each.member: chips for each, chips in zip(players, worth, strict=True)}

    def sit(self, guest: Guest, buy_in: Chips | None = None, chair: int | None = None) -> None:
        super().sit(guest, buy_in, chair)
        if sum(not each.is_bot for each in self.state.players) == self.rules.seats:
            self.start(guest.member)

    def start(self, member: int) -> None:
        state = self.state
        self._seated(member)
        if self._is_running:
            raise Refused("The game has already started.")
        if len(state.players) < 2:
            raise Refused("It takes two players. Wait for a friend, or add a bot.")
        state.prizes = prizes_of(state.pool, self.rules.payouts, len(state.players))
        state.phase, state.level_ends = Phase.IN_PROGRESS, state.now + 60 * self.rules.level_minutes
        if state.paused_at is not None:
            state.paused_at = state.now
        self.house.announce(f"The game starts, with {state.pool:,} in prizes.")
        self._tidy()

    def _offer_chair(self, bot: Guest) -> None:
        if not self._is_running:
            super()._offer_chair(bot)

    @property
    def _is_running(self) -> bool:
        return self.state.phase is Phase.IN_PROGRESS

    def _admit(self, buy_in: Chips | None) -> Chips:
        if self._is_running:
            raise Refused("This sit-and-go is under way. Watch it, and join the next.")
        return self.rules.least_buy_in

    def _buy_in(self, guest: Guest, chips: Chips, chair: int | None) -> Player:
        state = self.state
        state.phase, state.places, state.hand, state.dealt_in = Phase.REGISTRATION, [], None, []
        state.pool, state.level = state.pool + chips, 0
        return super()._buy_in(guest, chips, chair)

    def _ready(self) -> list[Player]:
        return list(self.state.players) if self._is_running else []

    def _deal(self, players: list[Player]) -> None:
        state, level = self.state, self.state.level
        while state.level_ends <= state.now:
            state.level += 1
            state.level_ends += 60 * self.rules.level_minutes
        if state.level > level:
            self.house.announce(f"The stakes rise to {self.rules.stakes(state.level)}.")
        super()._deal(players)

    def _stand(self, player: Player) -> None:
        """Only before the start."""
        self._pay_out(player, Movement.REFUND, player.stack)

    def _between_hands(self) -> None:
        state = self.state
        if not self._is_running:
            for player in [each for each in state.players if each.has_left]:
                self._stand(player)
            return
        if state.in_play:
            return
        started_with = {each.member: each.stack for each in state.dealt_in}
        broke = [each for each in state.players if not each.stack]
        broke.sort(key=lambda each: started_with[each.member])
        for _, level in groupby(broke, key=lambda each: started_with[each.member]):
            self._knock_out(list(level))
        for player in sorted((p for p in state.players if p.must_go), key=lambda p: p.stack):
            self._knock_out([player])
        if len(state.players) < 2:
            for winner in list(state.players):
                self._knock_out([winner])
            state.phase = Phase.FINISHED

    def _knock_out(self, players: list[Player]) -> None:
        """Those who go out together from equal stacks share their places' prizes."""
        state = self.state
        total = sum(state.prizes.pop() for _ in players)
        rank = len(state.prizes) + 1
        shares = in_whole_chips([Fraction(total, len(players))] * len(players))
        for player, prize in zip(players, shares, strict=True):
            self._pay_out(player, Movement.PRIZE, prize)
            state.places.insert(0, Place(rank, player.label, prize))
            ending = "wins" if rank == 1 else f"finishes in place {rank}"
            ending += f", and takes {prize:,}" if prize else ""
            self.house.announce(f"{player.label} {ending}.")

    def _clear(self) -> None:
        state, worth = self.state, self.holdings()
        if state.phase is Phase.FINISHED:
            return
        for player in sorted(state.players, key=lambda each: each.stack):
            why = Movement.PRIZE if self._is_running else Movement.REFUND
            self._pay_out(player, why, worth[player.member])
            if self._is_running:
                state.places.insert(0, Place(0, player.label, worth[player.member]))
        if self._is_running:
            self.house.announce("No person is left, so each takes what their stack is worth.")
        state.phase, state.prizes = Phase.REGISTRATION, []

    def _pay_out(self, player: Player, why: Movement, chips: Chips) -> None:
        self.state.players.remove(player)
        self.state.pool -= chips
        if chips:
            self.house.move(player.member, why, chips)


def prizes_of(pool: Chips, payouts: Sequence[int], players: int) -> list[Chips]:
    """One for each place. With fewer players than paid places, the shares left are scaled up."""
    shares = [*payouts, *[0] * players][:players]
    return in_whole_chips([Fraction(pool * share, sum(shares)) for share in shares])


def chip_model(stacks: Sequence[Chips], prizes: Sequence[Chips]) -> list[Chips]:
    """The Independent Chip Model: each place goes to one of those left, in proportion to chips."""
    worth = [Fraction(0)] * len(stacks)
    chances = {frozenset(range(len(stacks))): Fraction(1)}  # of each set of players being left
    for place in range(len(stacks)):
        if not any(prizes[place:]):
            break
        after: defaultdict[frozenset[int], Fraction] = defaultdict(Fraction)
        for left, chance in chances.items():
            chips = sum(stacks[player] for player in left)
            for player in left:
                takes_it = chance * stacks[player] / chips
                worth[player] += takes_it * prizes[place]
                after[left - {player}] += takes_it
        chances = after
    return in_whole_chips(worth)


def in_whole_chips(amounts: Sequence[Fraction]) -> list[Chips]:
    """With the same total. The odd chips go to the largest remainders."""
    chips = [int(amount) for amount in amounts]
    by_remainder = sorted(range(len(chips)), key=lambda index: chips[index] - amounts[index])
    for index in by_remainder[: int(sum(amounts)) - sum(chips)]:
        chips[index] += 1
    return chips
