"""`holdem.streams.Stream` for hot loops: BLAKE2b as RFC 7693 defines it, for keys of one block.

A key is written into a stream piece by piece. Cutting it back to a length that it had before
lets many keys share their start.
"""

from math import isqrt
from typing import Any, TypeAlias

import numpy as np

from holdem.arrays import Ints, frozen
from holdem.kernels.compiler import inlined, step

Stream: TypeAlias = Any  # one record of STREAM
STREAM = np.dtype(
    [
        *[(name, np.int64) for name in ("length", "blocks", "left")],
        ("text", np.uint64, 16),  # the key's bytes, in little-endian words
        ("words", np.uint64, 8),
    ]
)
_U = np.uint64
_SLASH, _HASH, _ZERO = b"/#0"
_START = frozen(
    np.array([isqrt(prime << 128) % 2**64 for prime in (2, 3, 5, 7, 11, 13, 17, 19)], _U)
)
_PARAMETERS = _U(0x01010040)  # no secret key, and a digest of 64 bytes
_ROUNDS = (
    *("0123456789abcdef", "ea489fd61c02b753", "b8c052fdae367194", "7931dcbe265a40f8"),
    *("905724afe1bc683d", "2c6a0b834d75fe19", "c51fed4a0763928b", "db7ec13950f4862a"),
    *("6fe9b308c2d714a5", "a2847615fb9e3cd0"),
)
_ORDER = frozen(np.array([[int(n, 16) for n in row] for row in (_ROUNDS * 2)[:12]], np.uint8))


@inlined
def _rotated(word: Any, by: int) -> Any:
    return word >> _U(by) | word << _U(64 - by)


@step
def _mix(a: Any, b: Any, c: Any, d: Any, first: Any, second: Any) -> tuple[Any, Any, Any, Any]:
    a += b + first
    d = _rotated(d ^ a, 32)
    c += d
    b = _rotated(b ^ c, 24)
    a += b + second
    d = _rotated(d ^ a, 16)
    c += d
    return a, _rotated(b ^ c, 63), c, d


@step
def _hash(stream: Stream) -> None:
    text, start = stream.text, _START
    a, b, c, d = start[0] ^ _PARAMETERS, start[1], start[2], start[3]
    e, f, g, h = start[4], start[5], start[6], start[7]
    i, j, k, m = start[0], start[1], start[2], start[3]
    n, p, q, r = start[4] ^ _U(stream.length), start[5], ~start[6], start[7]
    for at in range(12):
        a, e, i, n = _mix(a, e, i, n, text[_ORDER[at, 0]], text[_ORDER[at, 1]])
        b, f, j, p = _mix(b, f, j, p, text[_ORDER[at, 2]], text[_ORDER[at, 3]])
        c, g, k, q = _mix(c, g, k, q, text[_ORDER[at, 4]], text[_ORDER[at, 5]])
        d, h, m, r = _mix(d, h, m, r, text[_ORDER[at, 6]], text[_ORDER[at, 7]])
        a, f, k, r = _mix(a, f, k, r, text[_ORDER[at, 8]], text[_ORDER[at, 9]])
        b, g, m, n = _mix(b, g, m, n, text[_ORDER[at, 10]], text[_ORDER[at, 11]])
        c, h, i, p = _mix(c, h, i, p, text[_ORDER[at, 12]], text[_ORDER[at, 13]])
        d, e, j, q = _mix(d, e, j, q, text[_ORDER[at, 14]], text[_ORDER[at, 15]])
    mixed = a ^ i ^ _PARAMETERS, b ^ j, c ^ k, d ^ m, e ^ n, f ^ p, g ^ q, h ^ r
    for place in range(8):
        stream.words[place] = start[place] ^ mixed[place]


@step
def _write(stream: Stream, byte: int) -> None:
    stream.text[stream.length >> 3] |= _U(byte) << _U(8 * (stream.length & 7))
    stream.length += 1


@step
def _write_digits(stream: Stream, number: int) -> None:
    power = 1
    while power <= number // 10:
        power *= 10
    while power > 1:
        _write(stream, _ZERO + number // power % 10)
        power //= 10
    _write(stream, _ZERO + number % 10)


@step
def _cut(stream: Stream, length: int) -> None:
    for place in range((length >> 3) + 1, (stream.length >> 3) + 1):
        stream.text[place] = 0
    stream.text[length >> 3] &= (_U(1) << _U(8 * (length & 7))) - _U(1)
    stream.length = length


@step
def restart(stream: Stream, length: int) -> None:
    """Keep this much of the key, and forget the words that were drawn."""
    _cut(stream, length)
    stream.blocks = stream.left = 0


@step
def add_number(stream: Stream, number: int) -> None:
    if stream.length:
        _write(stream, _SLASH)
    _write_digits(stream, number)


@step
def add_name(stream: Stream, name: Ints) -> None:
    """`name` is text as an array of bytes."""
    if stream.length:
        _write(stream, _SLASH)
    for place in range(len(name)):
        _write(stream, name[place])


@step
def word(stream: Stream) -> Any:
    if not stream.left:
        length = stream.length
        _write(stream, _HASH)
        _write_digits(stream, stream.blocks)
        _hash(stream)
        _cut(stream, length)
        stream.blocks, stream.left = stream.blocks + 1, 8
    stream.left -= 1
    return stream.words[stream.left]


@step
def shuffle_top(stream: Stream, deck: Ints, count: int) -> None:
    """Make `deck` begin with `Stream.cards(count)`."""
    for card in range(52):
        deck[card] = card
    for top in range(count):
        bound, drawn = _U(52 - top), word(stream)
        while drawn - drawn % bound > _U(0) - bound:  # in the last, partial cycle
            drawn = word(stream)
        pick = top + np.int64(drawn % bound)
        deck[top], deck[pick] = deck[pick], deck[top]
