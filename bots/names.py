"""A bot's name, and its face, which depends on its name alone."""

from functools import lru_cache

from holdem.streams import Stream

NAMES = (
    *("Ace Unit", "Bad Beat", "Big Slick", "Bluffy", "Boat Bot", "Broadway", "Chip Set"),
    *("Cooler", "Cowboy", "Deuce", "Dr Kicker", "Flopsy", "Gutshot", "Lady Luck", "Nut Bolt"),
    *("Outs 9000", "Rag Time", "Rainbow", "Rivet", "Rockets", "Rounder", "Sailboat", "Snowman"),
    *("Sprocket", "Tin Tilt", "Trips", "Wheelie", "Wired Up"),
)

_DARK = "#16212b"
_HEADS = (
    '<rect x="9" y="14" width="30" height="26" rx="6"/>',
    '<rect x="9" y="14" width="30" height="26" rx="13"/>',
    '<path d="M9 40V28a15 14 0 0 1 30 0v12z"/>',
    '<path d="M14 14h20l6 8-3 18H11L8 22z"/>',
)
_AERIALS = (
    '<path d="M23 8h2v7h-2z"/><circle cx="24" cy="7" r="3"/>',
    '<path d="M15 8h3v8h-3zm15 0h3v8h-3z"/>',
    '<path d="M4 22h6v10H4zm34 0h6v10h-6z"/>',
    '<path d="M16 6h16v7h5v3H11v-3h5z"/>',
)
_EYES = (
    '<circle cx="18" cy="25" r="3.2"/><circle cx="30" cy="25" r="3.2"/>',
    '<rect x="14" y="22" width="20" height="6" rx="3"/>',
    '<path d="M14 22h7v6h-7zm13 0h7v6h-7z"/>',
    '<circle cx="18" cy="25" r="4.2"/><circle cx="30" cy="25" r="2.2"/>',
    '<path d="M13 22l9 3v3h-9zm22 0l-9 3v3h9z"/>',
)
_MOUTHS = (
    '<rect x="18" y="33" width="12" height="2.6" rx="1.3"/>',
    '<path d="M17 32h14a7 5 0 0 1-14 0z"/>',
    '<path d="M17 32h3v4h-3zm5.5 0h3v4h-3zm5.5 0h3v4h-3z"/>',
)


def draw_names(count: int, stream: Stream) -> tuple[str, ...]:
    """That many different names."""
    left = list(NAMES)
    return tuple(left.pop(stream.below(len(left))) for _ in range(count))


@lru_cache(maxsize=256)
def face_of(name: str) -> str:
    """An SVG image. The name only picks the parts: none of its text goes in."""
    stream = Stream("avatar", name)
    hue = stream.below(360)
    head, aerial, eyes, mouth = (
        parts[stream.below(len(parts))] for parts in (_HEADS, _AERIALS, _EYES, _MOUTHS)
    )
    return (
        '<svg class="avatar" viewBox="0 0 48 48" aria-hidden="true">'
        f'<circle cx="24" cy="24" r="24" fill="hsl({hue} 38% 27%)"/>'
        f'<g fill="hsl({(hue + 40) % 360} 75% 62%)">{aerial}</g>'
        f'<g fill="hsl({hue} 55% 78%)">{head}</g><g fill="{_DARK}">{eyes}{mouth}</g></svg>'
    )
