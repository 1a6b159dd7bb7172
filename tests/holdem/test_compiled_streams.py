"""The compiled stream gives the words of `Stream`, and so of hashlib's BLAKE2b."""

import struct
from hashlib import blake2b

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from holdem.kernels import streams
from holdem.streams import LARGEST_SEED, Stream

numbers = st.integers(0, LARGEST_SEED) | st.sampled_from([0, 9, 10, 99, 100, 10**18, LARGEST_SEED])
keys = st.lists(numbers | st.sampled_from(["deck", "bot"]), min_size=1, max_size=5)


def extended(stream, key):
    for part in key:
        if isinstance(part, str):
            streams.add_name(stream, np.array(list(part.encode())))
        else:
            streams.add_number(stream, part)
    return stream


def fresh(key):
    return extended(np.zeros(1, streams.STREAM)[0], key)


@given(keys)
def test_its_words_are_those_of_hashlib(key):
    stream = fresh(key)
    for block in range(12):
        digest = blake2b(f"{'/'.join(map(str, key))}#{block}".encode()).digest()
        assert tuple(streams.word(stream) for _ in range(8))[::-1] == struct.unpack("<8Q", digest)


@given(numbers, keys, keys)
def test_a_key_can_be_cut_back_and_continued(seed, first, second):
    stream = fresh([seed])
    length = stream["length"]
    streams.word(extended(stream, first))
    streams.restart(stream, length)
    assert streams.word(extended(stream, second)) == Stream(seed, *second).word()


@given(keys, st.integers(1, 52))
def test_it_deals_the_same_cards(key, count):
    deck = np.zeros(52, np.int64)
    streams.shuffle_top(fresh(key), deck, count)
    assert tuple(deck[:count]) == Stream(*key).cards(count)
