"""Names as they can be shown and stored."""


def one_line(name: str) -> str:
    """A name with nothing in it that could break a line, a terminal or a database."""
    return "".join(char if char.isprintable() else " " for char in name[:100]).strip()
