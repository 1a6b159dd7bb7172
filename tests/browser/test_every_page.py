"""Every route that is a page, full and empty, in a real browser."""

import json
import sys

import pytest

from tests.browser.driving import check_page, faults
from tests.processes import run, serving

FURNISH = """
import json, time, django
django.setup()
from django.core.management import call_command
call_command("migrate", verbosity=0)
from tests.furnished import furnish
visitor, addresses = furnish(time.time() - 300)
print(json.dumps([visitor.browsers.create().key, addresses]))
"""


@pytest.fixture(scope="module")
def furnished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("furnished")
    made = run(
        sys.executable,
        "-c",
        FURNISH,
        RETRIEVER_DATA_DIR=str(folder),
        DJANGO_SETTINGS_MODULE="retriever_site.settings",
    )
    assert not made.stderr
    with serving(folder) as (address, _):
        yield address, *json.loads(made.stdout)


@pytest.mark.parametrize(
    ("width", "scheme", "is_owner"),
    [(1280, "light", True), (360, "dark", True), (360, "light", False)],
)
def test_no_other_host_no_broken_policy_no_console_error_and_nothing_serious_for_axe(
    visit, furnished, width, scheme, is_owner
):
    address, cookie, routes = furnished
    page, errors, seen = visit(width, address, color_scheme=scheme), [], set()
    if is_owner:
        page.context.add_cookies([{"name": "retriever_session", "value": cookie, "url": address}])
    page.on("console", lambda line: line.type == "error" and errors.append((page.url, line.text)))
    for name, path in routes.items():
        if name == "private-link":  # which would make a stranger the owner
            continue
        reply = page.request.get(path)
        if reply.ok and reply.body().startswith(b"<!DOCTYPE") and reply.url not in seen:
            seen.add(reply.url)
            page.goto(reply.url)
            check_page(page)
            if width == 360:
                page.set_viewport_size({"width": 320, "height": 640})
                assert not faults(page, "sideways"), page.url
                page.set_viewport_size({"width": 360, "height": 640})
    assert len(seen) >= (28 if is_owner else 18)
    assert not errors
    page.goto("/no-such-page/")
    check_page(page)
