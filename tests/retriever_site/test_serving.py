"""What differs between people's computers: addresses, and the limit on open files."""

import json
import re
import socket
import subprocess
import sys
from urllib.request import ProxyHandler, build_opener

import pytest

from retriever_site.program import _network_addresses
from retriever_site.queueing import switch_seconds
from tests.holdem.samples import CLEAN
from tests.processes import RETRIEVER, run, running
from tests.visitors import Person

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it needs ulimit")
FEW_FILES = ("sh", "-c", 'ulimit -n 256 && exec "$@"', "sh")
HANDS = [re.sub(r"#\d+", f"#{number}", CLEAN, count=1) for number in range(1, 301)]


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    """All that a server prints, when it listens everywhere and may open 256 files."""
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    command = (*FEW_FILES, *RETRIEVER, "--host", host, "--port", "0", "--no-browser")
    environment = {"RETRIEVER_DATA_DIR": str(tmp_path_factory.mktemp("data"))}
    with running(*command, env=environment, stdout=subprocess.PIPE) as server:
        lines = [server.stdout.readline() for _ in range(1 + len(_network_addresses()))]
        yield [re.search(r"http://\S+", line)[0] for line in lines]


@pytest.mark.long
def test_every_address_that_is_printed_answers(addresses):
    for address in addresses:
        assert b"Deal me in" in build_opener(ProxyHandler({})).open(address).read()


@pytest.mark.long
def test_three_hundred_files_upload_with_few_open_files_allowed(addresses):
    part = '--cut\r\nContent-Disposition: form-data; name="files"; filename="a.txt"\r\n\r\n{}\r\n'
    padding = " " * 9_000  # Django keeps a request of up to 2.5 MB in memory anyway.
    body = "".join(part.format(hand + padding) for hand in HANDS) + "--cut--\r\n"
    headers = {"Content-Type": "multipart/form-data; boundary=cut"}
    page = Person(addresses[0])._send("POST", "/import/", body.encode(), headers)
    assert "0 of 300 hands" in page.text


def test_three_hundred_files_are_reviewed_with_few_open_files_allowed(tmp_path):
    paths = [tmp_path / f"{number}.txt" for number in range(len(HANDS))]
    for path, hand in zip(paths, HANDS, strict=True):
        path.write_text(hand)
    # Bo's cards are not known, so no time goes on grading.
    result = run(*FEW_FILES, *RETRIEVER, "review", *paths, "--hero", "Bo", "--json")
    report = json.loads(result.stdout)
    assert (len(report["hands"]), report["skipped"]) == (300, [])


def test_the_switch_interval_survives_being_cut_to_whole_milliseconds_on_windows():
    assert int(1e6 * switch_seconds("win32")) // 1000 == 1
