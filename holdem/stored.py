"""What every stored format shares. docs/formats.md says how one grows."""

import re
from typing import Annotated, Any, ClassVar, Self, TypeVar

import msgspec

from holdem.errors import NewerVersion, PokerError, quoted

_Shape = TypeVar("_Shape")
_NEWER = "It was made by a newer version of Hold'em Retriever."
Text = Annotated[str, msgspec.Meta(pattern=r"^[^\x00]*$")]  # PostgreSQL cannot store a NUL
Version = Annotated[int, msgspec.Meta(ge=1)]


class _Versioned(msgspec.Struct):
    version: Version = 1


class Strict(msgspec.Struct, forbid_unknown_fields=True):
    """A part of a format. A key that it does not know is refused, and never dropped."""


class Schema(Strict):
    """A JSON object with a version of its own, which is written from version 2 on."""

    VERSION: ClassVar[int] = 1

    @classmethod
    def upgrade(cls, fields: dict[str, Any], version: int) -> None:
        """Bring an older version's fields up to date, where defaults are not enough."""

    @classmethod
    def load(cls, stored: Any) -> Self:
        version = convert(stored, _Versioned).version
        check_version(version, cls.VERSION)
        fields = {key: value for key, value in stored.items() if key != "version"}
        cls.upgrade(fields, version)
        return convert(fields, cls)

    def dump(self) -> dict[str, Any]:
        fields: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return fields | {"version": self.VERSION} if self.VERSION > 1 else fields


def check_version(version: int, newest: int, refusal: str = _NEWER) -> None:
    if version > newest:
        raise NewerVersion(
            f"{refusal} Its format is version {version}, and this install reads up to {newest}."
        )


def unknown(key: str) -> NewerVersion:
    return NewerVersion(f"It holds {quoted(key)}, which may come from a newer version.")


def convert(stored: object, shape: type[_Shape]) -> _Shape:
    """JSON of the wrong shape raises `msgspec.ValidationError`."""
    try:
        return msgspec.convert(stored, shape)
    except msgspec.ValidationError as error:
        if isinstance(error.__cause__, PokerError):
            raise error.__cause__ from None
        if key := re.match(r"Object contains unknown field `(.*?)`", str(error)):
            raise unknown(key[1]) from None
        raise


def one_line(name: str) -> str:
    """A name with nothing in it that could break a line, a terminal or a database."""
    return "".join(char if char.isprintable() else " " for char in name[:100]).strip()
