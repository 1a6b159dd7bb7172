"""Lessons in templates: their text, and links to them from other pages."""

import re

from django import template
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe

from coach.templatetags.poker import term
from game.course import lessons
from game.course.progress import IN_A_ROW

register = template.Library()
register.simple_tag(lessons.lesson_for_leak)
register.simple_tag(lessons.lesson_for_reason)

_RED_CARD = re.compile(r"\w+[♥♦]")
_TERM = re.compile(r"\[(?:([^]|]+)\|)?([^]]+)\]")


@register.filter
def with_marked_terms(paragraph: str) -> SafeString:
    return mark_safe(_TERM.sub(lambda found: term(found[2], found[1] or ""), escape(paragraph)))


@register.filter
def with_suits(text: str) -> SafeString:
    """Cards that are written out, with the red ones in red."""
    return mark_safe(_RED_CARD.sub(r'<span class="loss">\g<0></span>', escape(text)))


@register.inclusion_tag("course/_marks.html")
def marks(made: tuple[bool, ...], room: int = IN_A_ROW) -> dict[str, object]:
    return {"marks": made[-room:], "right": sum(made[-room:]), "blanks": range(room - len(made))}
