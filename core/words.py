"""Counts and lists in a sentence."""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: list[str], joiner: str) -> str:
    return f" {joiner} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))
