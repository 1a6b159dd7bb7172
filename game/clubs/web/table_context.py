"""A club table as one member sees it. Cards reach it only through that member's view."""

from typing import Any

from coach.words.wording import buttons
from game.clubs.models import Member, Table
from game.clubs.room import Player, State
from game.table.felt import PLACES, Absence, SeatFrame, scene
from holdem.money import CHIPS
from holdem.rules import RAISE, WATCHER, Betting

_SIZES = {"½ pot": 0.5, "¾ pot": 0.75, "Pot": 1.0}
_LINES_SHOWN = 60


def table_context(table: Table, me: Member, now: float) -> dict[str, Any]:
    state, rules = table.state, table.rules
    player, actor = state.player(me.id), state.actor
    held = state.held_by(player) if player else 0
    hand, big_blinds = state.in_play, map(rules.big_blind_at, (state.level, state.level + 1))
    context = {
        "table": table,
        "club": me.club,
        "me": me,
        "rules": rules,
        "state": state,
        "player": player,
        "stakes": rules.stakes(state.level),
        "scene": _scene(table, me, now),
        "status": _status(table, me, player),
        "lines": table.lines.order_by("-id")[:_LINES_SHOWN][::-1],
        "offer": max(min(rules.most_buy_in - held, me.balance), 0),
        "may_resume": state.may_resume(me.id),
        "can_sit": not player and not state.prizes,
        "is_in_hand": bool(player and hand and state.seat_of(me.id) in hand.betting.live),
        "blinds": [f"{big // 2:,}/{big:,}" for big in big_blinds],
        "level_in": max(-int((state.paused_at or now) - state.level_ends) // 60 + 1, 1),
    }
    if hand and actor and actor is player:
        context |= _choices(hand.betting)
    return context


def _choices(betting: Betting) -> dict[str, Any]:
    choices: dict[str, Any] = {"buttons": buttons(betting, CHIPS)}
    if RAISE in betting.legal_moves and betting.raise_to < betting.most_raise_to:
        sizes = {name: betting.raise_by_pot(fraction) for name, fraction in _SIZES.items()}
        choices["sizing"] = {
            "least": betting.raise_to,
            "most": betting.most_raise_to,
            "verb": "Raise to" if betting.price else "Bet",
            "sizes": sizes | {"All-in": betting.most_raise_to},
        }
    return choices


def _scene(table: Table, me: Member, now: float) -> dict[str, Any]:
    state, size = table.state, table.rules.seats
    shown: dict[str, Any] = {"seats": []}
    if hand := state.hand:
        seat = state.seat_of(me.id)
        names = tuple(each.name for each in state.dealt_in)
        styles = tuple(each.style.playing(not table.rules.no_limit) for each in state.dealt_in)
        outcome = hand.outcome() if hand.betting.is_over else None
        view = hand.view(WATCHER if seat is None else seat)
        watched = len(hand.betting.log) if outcome else None
        absences = dict.fromkeys(state.unchosen, Absence.UNKNOWN)
        absences |= dict.fromkeys(state.timed_out, Absence.TIMED_OUT)
        shown = scene(view, names, styles, CHIPS, outcome, watched, absences, is_exact=True)

    by_chair = {state.dealt_in[each["seat"]].chair: each for each in shown["seats"]}
    for player in state.players:
        if player.chair is not None:
            by_chair[player.chair] = _seat(state, player, by_chair.get(player.chair), me, now)
    if not state.hand or not table.rules.is_sit_and_go:  # the last to be knocked out stay on show
        taken = {player.chair for player in state.players}
        by_chair = {n: each for n, each in by_chair.items() if n in taken or each["cards"]}
    nearest = next((chair for chair, each in by_chair.items() if each["is_viewer"]), 0) or 0
    seats = []
    for offset, place in enumerate(PLACES[size]):
        chair = (nearest + offset) % size
        seats.append(by_chair.get(chair, {"is_empty": True}) | {"place": place, "chair": chair})
    for each in seats:
        # A stack is exact here, to size an all-in by, so the position goes on the tag above it.
        tag = [each.get("position"), each.get("is_bot") and "bot"]
        each |= {"kind": " ".join(filter(None, tag)), "clock": table.rules.clock}
        each["position"] = each.get("position") if each.get("is_viewer") else ""
    return shown | {"seats": seats}


def _seat(
    state: State, player: Player, in_hand: dict[str, Any] | None, me: Member, now: float
) -> dict[str, Any]:
    away = "Left" if player.has_left else "Sitting out" if player.sits_out else ""
    if not in_hand or in_hand["name"] != player.name:
        label = away or ("Next hand" if state.in_play else "")
        frame = SeatFrame(CHIPS.text(player.stack), "", label, "fold" if away else "")
        return {
            "name": player.name,
            "is_bot": player.is_bot,
            "is_viewer": player.member == me.id,
            "is_out": True,
            "cards": [],
            "now": frame,
        }
    seat = dict(in_hand)
    if not state.in_play:
        seat["now"] = seat["now"]._replace(stack=CHIPS.text(player.stack))
    is_gone = player.has_left or player.is_idle or not state.in_play
    if away and is_gone and not player.is_bot and seat["now"].kind != "win":
        seat["now"] = seat["now"]._replace(label=away)
    if state.actor is player:
        seat["is_acting"] = True
        if state.turn_ends and not player.is_bot:
            seat["seconds"] = round(max(state.turn_ends - now, 0), 1)
    return seat


def _status(table: Table, me: Member, player: Player | None) -> str:
    state = table.state
    if state.paused_at is not None:
        can_resume = state.may_resume(me.id) and not me.manages
        return (
            "The table is paused."
            + " No manager is seated here, so you can resume it." * can_resume
        )
    if player and player.chair is None:
        return "A bot will give you its seat when this hand ends."
    if actor := state.actor:
        pause = " The table pauses after this hand." if state.wants_pause else ""
        return ("Your turn." if actor is player else f"{actor.name} to act.") + pause
    if state.next_deal is not None and state.players:  # with none, it only clears the felt
        return "The next hand is coming."
    if table.rules.is_sit_and_go:
        if state.places and not state.players:
            return "The game is over. Take a seat to open the next."
        return f"{state.phase}: {len(state.players)} of {table.rules.seats} seats taken."
    if not state.players:
        return "Nobody is here yet. Any bots sit down when you do."
    if all(each.sits_out for each in state.players if not each.is_bot):
        return "No hand is dealt while every person sits out."
    if me.manages:
        return "Waiting for another player. Under Bots you can add one, or credit one and seat it."
    return "Waiting for another player."
