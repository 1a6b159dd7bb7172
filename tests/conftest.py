import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.postgres import PROGRAMS, cluster

# Seeded, so that a failure can be run again. The first example may wait for the compiler.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def real_histories():
    """Other people's hand histories, which are not ours to ship. See docs/development.md."""
    beside = Path(__file__).parents[2] / "shared" / "histories"
    folder = Path(os.environ.get("RETRIEVER_TEST_HISTORIES", beside))
    if not folder.is_dir():
        pytest.skip("RETRIEVER_TEST_HISTORIES does not name a folder of real hand histories")
    return folder


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    # The files with the longest tests start first, or one process is left to finish them alone.
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "site"))
    for item in items:
        if item.get_closest_marker("django_db") or "db" in item.fixturenames:
            item.add_marker("database")


@pytest.fixture
def postgres():
    """A server of the test's own, which it may stop."""
    if not PROGRAMS:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is not installed")
    with cluster() as server:
        yield server
