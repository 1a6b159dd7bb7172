from io import BytesIO

import factory

from bots.tables import TABLES
from game.imports import uploads
from game.models import Mode, Session, Visitor
from game.table import play
from game.table.training_table import TrainingTable
from game.visitors import cookie_name


class VisitorFactory(factory.django.DjangoModelFactory):
    class Meta:
        model = Visitor


class SessionFactory(factory.django.DjangoModelFactory):
    """Made as the app makes one, with its first hand dealt."""

    class Meta:
        model = Session

    visitor = factory.SubFactory(VisitorFactory)
    table = TrainingTable(TABLES["default"].bots)
    name = "Test table"
    mode = Mode.COACH
    seed = 7

    @classmethod
    def _create(cls, model_class, **fields):
        return play.start(**fields)


def sign_in(client, visitor):
    client.cookies[cookie_name()] = visitor.browsers.create().key
    return client


def key_of(client):
    return client.cookies[cookie_name()].value.partition(".")[0]


def visitor_at(client):
    return Visitor.objects.get(browsers=key_of(client))


def upload_job(visitor, files):
    return uploads.begin(visitor, [(name, BytesIO(data)) for name, data in files])
