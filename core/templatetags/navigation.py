"""The site's menu: three sections, and the pages of each."""

from typing import Any, NamedTuple

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

register = template.Library()


class MenuItem(NamedTuple):
    page: str
    text: str
    also: str = ""  # other pages, or whole namespaces, on which it is marked as current


MENU = {
    "Play": (
        MenuItem("resume", "Table", "table table-opponents"),
        MenuItem("setup", "Set up"),
        MenuItem("clubs:index", "Clubs", "clubs"),
        MenuItem("paste-link", "Open a link", "replay linked-hand"),
    ),
    "Learn": (
        MenuItem("learn", "Lessons", "lesson placement"),
        MenuItem("drills", "Drills", "mistakes mistake quiz situation drill-list listed-decision"),
        MenuItem("board", "Analysis", "practice-spot sent-spot"),
        MenuItem("chart", "Chart"),
        MenuItem("calculator", "Calculator"),
        MenuItem("how", "How it works"),
    ),
    "Review": (
        MenuItem("leaks", "Leaks", "regrade"),
        MenuItem("hands", "Hands", "replayer save-note"),
        MenuItem("sessions", "Sessions", "share compare session-days"),
        MenuItem("import", "Import", "live job"),
        MenuItem("opponents", "People"),
        MenuItem("bankroll", "Bankroll"),
    ),
}


def _is_on(context: Any, page: str, also: str = "") -> bool:
    """A page that serves two entries says in `menu_page` which page it counts as."""
    match = getattr(context.get("request"), "resolver_match", None)
    here = {context.get("menu_page") or match.view_name, match.namespace} if match else set()
    return bool(here & {page, *also.split()})


@register.simple_tag(takes_context=True)
def menu(context: Any) -> list[dict[str, Any]]:
    """A section has tabs only on the pages that it lists, so that none sit above a table."""
    return [
        {
            "title": title,
            "entries": entries,
            "is_current": any(_is_on(context, each.page, each.also) for each in entries),
            "has_tabs": any(_is_on(context, each.page) for each in entries),
        }
        for title, entries in MENU.items()
    ]


@register.simple_tag(takes_context=True)
def nav_link(context: Any, page: str, text: str, also: str = "", *arguments: Any) -> SafeString:
    """It is marked as current on its own page, and on the pages that `also` names."""
    current = "true" if _is_on(context, page, also) else "false"
    address = reverse(page, args=arguments)
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, current, text)
