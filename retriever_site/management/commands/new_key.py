from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from rich.console import Console

from core.commands import ReportingCommand
from retriever_site import storage, upgrading


class Command(ReportingCommand):
    help = "Make a secret key, in place of one that is lost for good."
    examples = ("",)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        with upgrading.alone():
            if settings.HAS_SECRET_KEY or storage.stored_key(settings.DATA_DIR):
                raise CommandError("There is a secret key already, so nothing was changed.")
            storage.store_new_key(settings.DATA_DIR)
        return {"file": str(storage.key_file(settings.DATA_DIR))}

    def show(self, report: dict[str, Any], console: Console) -> None:
        console.print(f"A new key is in {report['file']}.", soft_wrap=True)
        console.print("If the old one turns up, put it in SECRET_KEY_FALLBACKS.")
