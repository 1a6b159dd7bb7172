"""Bots' faces in templates."""

from django import template
from django.utils.safestring import SafeString, mark_safe

from bots import avatars

register = template.Library()


@register.simple_tag
def avatar(name: str) -> SafeString:
    return mark_safe(avatars.avatar(name))
