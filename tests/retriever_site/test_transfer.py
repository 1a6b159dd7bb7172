import gzip
import re

import pytest

from tests.processes import ROOT

pytestmark = pytest.mark.django_db
GZIP = {"Accept-Encoding": "gzip"}


def test_pages_are_compressed_and_a_data_file_is_not_compressed_twice(client):
    page = client.get(client.post("/play/").url, headers=GZIP)
    text = gzip.decompress(page.content)
    assert 3 * len(page.content) < len(text)
    assert b"Hand 1" in text
    assert "Content-Encoding" not in client.get("/data/download/", headers=GZIP)


def test_a_static_file_is_kept_for_a_year_under_its_own_version_only(client):
    address = re.search(r'href="(/static/v-\w+/core/base.css)"', client.get("/").text)[1]
    kept = client.get(address, headers=GZIP)
    assert gzip.decompress(kept.getvalue()) == (ROOT / "static/core/base.css").read_bytes()
    assert "max-age=31536000" in kept["Cache-Control"]
    for other in ("/static/v-0123456789/core/base.css", "/static/core/base.css"):
        assert client.get(other)["Cache-Control"] == "max-age=60, public"
