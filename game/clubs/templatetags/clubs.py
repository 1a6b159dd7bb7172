from typing import Any

from django import template

from game.clubs.web.joining import memberships, private_link

register = template.Library()


@register.inclusion_tag("clubs/_before_deleting.html", takes_context=True)
def clubs_before_deleting(context: template.RequestContext) -> dict[str, Any]:
    """Each club that this browser would lose its way into, and the link that leads back.

    The browser keeps a copy of the answer to a post, so that has no link in it.
    """
    places = [
        {
            "member": member,
            "link": context.request.method != "POST" and private_link(context.request, member),
            "has_heir": member.club.people.exclude(id=member.id).exists(),
        }
        for member in memberships(context.request)
    ]
    return {"places": places}
