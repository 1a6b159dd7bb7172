"""One error for each way to be wrong. Every message is fit to show to a player."""


class PokerError(ValueError):
    """Input that the library refuses."""


class BadCards(PokerError):
    """Text that is not cards, or a card in two places."""


class BadRange(PokerError):
    """Text that is not a range."""


class BadSetup(PokerError):
    """Seats, stakes or stacks that no game can have."""


class IllegalAction(PokerError):
    """An action that the rules do not allow now."""


class ImpossibleDeal(PokerError):
    """Ranges that cannot all be dealt from one deck."""


class TooMuchWork(PokerError):
    """A calculation past its limit."""


class BadHistory(PokerError):
    """A recorded hand that cannot be used."""


class NewerVersion(PokerError):
    """Something stored by a later release, which this one cannot read whole."""


def quoted(text: str, longest: int = 40) -> str:
    """Someone's input as part of a one-line message."""
    line = "".join(char if char.isprintable() else " " for char in text[: longest + 1]).strip()
    return f"“{line[:longest]}…”" if len(line) > longest else f"“{line}”"
