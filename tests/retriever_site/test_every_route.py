import time

import pytest
from django.apps import apps
from django.test import Client

from game.models import Visitor
from tests.factories import SessionFactory, sign_in
from tests.furnished import PRIVATE, furnish
from tests.routes import routes, status_of_a_get

pytestmark = pytest.mark.django_db
HOLDS_AN_ID = {name for name, needs, _ in routes() if any(key.endswith("_id") for key in needs)}


def stored():
    """Everything, less the counting of requests and a club table's note of who is present."""
    models = [model for model in apps.get_models() if model._meta.app_label in ("game", "clubs")]
    rows = {model: list(model.objects.order_by("pk").values()) for model in models}
    for table in rows[apps.get_model("clubs", "Table")]:
        state = table.pop("stored")
        table |= {
            "due": None,
            "hand": state.get("hand"),
            "stacks": [each["stack"] for each in state.get("players", ())],
        }
    return rows


def test_no_get_changes_anything_and_nobody_sees_or_touches_what_is_anothers():
    visitor, addresses = furnish(time.time() - 300)
    Visitor.objects.update(is_link_saved=True)  # as opening the link shows that it is
    owner, others = (
        sign_in(Client(), visitor),
        [Client(), sign_in(Client(), SessionFactory().visitor)],
    )
    before = stored()
    for name, address in addresses.items():
        page = owner.get(address, follow=True)
        page.getvalue()
        assert page.status_code == status_of_a_get(name), name
        assert "default-src 'self'" in page["Content-Security-Policy"]
        for other in others if name != "private-link" else ():  # which is the way in
            page = other.get(address, follow=True)
            assert PRIVATE.encode() not in page.getvalue(), name
            if name in HOLDS_AN_ID:
                posted = other.post(address, {"name": "Mine", "version": 0, "answer": "fold"})
                assert {page.status_code, posted.status_code} - {405} == {404}, name
    assert stored() == before
    assert PRIVATE in owner.get("/sessions/").text


def test_every_post_needs_its_token_but_those_that_only_calculate():
    visitor, addresses = furnish(time.time() - 300)
    forger = sign_in(Client(enforce_csrf_checks=True), visitor)
    passed = {
        name for name, address in addresses.items() if forger.post(address).status_code != 403
    }
    assert passed == {"calculator", "paint", "edit-ranges"}
    assert Visitor.objects.filter(id=visitor.id).exists()


def test_every_view_declares_its_methods_and_their_costs():
    assert [name for name, _, view in routes() if not getattr(view, "costs", None)] == []
