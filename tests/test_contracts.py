"""The import contracts in pyproject.toml cover all that they should."""

import tomllib

import grimp

from tests.processes import ROOT


def test_every_module_that_needs_no_django_is_kept_that_way():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"]
    (logic,) = (c["source_modules"] for c in settings["contracts"] if "Django" in c["name"])
    packages = [name for name in settings["root_packages"] if name != "retriever_site"]
    graph = grimp.build_graph(*packages, include_external_packages=True, cache_dir=None)
    ours = set().union(*map(graph.find_descendants, packages))
    plain = ours - graph.find_downstream_modules("django")
    plain = {name for name in plain if graph.find_modules_directly_imported_by(name)}
    assert {
        name for name in plain if not f"{name}.".startswith(tuple(f"{n}." for n in logic))
    } == set()
