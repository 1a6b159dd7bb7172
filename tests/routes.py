"""Every route that the site has."""

from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="", needs=()):
    """Each one's name, and the names of its arguments."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        arguments = (*needs, *pattern.pattern.converters)
        if isinstance(pattern, URLResolver):
            inner = f"{prefix}{pattern.namespace}:" if pattern.namespace else prefix
            yield from routes(pattern.url_patterns, inner, arguments)
        else:
            yield prefix + pattern.name, arguments
