"""Menus."""

from typing import Any

from django import template
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from holdem.histories import writable
from holdem.histories.format import Format

register = template.Library()


@register.simple_tag(takes_context=True)
def nav_link(context: Any, page: str, text: str, also: str = "", *arguments: Any) -> SafeString:
    """It is marked as current on its own page, and on the pages that `also` names."""
    match = getattr(context.get("request"), "resolver_match", None)
    is_current = match and {match.view_name, match.namespace} & {page, *also.split()}
    current = "true" if is_current else "false"
    address = reverse(page, args=arguments)
    return format_html('<a href="{}" aria-current="{}">{}</a>', address, current, text)


@register.simple_tag
def export_formats(has_result: object = True) -> list[Format]:
    return [each for each in writable().values() if has_result or not each.needs_result]
