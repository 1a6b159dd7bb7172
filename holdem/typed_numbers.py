"""Numbers as people type them."""

import re

_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\s\d{3})+)(?:\.\d*)?")
_SIGN_FIRST = re.compile(r"^[-−–] ?[$€£]?")
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d{1,2}")


def plain_number(text: str) -> str:
    """`$1,000` as `1000`, and `2,50` as `2.50`. Any other comma stays, to be refused."""
    text = _SIGN_FIRST.sub("-", text.strip()).strip("$€£").strip()
    if _THOUSANDS.fullmatch(text):
        return re.sub(r"[,\s]", "", text)
    return text.replace(",", ".") if _DECIMAL_COMMA.fullmatch(text) else text
