from typing import Any

from django.conf import settings
from django.core.management.base import CommandParser
from rich.console import Console

from core.commands import ReportingCommand
from game.data_files import private_links
from game.data_files.private_links import Overview, overview
from retriever_site.upgrading import require_migrated


class Command(ReportingCommand):
    help = "List the stored histories, each with the private link that opens it."
    examples = ("", "--address http://192.168.1.20:8000")

    def add_arguments(self, parser: CommandParser) -> None:
        about = "that the links start with (default: this server's)"
        parser.add_argument("--address", metavar="URL", help=about)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        require_migrated()
        address = _address(options["address"])
        return {
            "visitors": [
                {
                    "link": address + private_links.path_of(visitor),
                    "is_owner": visitor.is_owner,
                    "last_seen": str(visitor.last_seen),
                    **overview(visitor)._asdict(),
                }
                for visitor in private_links.everyone().order_by("-is_owner", "-last_seen", "id")
                if visitor.is_owner or visitor.has_history()
            ]
        }

    def show(self, report: dict[str, Any], console: Console) -> None:
        for each in report["visitors"]:
            who = "The owner, last seen" if each["is_owner"] else "Last seen"
            stored = Overview(*(each[name] for name in Overview._fields))
            console.print(f"{who} {each['last_seen']}: {stored}", soft_wrap=True)
            console.print(f"  {each['link']}", end="\n\n", soft_wrap=True)
        if report["visitors"]:
            console.print("Whoever has a link is that person, so give each only to its own.")
        else:
            console.print("Nobody has stored anything here.")


def _address(typed: str | None) -> str:
    scheme = "https" if settings.HTTPS else "http"
    usual = settings.ALLOWED_HOSTS[0].lstrip(".") if settings.HTTPS else "127.0.0.1:8000"
    address = (typed or usual).strip().rstrip("/")
    return address if "://" in address else f"{scheme}://{address}"
