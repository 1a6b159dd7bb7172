"""PokerKit, as an independent judge of our rules and our files."""

import warnings

from pokerkit import Automation, FixedLimitTexasHoldem, NoLimitTexasHoldem, parse_action


class Uncapped(FixedLimitTexasHoldem):
    max_completion_betting_or_raising_count = None


_AUTOMATIC = (
    Automation.ANTE_POSTING,
    Automation.BET_COLLECTION,
    Automation.BLIND_OR_STRADDLE_POSTING,
    Automation.HAND_KILLING,
    Automation.CHIPS_PUSHING,
    Automation.CHIPS_PULLING,
    Automation.RUNOUT_COUNT_SELECTION,
)


def replay(fields):
    """Feed it a PHH hand one action at a time, so that it cannot quietly repair anything."""
    stacks = fields["starting_stacks"]
    is_fixed = fields["variant"] == "FT"
    bets = [fields[key] for key in (("small_bet", "big_bet") if is_fixed else ("min_bet",))]
    state = (Uncapped if is_fixed else NoLimitTexasHoldem).create_state(
        _AUTOMATIC,
        fields["ante_trimming_status"],
        fields["antes"],
        fields["blinds_or_straddles"],
        *bets,
        stacks,
        len(stacks),
    )
    with warnings.catch_warnings(action="ignore"):
        for action in fields["actions"]:
            if action.startswith("d db"):
                state.burn_card("??")
            parse_action(state, action)
    assert not state.status, "PokerKit thinks that the hand goes on"
    return state.stacks
