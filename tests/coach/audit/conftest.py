import pytest

from tests.coach.audit.hands import ACES, simulated


@pytest.fixture(scope="module")
def by_the_aces():
    return simulated(ACES, 1_500)


@pytest.fixture
def few(by_the_aces):
    return by_the_aces[:20]
