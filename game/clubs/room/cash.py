"""A cash game."""

from game.clubs.room.house import Movement, Refused
from game.clubs.room.room import Room
from game.clubs.room.state import Player
from holdem.money import Chips


class CashGame(Room):
    def holdings(self) -> dict[int, Chips]:
        return {each.member: each.stack + each.top_up for each in self.state.players}

    def top_up(self, member: int, chips: Chips) -> None:
        player, rules = self._seated(member), self.rules
        if player.has_left:
            raise Refused("You have left this table.")
        held = self.state.held_by(player)
        least, most = 1 if held else rules.least_buy_in, rules.most_buy_in - held
        if most < 1:
            raise Refused(f"You already have the table's most, {rules.most_buy_in:,}.")
        if not least <= chips <= most:
            raise Refused(f"You can add from {least:,} to {most:,} chips.")
        if (balance := self.house.balance(member)) < chips:
            raise Refused(f"Your balance is only {balance:,}. Ask a manager for chips.")
        self.house.move(member, Movement.BUY_IN, -chips)
        player.top_up += chips
        if not player.stack:
            player.sits_out = False
        self._tidy()

    def _admit(self, buy_in: Chips | None) -> Chips:
        least, most = self.rules.least_buy_in, self.rules.most_buy_in
        if buy_in is None or not least <= buy_in <= most:
            raise Refused(f"The buy-in here is from {least:,} to {most:,}.")
        return buy_in

    def _ready(self) -> list[Player]:
        ready = [p for p in self.state.players if p.chair is not None and not p.sits_out]
        return ready if len(ready) > 1 and any(each.is_present_human for each in ready) else []

    def _stand(self, player: Player) -> None:
        self.state.players.remove(player)
        if chips := player.stack + player.top_up:
            self.house.move(player.member, Movement.CASH_OUT, chips)

    def _between_hands(self) -> None:
        buy_in = self.rules.least_buy_in
        for player in [each for each in self.state.players if not self.state.is_in_hand(each)]:
            player.stack, player.top_up = player.stack + player.top_up, 0
            if player.has_left:
                self._stand(player)
            elif player.stack:
                continue
            elif not player.is_bot:
                player.sits_out = True
            elif self._has_company() and self.house.balance(player.member) >= buy_in:
                self.house.move(player.member, Movement.BUY_IN, -buy_in)
                player.stack = buy_in
            else:
                self._stand(player)

    def _clear(self) -> None:
        for player in list(self.state.players):
            self._stand(player)
        self.state.hand, self.state.dealt_in = None, []
