"""Menus."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.pages.menu import MENU
from holdem.histories import writable
from holdem.histories.format import Format

register = template.Library()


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


@register.simple_tag
def export_formats(has_result: object = True) -> list[Format]:
    return [each for each in writable().values() if has_result or not each.needs_result]
