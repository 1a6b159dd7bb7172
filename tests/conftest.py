import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

import tests.examples  # noqa: F401  (it registers the profiles)
from tests.postgres import PROGRAMS, cluster

BROWSER_TESTS = Path(__file__).with_name("browser")


def pytest_addoption(parser):
    parser.addoption(
        "--all", action="store_true", help="add the long tests, and try every Hypothesis example"
    )


def pytest_configure(config):
    is_thorough = config.getoption("all") or os.environ.get("CI")
    usual = "thorough" if is_thorough else "quick"
    settings.load_profile(config.getoption("hypothesis_profile") or usual)


@pytest.fixture(scope="session")
def real_histories():
    """Other people's hand histories, which are not ours to ship. See docs/development.md."""
    beside = Path(__file__).parents[2] / "shared" / "histories"
    folder = Path(os.environ.get("RETRIEVER_TEST_HISTORIES", beside))
    if not folder.is_dir():
        pytest.skip("RETRIEVER_TEST_HISTORIES does not name a folder of real hand histories")
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(config, items):
    for item in items:
        if item.get_closest_marker("django_db") or "db" in item.fixturenames:
            item.add_marker("database")
        if item.path.is_relative_to(BROWSER_TESTS) and not item.get_closest_marker("short_pass"):
            item.add_marker("long")
    if not any(map(config.getoption, ("all", "markexpr", "keyword"))):
        _leave_out_long_tests(config, items)
    yield  # to pytest-django, which sorts them too
    items.sort(key=lambda item: not item.get_closest_marker("starts_first"))


def _leave_out_long_tests(config, items):
    """But for those that the command line names, or whose file it names."""
    here = config.invocation_params.dir
    named = {(here / each.partition("::")[0]).resolve() for each in config.args}
    kept, left_out = [], []
    for item in items:
        is_wanted = item.path.resolve() in named or not item.get_closest_marker("long")
        (kept if is_wanted else left_out).append(item)
    config.hook.pytest_deselected(items=left_out)
    items[:] = kept


def pytest_collection_finish():
    gc.freeze()  # or each full collection would walk all of numba, Django and the tests


@pytest.fixture
def postgres():
    """A server of the test's own, which it may stop."""
    if not PROGRAMS:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with cluster() as server:
        yield server
