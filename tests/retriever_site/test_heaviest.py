"""The heaviest requests on each side of each limit, sent to a server that has little to spare."""

import gzip
import lzma
import resource

import pytest

from tests.game.sharing.test_links import signed
from tests.holdem.test_archives import crowded_zip, zip_bomb
from tests.processes import serving
from tests.visitors import Trainee

MEMORY, CPU_SECONDS = 2**30, 120
HEADER = b'{"format":"holdem-retriever","version":1}\n'


@pytest.mark.long
@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="it needs Linux")
def test_each_gets_its_answer_within_the_caps_and_play_goes_on(tmp_path):
    with serving(tmp_path, MALLOC_ARENA_MAX="2") as (address, server):
        player = Trainee(address)
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY, MEMORY))
        resource.prlimit(server.pid, resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
        hands = b'variant = "FT"\n' + b"[a]\n" * 199_999
        bomb = gzip.compress(HEADER) + gzip.compress(b" " * 2**24) * 200
        for page, words in (
            (player.upload("/import/", "files", hands), "0 of 200,000 hands"),
            (player.upload("/import/", "files", hands + b"[a]\n"), "limit of 200,000 hands"),
            (player.upload("/import/", "files", b"PokerStars Hand #1" * 2**20), "No hand starts"),
            (player.upload("/import/", "files", b"\n" * 2**25 + b"x"), "The file is empty"),
            (player.upload("/import/", "files", b"x" * 2**26), "not a text file"),
            (player.upload("/import/", "files", bomb), "limit of 500 MB"),
            (
                player.upload("/import/", "files", lzma.compress(b" " * 2**24) * 200),
                "limit of 500 MB",
            ),
            (player.upload("/import/", "files", zip_bomb()), "limit of 500 MB"),
            (player.upload("/import/", "files", crowded_zip()), "limit of 20,000 files"),
            (player.upload("/data/load/", "file", bomb), "limit of 400 MB unpacked"),
            (player.get(f"/replay/{signed(b' ' * 2_500_000)}/"), "limit of 64 KB"),
            (player.get("/calculator/?" + "&".join(["p=18%25"] * 10) + "&board=2c3d8h"), "deals"),
            (player.post("/calculator/", p="A" * (2**20 - 2)), "40,000 characters"),
            (player.post("/calculator/", p="A" * (2**20 - 1)), "limit of 1 MB"),
        ):
            assert words in page.text
        assert player.click().status == 200
