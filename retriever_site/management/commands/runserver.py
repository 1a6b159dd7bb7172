from typing import Any

from django.core.management.commands import runserver

from retriever_site.start_up import check


class Command(runserver.Command):
    """It leaves static files to WhiteNoise, as the other servers do."""

    def handle(self, *args: Any, **options: Any) -> None:
        check()  # The server runs in a thread, whose refusal to start nobody would see.
        super().handle(*args, **options)
