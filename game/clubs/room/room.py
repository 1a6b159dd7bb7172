"""What every club table does: people and bots coming and going, and time passing."""

from abc import abstractmethod

from game.clubs.room.dealer import AFTER_A_SHOWDOWN, BEFORE_THE_FIRST, Dealer
from game.clubs.room.house import Guest, Movement, Refused
from game.clubs.room.state import Player
from holdem.money import Chips

HIDDEN_GRACE = 300  # seconds: browsers slow a hidden page's timers, and phones stop them


class Room(Dealer):
    @abstractmethod
    def holdings(self) -> dict[int, Chips]:
        """What each member has here, in the club's chips."""

    @abstractmethod
    def _admit(self, buy_in: Chips | None) -> Chips:
        """The buy-in of a person who wants to sit, if they may."""

    @abstractmethod
    def _ready(self) -> list[Player]:
        """Those whom a hand would be dealt to now: nobody, if none can be."""

    @abstractmethod
    def _stand(self, player: Player) -> None: ...

    @abstractmethod
    def _between_hands(self) -> None:
        """Apply whatever waited for a hand to end, to all who are not in one."""

    @abstractmethod
    def _clear(self) -> None:
        """The last person has gone, and no hand is in play."""

    def advance(self, now: float) -> None:
        """Apply what has fallen due, in order, each thing at its own time."""
        state = self.state
        while (due := state.due) is not None and due <= now:
            state.now = max(state.now, due)
            lapsed = [p for p in state.players if p.is_present_human and state.lapses(p) == due]
            if lapsed:
                self.house.announce(f"{lapsed[0].name} lost the connection.")
                self._depart(lapsed[0])
            elif due == state.pause_held_until:
                self.let_go_of_pause()
            elif due == state.turn_ends:
                self._act_for_the_player()
            else:
                state.next_deal = None
                if ready := self._ready():
                    self._deal(ready)
                elif not state.players:
                    state.hand, state.dealt_in = None, []
        state.now = max(state.now, now)

    def sit(self, guest: Guest, buy_in: Chips | None = None, chair: int | None = None) -> None:
        state = self.state
        if seated := state.player(guest.member):
            raise Refused(
                "You can sit again when this hand ends."
                if seated.has_left and not self.rules.is_sit_and_go
                else "You already have a seat here."
            )
        buy_in, free = self._admit(buy_in), self._free_chairs()
        if chair is not None and chair not in free:
            raise Refused("Someone has just taken that seat. Choose another.")
        people = sum(not each.is_bot for each in state.players)
        if people >= self.rules.seats:
            raise Refused(f"The table is full: all {self.rules.seats} seats are taken by people.")
        if (balance := self.house.balance(guest.member)) < buy_in:
            raise Refused(
                f"The buy-in is {buy_in:,}, and your balance is {balance:,}. Ask a manager."
            )
        chair = next(iter(free), None) if chair is None else chair
        self.attend(self._buy_in(guest, buy_in, chair).member)
        self.house.announce(f"{guest.name} sits down.")
        self._tidy()
        for bot in self.house.idle_bots():
            self.call_bot(bot)

    def call_bot(self, bot: Guest) -> None:
        self._offer_chair(bot)
        self._tidy()

    def leave(self, member: int) -> None:
        player = self._seated(member)
        if not player.has_left:
            self.house.announce(f"{player.name} leaves.")
            self._depart(player)

    def send_away(self, member: int) -> None:
        """For a bot that was moved, and for anyone removed from the club."""
        if player := self.state.player(member):
            player.must_go = True
            self._depart(player)

    def recall(self, member: int) -> None:
        """A bot that was sent away is wanted after all, before it has gone."""
        if player := self.state.player(member):
            player.must_go = player.has_left = False

    def sit_out(self, member: int, is_out: bool) -> None:
        player = self._seated(member)
        if player.must_go or (player.has_left and not self.rules.is_sit_and_go):
            raise Refused("You have left this table.")
        if not is_out and not player.stack + player.top_up:
            raise Refused("You have no chips at the table. Add some first.")
        player.sits_out = is_out
        if not is_out:
            player.is_idle, player.has_left, player.timeouts = False, False, 0
            self.attend(member)
        self._tidy()

    def attend(self, member: int, is_hidden: bool = False) -> None:
        """Their page is still open."""
        if player := self.state.player(member):
            player.seen, player.is_hidden = self.state.now, is_hidden
            player.grace_ends = self._grace_ends(is_hidden)

    def _grace_ends(self, is_hidden: bool) -> float:
        return self.state.now + max(self.rules.grace, HIDDEN_GRACE if is_hidden else 0)

    def hold_pause(self, is_hidden: bool = False) -> None:
        """A seated manager's page is open, so any pause is theirs to end."""
        if self.state.wants_pause:
            self.state.pause_held_until = self._grace_ends(is_hidden)

    def let_go_of_pause(self) -> None:
        self.state.pause_held_until = None

    def pause(self, is_paused: bool) -> None:
        """It takes effect between hands."""
        state = self.state
        state.wants_pause, state.pause_held_until = is_paused, None
        self.hold_pause()
        if not is_paused and state.paused_at is not None:
            state.level_ends += state.now - state.paused_at
            state.paused_at = None
            self.renew(state.now)
        self._tidy()

    def renew(self, now: float) -> None:
        """After a pause or an outage, which must cost nobody a turn, a seat or a level."""
        state = self.state
        lost, state.now = now - state.now, now  # negative if the clock was put back
        state.level_ends += lost
        if state.paused_at is not None:
            state.paused_at += lost
        if state.pause_held_until is not None:
            state.pause_held_until += lost
        for player in state.players:
            self.attend(player.member, player.is_hidden)
        self.restart_turn()
        if state.next_deal is not None:
            state.next_deal = state.now + BEFORE_THE_FIRST

    def _seated(self, member: int) -> Player:
        if not (player := self.state.player(member)):
            raise Refused("You have no seat at this table.")
        return player

    def _has_company(self) -> bool:
        return any(each.is_present_human for each in self.state.players)

    def _free_chairs(self) -> list[int]:
        taken = {each.chair for each in self.state.players}
        return [chair for chair in range(self.rules.seats) if chair not in taken]

    def _offer_chair(self, bot: Guest) -> None:
        """It sits if a person is here and it can pay, as soon as a chair is free."""
        state, buy_in = self.state, self.rules.least_buy_in
        is_wanted = self._has_company() and not state.player(bot.member)
        if is_wanted and self.house.balance(bot.member) >= buy_in:
            state.bots_in_line = [each for each in state.bots_in_line if each != bot.member]
            if free := self._free_chairs():
                self._buy_in(bot, buy_in, free[0])
            else:
                state.bots_in_line.append(bot.member)

    def _buy_in(self, guest: Guest, chips: Chips, chair: int | None) -> Player:
        self.house.move(guest.member, Movement.BUY_IN, -chips)
        self.state.players.append(player := Player(*guest, stack=chips, chair=chair))
        return player

    def _depart(self, player: Player) -> None:
        state = self.state
        player.has_left = True
        if not player.is_bot:
            self._fold_at_once(player)
        while state.in_play and not self._has_company():
            self._act_for_the_player()
        self._tidy()

    def _after_hand(self) -> None:
        self._tidy()

    def _tidy(self) -> None:
        state = self.state
        self._between_hands()
        if not state.in_play and not self._has_company():
            self._clear()
            state.next_deal = state.now + AFTER_A_SHOWDOWN if state.hand else None  # to wipe it
            state.paused_at, state.pause_held_until, state.wants_pause = None, None, False
            state.last_big_blind, state.bots_in_line = None, []
            return
        self._make_room()
        if state.in_play:
            return
        if state.wants_pause and state.paused_at is None:
            state.paused_at = state.now
        if not self._ready():
            state.next_deal = None
        elif state.next_deal is None:
            state.next_deal = state.now + BEFORE_THE_FIRST

    def _make_room(self) -> None:
        """Each person without a chair takes a free one, or that of the bot with fewest chips."""
        state = self.state
        for person in [each for each in state.players if each.chair is None]:
            bots = [each for each in state.players if each.is_bot and not state.is_in_hand(each)]
            if bots and not self._free_chairs():
                bot = min(bots, key=lambda each: each.stack)
                self._stand(bot)
                state.bots_in_line.append(bot.member)
                self.house.announce(f"{bot.label} gives its seat to {person.name}.")
            person.chair = next(iter(self._free_chairs()), None)
        if state.bots_in_line and self._free_chairs():
            in_line, state.bots_in_line = state.bots_in_line, []
            for guest in self.house.idle_bots():
                if guest.member in in_line:
                    self._offer_chair(guest)
