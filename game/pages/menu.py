"""The site's menu: three sections, and the pages of each."""

from typing import NamedTuple


class Entry(NamedTuple):
    page: str
    text: str
    also: str = ""  # other pages, or whole namespaces, on which it is marked as current


MENU = {
    "Play": (
        Entry("resume", "Table", "table table-opponents"),
        Entry("setup", "Set up"),
        Entry("clubs:index", "Clubs", "clubs"),
        Entry("paste-link", "Open a link", "replay linked-hand"),
    ),
    "Learn": (
        Entry("learn", "Lessons", "lesson placement"),
        Entry("drills", "Drills", "mistakes mistake quiz situation"),
        Entry("chart", "Chart"),
        Entry("calculator", "Calculator"),
        Entry("how", "How it works"),
    ),
    "Review": (
        Entry("leaks", "Leaks", "regrade"),
        Entry("hands", "Hands", "replayer"),
        Entry("sessions", "Sessions", "share compare"),
        Entry("import", "Import", "live job"),
        Entry("opponents", "People"),
        Entry("bankroll", "Bankroll"),
    ),
}
