"""How the player in a seat is taken to play."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Self

from bots import brains
from bots.brains.brain import Brain
from bots.profile import AVERAGE, Profile, parse_profile
from holdem.histories.record import BotNote

_PERSON = "human"


@dataclass(frozen=True)
class Style:
    profile: Profile
    brain: Brain
    is_human: bool = False  # then the brain is only a guess at how they play

    @property
    def label(self) -> str:
        """The text that `parse_style` reads."""
        return str(self.profile) if self.kind == "custom" else self.kind

    @property
    def kind(self) -> str:
        return (self.profile.preset or "custom") if self.brain.has_sliders else self.brain.family

    @property
    def is_first_version(self) -> bool:
        return self.brain == brains.SLIDERS_1

    @property
    def is_sound(self) -> bool:
        return self.brain == brains.FOR_SOUND_PLAY

    @property
    def note(self) -> BotNote:
        """How it is stored: with its numbers, not a preset's name, since presets may be retuned."""
        return BotNote(_PERSON if self.is_human else self.brain.name, str(self.profile))

    def with_brain(self, brain: Brain) -> Self:
        """The same sliders on another brain. A person, or a bot with no sliders, stays as it is."""
        return self if self.is_human or not self.brain.has_sliders else replace(self, brain=brain)

    def playing(self, is_fixed_limit: bool) -> Self:
        """With the brain that plays for it in this kind of game."""
        return replace(self, brain=self.brain.playing(is_fixed_limit))


def new_bot(profile: Profile) -> Style:
    return Style(profile, brains.FOR_NEW_BOTS)


def stored_bot(brain: str, sliders: str) -> Style:
    is_padded = len(sliders) > len("100/100/100/100")  # by any amount, so it must not be kept
    return (_stored_bot.__wrapped__ if is_padded else _stored_bot)(brain, sliders)


@lru_cache(maxsize=256)
def _stored_bot(brain: str, sliders: str) -> Style:
    return Style(parse_profile(sliders), brains.named(brain))


def person(profile: Profile) -> Style:
    return Style(profile, brains.FOR_PEOPLE, is_human=True)


HUMAN = person(AVERAGE)


def images_of(styles: tuple[Style, ...]) -> tuple[Profile, ...]:
    """How the others see each seat. Bots see every person alike."""
    has_bots = not all(style.is_human for style in styles)
    return tuple((HUMAN if has_bots and style.is_human else style).profile for style in styles)


def style_of(note: BotNote) -> Style:
    return person(parse_profile(note.sliders)) if note.brain == _PERSON else stored_bot(*note)


def parse_style(text: str) -> Style:
    """A preset's name, four sliders, or a family of brains that has none, such as `sound`."""
    if (brain := brains.newest(text.strip().lower())) and not brain.has_sliders:
        return Style(brain.image, brain)
    families = sorted({each.family for each in brains.REGISTRY.values() if not each.has_sliders})
    return new_bot(parse_profile(text, families))
