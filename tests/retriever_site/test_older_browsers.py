"""Pages keep to what Safari 15.4 has, which an iPhone 6s or 7 can run.

Each feature is named with the first Safari that has it, by MDN's browser-compat-data.
static/core/older-browsers.js stands in for popover, requestSubmit and AbortSignal.timeout.
"""

import re

import pytest

from tests.processes import ROOT

NEWER = {
    "static/*/*.css": {
        "container queries, 16": (r"@container|container-type|\dcq[whib]", "a { top: 2cqw }"),
        "subgrid, 16": (r"\bsubgrid", "a { grid-template-rows: subgrid }"),
        "color-mix(), 16.2": (r"color-mix\(", "a { color: color-mix(in srgb, red, tan) }"),
        "ranges in media queries, 16.4": (r"@media[^{]*[<>]", "@media (width < 9px) {}"),
        "line-height units, 16.4": (r"\dr?lh\b", "a { height: 2lh }"),
        "@property, 16.4": (r"@property", "@property --x {}"),
        "nesting, 16.5": (r"&|;[^{}@]*\{", "a { top: 0; b { top: 0 } }"),
        ":user-invalid, 16.5": (r":user-(in)?valid", "a:user-invalid {}"),
        ":popover-open, 17": (r"(?<!selector\():popover-open", "a:popover-open {}"),
        "@scope, 17.4": (r"@scope", "@scope (a) {}"),
        "light-dark(), 17.5": (r"light-dark\(", "a { color: light-dark(red, tan) }"),
        "@starting-style, 17.5": (r"@starting-style", "@starting-style {}"),
        "anchors, 26": (r"anchor-name|position-anchor", "a { anchor-name: --a }"),
        "text-decoration as a shorthand, 26.2": (
            r"text-decoration: [\w-]+ [^}]",
            "a { text-decoration: underline dotted }",
        ),
    },
    "static/*/*.js": {
        "copying array methods, 16": (r"\.(toSorted|toReversed|toSpliced)\(", "a.toSorted()"),
        "FormData's submitter, 16.4": (r"new FormData\([\w.]+,", "new FormData(form, button)"),
        "lookbehind, 16.4": (r"\(\?<[=!]", "/(?<=a)b/"),
        "opening a popover, 17": (r"(show|toggle)Popover|popover-open", "a.showPopover()"),
        "set methods, 17": (r"\.(union|intersection|difference)\(", "a.union(b)"),
        "URL.canParse, 17": (r"URL\.(canParse|parse)\(", "URL.canParse(a)"),
        "checkVisibility, 17.4": (r"checkVisibility", "a.checkVisibility()"),
        "groupBy, 17.4": (r"\.groupBy\(", "Object.groupBy(a, b)"),
        "withResolvers, 17.4": (r"withResolvers", "Promise.withResolvers()"),
        "AbortSignal.any, 17.4": (r"AbortSignal\.any", "AbortSignal.any(a)"),
        "view transitions, 18": (r"startViewTransition", "a.startViewTransition()"),
    },
    "templates/**/*.html": {
        "Enter pressing a hidden button, from WebKit's source": (
            r'<button type="submit"[^>]* hidden[ >]',
            '<button type="submit" hidden>',
        ),
        "import maps, 16.4": (r"importmap", '<script type="importmap">'),
        "popover actions, 17": (r"popovertargetaction", '<a popovertargetaction="hide">'),
        "named details, 17.2": (r"<details[^>]* name=", '<details name="a">'),
        "button commands, 26.2": (r"commandfor=", '<button commandfor="a">'),
    },
}


@pytest.mark.parametrize("files", NEWER)
def test_nothing_newer_than_safari_15_4_is_relied_on(files):
    texts = {
        path.name + f" in {path.parent.name}": re.sub(
            r"(?s:/\*.*?\*/)|(?m:(^|\s)// .*)", "", path.read_text(encoding="utf-8")
        )
        for path in ROOT.glob(files)
    }
    assert len(texts) > 10
    used = []
    for feature, (pattern, example) in NEWER[files].items():
        assert re.search(pattern, example)
        used += [(name, feature) for name, text in texts.items() if re.search(pattern, text)]
    assert not used
