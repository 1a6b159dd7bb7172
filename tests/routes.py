"""Every route that the site has."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="", needs=()):
    """Each one's name, the names of its arguments, and its view."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*needs, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, inner, arguments)
        else:
            yield prefix + pattern.name, arguments, pattern.callback


# Written out, so that a page which starts to answer 405 fails a test.
POST_ONLY = {
    *("quick-start", "forget-table", "act", "next-hand", "set-mode", "rename-session"),
    *("delete-session", "delete-hand", "grade-link", "challenge", "load-data", "delete-data"),
    *(
        "set-guide",
        "analyze",
        "paint",
        "edit-ranges",
        "clubs:replace-invitation",
        "clubs:credit",
        "clubs:appoint",
        "clubs:remove",
    ),
    *("clubs:send-to-coach", "clubs:assign", "clubs:remove-bot", "clubs:poll", "clubs:sit"),
    *("clubs:act", "clubs:leave", "clubs:sit-out", "clubs:top-up", "clubs:start", "clubs:say"),
    *("clubs:pause", "clubs:clock", "clubs:close-table"),
    *("clubs:correct", "clubs:hand-on", "clubs:hold-seats"),
    *("play-against", "clubs:play-against", "look-ahead", "replace-link", "link-saved"),
    *("forget-history", "save-note"),
}


def status_of_a_get(name):
    """`measure` is refused without the sliders that its page sends."""
    return 405 if name in POST_ONLY else 400 if name == "measure" else 200
