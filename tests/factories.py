import factory

from bots.tables import TABLES
from game import play
from game.models import Mode, Session, Visitor
from game.training import TrainingTable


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
    stored = client.session
    stored.update({"visitor": str(visitor.id), "seen": str(visitor.last_seen)})
    stored.save()
    return client
