import re
from pkgutil import resolve_name

import pytest
from django.utils.text import slugify

from tests.processes import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, heading in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text()):
        target = page.parent / path
        assert target.exists()
        if heading:
            assert heading in map(slugify, re.findall(r"(?m)^#+ (.*)", target.read_text()))


def test_the_public_python_names_work_as_shown():
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/commands.md").read_text(), re.S)
    names = {}
    exec(example, names)
    assert names["answer"].showdowns == 990


@pytest.mark.parametrize("page", PAGES[2:], ids=lambda page: page.name)
def test_every_module_and_file_that_the_manual_names_is_there(page):
    ours = "bots|coach|core|game|holdem|retriever_site|scripts|static|templates|tests"
    for name in re.findall(rf"`(?:python -m )?((?:{ours})\.[\w.]+)[ `]", page.read_text()):
        assert resolve_name(name) is not None
    for path in re.findall(rf"`((?:{ours})/[a-z0-9_/.]+)`", page.read_text()):
        assert (ROOT / path).exists()
