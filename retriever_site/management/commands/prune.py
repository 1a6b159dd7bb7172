from datetime import timedelta
from typing import Any

from django.core.management.base import CommandParser
from django.utils import timezone
from rich.console import Console

from core.commands import ReportingCommand, add_number
from game.clubs.models import Club
from game.models import Visitor
from game.report.deleting import delete_visitor
from retriever_site.upgrading import require_migrated

_DAYS = 366  # a day more than a cookie lasts


class Command(ReportingCommand):
    help = "Delete, for good, the visitors and clubs that have long been idle."
    examples = ("--dry-run", "--older-than 90")

    def add_arguments(self, parser: CommandParser) -> None:
        add_number(parser, "--older-than", 1, 36_500, "default: {}", _DAYS, "DAYS")
        parser.add_argument("--dry-run", action="store_true", help="count them, and delete nothing")

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        require_migrated()
        # Visits are kept by the day, so one on the day of the cutoff may be more recent than it.
        cutoff = timezone.localdate() - timedelta(days=options["older_than"])
        visitors = list(Visitor.objects.filter(last_seen__lt=cutoff, is_owner=False))
        clubs = list(Club.objects.filter(last_seen__lt=cutoff))
        if not options["dry_run"]:
            for visitor in visitors:
                delete_visitor(visitor)
            for club in clubs:
                club.delete()
        return {"visitors": len(visitors), "clubs": len(clubs), "dry_run": options["dry_run"]}

    def show(self, report: dict[str, Any], console: Console) -> None:
        done = "Would delete" if report["dry_run"] else "Deleted"
        console.print(f"{done}: visitors, {report['visitors']:,}; clubs, {report['clubs']:,}.")
