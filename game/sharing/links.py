"""Replay links. A token is its hands as compressed JSON in base 64, a period, and a signature."""

import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from django.core import signing
from msgspec import to_builtins

from coach.chart import Guide
from game.models import Decision, PlayedHand, Session
from game.sharing.shared_hands import SharedHands
from game.table.coaching import usual_guide
from holdem.errors import PokerError
from holdem.stored import convert

LONGEST_TOKEN = 3_400  # leaves room in 4,000 characters for the host and a page's cursor
_READS_IN_A_CURSOR = 900  # characters, against unknown opponents
LARGEST_BODY = 64 * 1024  # once decompressed
_SALT = "holdem-retriever.replay"
_Place = TypeVar("_Place")


class BadLink(PokerError):
    """A link that cannot be replayed."""


class Unverified(BadLink):
    """A link that could be replayed, but whose signature is not ours."""


@dataclass(frozen=True)
class Link:
    token: str
    shared: SharedHands
    is_verified: bool

    def _signer(self, purpose: str) -> signing.Signer:
        return signing.Signer(salt=f"{_SALT}.{purpose}.{self.token}")

    def seal(self, place: object, purpose: str) -> str:
        """Signs how far a replay has got, so that its page can keep that. Links are not stored."""
        return self._signer(purpose).sign_object(to_builtins(place), compress=True)

    def unseal(self, sealed: str, purpose: str, shape: type[_Place]) -> _Place:
        try:
            return convert(self._signer(purpose).unsign_object(sealed), shape)
        except signing.BadSignature:
            raise BadLink("This place in the link was cut short or changed.") from None


class LinkPart(NamedTuple):
    shared: SharedHands
    token: str


def token_of(shared: SharedHands) -> str:
    return signing.Signer(salt=_SALT, sep=".").sign(pack(shared.to_json()))


def pack(stored: object) -> str:
    return signing.b64_encode(zlib.compress(_as_text(stored), 9)).decode()


def _as_text(stored: object) -> bytes:
    return json.dumps(stored, separators=(",", ":")).encode()


def open_link(token: str, accept_unverified: bool = False) -> Link:
    if len(token) > 4_000:
        raise BadLink("This link is past the limit of 4,000 characters.")
    try:
        signing.Signer(salt=_SALT, sep=".").unsign(token)
        is_verified = True
    except signing.BadSignature:
        is_verified = False
    shared = _decode(token.partition(".")[0])
    if not (is_verified or accept_unverified):
        raise Unverified(
            "This link's signature does not match. It was cut short, changed, or made by another "
            "install of Hold'em Retriever."
        )
    return Link(token, shared, is_verified)


def unpack(body: str) -> object:
    try:
        unpacker = zlib.decompressobj()
        text = unpacker.decompress(signing.b64_decode(body.encode("ascii")), LARGEST_BODY + 1)
        stored = json.loads(text) if unpacker.eof else None
    except (ValueError, zlib.error, RecursionError):
        text, stored = b"", None
    if len(text) > LARGEST_BODY:
        raise BadLink(
            f"This link is past the limit of {LARGEST_BODY // 1024} KB once decompressed."
        )
    if stored is None:
        raise BadLink("This link was cut short or changed. Copy the whole of it, and try again.")
    return stored


def _decode(body: str) -> SharedHands:
    stored = unpack(body)
    try:
        return SharedHands.from_json(stored)
    except PokerError as error:
        raise BadLink(f"This link cannot be replayed. {error}") from None


def token_in(pasted: str) -> str:
    """The token in a link that was wrapped, quoted, bracketed or put in a sentence."""
    text = _unwrapped(pasted)
    found = re.search(r"(?:^\W*|replay/)(eN[\w-]*(?:\.[\w-]{1,43})?)", text, re.ASCII)
    if not found:
        raise BadLink(
            "That is not a replay link or a private link. "
            "One has “/replay/” or “/me/” in it, then a long code."
        )
    return found[1]


def keyed_path_in(pasted: str) -> str | None:
    """The path of a private link or an invitation, whatever address the server had then."""
    found = re.search(r"(/clubs/join|(?:/clubs)?/me)/[0-9a-f]{1,32}", _unwrapped(pasted).lower())
    return found and f"{found[0]}/"


def _unwrapped(pasted: str) -> str:
    return re.sub(r"(?m)^[> ]+|[\s\u200b\u00ad]", "", pasted[:20_000])


def share(session: Session, number: int | None = None) -> list[LinkPart]:
    """Links to one hand, or to every finished hand: in parts, if one link cannot hold them."""
    finished = session.hands.filter(net__isnull=False).order_by("number")
    if number is not None:
        finished = finished.filter(number=number)
    hands = list(finished.only("session", "number", "stacks", "moves", "seen"))
    made = Decision.objects.filter(hand__in=finished).order_by("turn")
    decisions: dict[int, list[tuple[bool, Guide]]] = {hand.id: [] for hand in hands}
    for hand_id, is_seen, guide in made.values_list("hand", "advice_seen", "guide"):
        decisions.setdefault(hand_id, []).append((is_seen, session.guide_or_default(guide)))
    return list(_parts(session, hands, decisions)) if hands else []


def _parts(
    session: Session, hands: list[PlayedHand], decisions: dict[int, list[tuple[bool, Guide]]]
) -> Iterator[LinkPart]:
    """`decisions` has, by hand, whether each one's advice was seen, and its guide."""
    made = [each for hand in hands for each in decisions[hand.id]]
    letters = zip("".join(hand.moves for hand in hands), made, strict=True)
    moves = "".join(move.upper() if is_seen else move for move, (is_seen, _) in letters)
    guides = pairwise([usual_guide(session.table), *(guide for _, guide in made)])
    switches = tuple(place for place, (before, now) in enumerate(guides) if before is not now)
    table, first = session.table, hands[0]
    replayed = first.number, len(hands), tuple(first.stacks), moves, switches, tuple(first.seen)
    token = token_of(shared := SharedHands(table, session.seed, *replayed))
    longest = LONGEST_TOKEN - _READS_IN_A_CURSOR * table.is_unknown
    if len(hands) == 1 or (
        len(token) <= longest and len(_as_text(shared.to_json())) <= LARGEST_BODY
    ):
        yield LinkPart(shared, token)
    else:
        yield from _parts(session, hands[: len(hands) // 2], decisions)
        yield from _parts(session, hands[len(hands) // 2 :], decisions)
