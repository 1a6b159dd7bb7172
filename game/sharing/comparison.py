"""The totals of a player, a friend and the coach over the same cards, with and without luck."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from coach.luck import FEWEST_FOR_A_BAND, LuckSums
from coach.report.counts import Counts, HandsRow, added_up, luck_rows, row_of
from coach.values.averages import Amount
from game.models import Session
from game.report.luck import sound_rates_for
from game.sharing.challenge import Rival, Rivals


@dataclass(frozen=True)
class Standing:
    net: int
    cost: float
    errors: int
    adjusted: Amount  # in big bets: without luck if the bots are known, or else against sound play


@dataclass(frozen=True)
class Comparison:
    standings: list[Standing]  # the player's, the friend's and the coach's
    is_win_rate: bool
    has_gains: bool  # False while any of the player's hands has an older coach's grades
    lead: Amount | None  # the player's adjusted result less the friend's, given enough hands

    @property
    def is_clear(self) -> bool:
        return bool(self.lead and abs(self.lead.mean) > self.lead.band)


def compared(session: Session, hands: Sequence[tuple[int, float, Counts, object]]) -> Comparison:
    """Each hand is its net, its cost, its counts and its stored rivals."""
    luck = [luck_rows(counts) for _, _, counts, _ in hands]
    rows = []
    for (net, cost, counts, stored), own in zip(hands, luck, strict=True):
        totals, rivals = row_of(counts, "hands", HandsRow), Rivals.load(stored)
        gain = sum(LuckSums.of(row).gain for row in own.values())
        you = Rival(net, "", cost, totals.decisions - totals.good, gain)
        rows.append((you, rivals.friend, rivals.coach))
    rates = sound_rates_for([added_up(luck)], Session.objects.filter(id=session.id))
    sound = next(iter(rates.values()), Amount(0, 0)).times(len(rows))
    standings = [_standing(played, sound) for played in zip(*rows, strict=True)]
    if all(luck):  # Only the player's own sums have the error that a spot repeats.
        sums = LuckSums.of(added_up({"": row} for own in luck for row in own.values()).get("", ()))
        standings[0] = replace(standings[0], adjusted=sums.adjusted(sound))
    lead = _sums([you.gain - friend.gain for you, friend, _ in rows]).against_sound_play
    has_band = len(rows) >= FEWEST_FOR_A_BAND
    return Comparison(standings, bool(rates), all(luck), lead if has_band else None)


def _standing(played: Sequence[Rival], sound: Amount) -> Standing:
    return Standing(
        sum(each.net for each in played),
        sum(each.cost for each in played),
        sum(each.errors for each in played),
        _sums([each.gain for each in played]).adjusted(sound),
    )


def _sums(gains: list[float]) -> LuckSums:
    return LuckSums(len(gains), gain=sum(gains), gain_squared=sum(gain * gain for gain in gains))
