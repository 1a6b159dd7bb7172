from typing import Any

from django import template

from game.pages.visitors import visitor_of

register = template.Library()


@register.inclusion_tag("data_files/_offer.html", takes_context=True)
def offer_private_link(context: template.RequestContext, back: str = "") -> dict[str, Any]:
    """A notice for a visitor who has something to lose, and has not saved their link."""
    visitor = visitor_of(context.request)
    is_offered = visitor and not visitor.is_link_saved and visitor.has_history()
    return {"is_offered": is_offered, "visitor": visitor, "request": context.request, "back": back}
