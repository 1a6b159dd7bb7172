import re

import pytest
from django.utils.text import slugify

from tests.processes import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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
