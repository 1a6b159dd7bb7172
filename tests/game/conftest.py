import pytest

from tests.factories import SessionFactory, sign_in


@pytest.fixture
def session(db):
    return SessionFactory()


@pytest.fixture
def owner(client, session):
    return sign_in(client, session.visitor)
