import json
import os
import shutil
import subprocess
import sys
import time
import tomllib
from importlib.metadata import metadata

import pytest
from packaging.specifiers import SpecifierSet

from bots.brains import REGISTRY
from coach.analysis import VERSION
from tests import oldest
from tests.coach.test_calculator import LONG_RANGES
from tests.processes import ROOT
from tests.visitors import Trainee


@pytest.mark.long
@pytest.mark.starts_first
def test_the_wheel_works_in_a_clean_read_only_install_of_the_oldest_dependencies(tmp_path):
    """One test, since most of its time goes on compiling. Every other test has the newest.

    RETRIEVER_TEST_OTHER_PYTHON tries another version, with the newest dependencies.
    """
    python = os.environ.get("RETRIEVER_TEST_OTHER_PYTHON", sys.executable)
    venv, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    elsewhere.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"RETRIEVER_DATA_DIR": str(tmp_path / "data")}
    # Bytecode is kept outside the install, or each process would compile NumPy and numba's source.
    environment |= {"PYTHONPYCACHEPREFIX": str(tmp_path / "bytecode")}
    environment |= {"PYTHONTZPATH": ""}  # as on a system that has no time zones of its own
    options = {"cwd": elsewhere, "env": environment, "text": True}

    def run(*arguments, **more):
        return subprocess.check_output(arguments, **options | more)

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    run(python, "-m", "venv", venv)
    pins = tmp_path / "constraints.txt"
    pins.write_text(oldest.constraints() if python == sys.executable else "")
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", "-c", pins, *tmp_path.glob("*.whl"))
    installed = sorted(venv.rglob("*"))
    run("chmod", "-R", "a-w", venv)
    try:
        retriever = venv / "bin/retriever"
        with subprocess.Popen(
            [retriever, "--port", "0"], stdout=subprocess.PIPE, **options
        ) as server:
            try:
                player = Trainee(server.stdout.readline().split()[4])
                while player.hand < 2:
                    assert player.click().status == 200
                for path in ("/static/table/table.js", "/how-it-works/", "/leaks/", "/clubs/"):
                    assert player.get(path).status == 200
                # Some versions of Django refuse so long a redirect.
                answer = player.post("/calculator/", p=LONG_RANGES, board="AcKd2s9h4c")
                assert (answer.status, len(answer.path) > 2_048) == (200, True)
            finally:
                server.kill()
        assert json.loads(run(retriever, "equity", "AhKh", "QsQc", "--json"))["method"] == "counted"
        shutil.copytree(ROOT / "tests", elsewhere / "tests")  # away from the source beside them
        recordings = {f"bots/recordings/{name}": ("tests.recording", name) for name in REGISTRY}
        recordings[f"coach/recordings/{VERSION}"] = ("tests.coach.recording",)
        for name, command in recordings.items():
            recorded = (ROOT / f"tests/{name}.txt").read_text(encoding="utf-8")
            assert run(venv / "bin/python", "-m", *command) == recorded, name
        assert sorted(venv.rglob("*")) == installed  # root could write there, and must not have
    finally:
        run("chmod", "-R", "u+w", venv)


@pytest.mark.parametrize(("machine", "is_held_back"), [("x86_64", True), ("arm64", False)])
def test_only_an_intel_mac_is_held_to_the_last_numba_with_a_wheel_for_it(machine, is_held_back):
    needed = oldest.requirements(sys_platform="darwin", platform_machine=machine)
    bounds = [each.specifier for each in needed if each.name == "numba"]
    assert all("0.62.1" in each for each in bounds)
    assert any("0.63.0" not in each for each in bounds) == is_held_back


def test_the_bounds_leave_out_what_is_known_not_to_work():
    (gunicorn,) = (each.specifier for each in oldest.requirements() if each.name == "gunicorn")
    assert ("25.1.0" in gunicorn, "25.2.0" in gunicorn) == (False, True)
    (django,) = (each.specifier for each in oldest.requirements() if each.name == "django")
    assert ("5.2.8" in django, "5.2.9" in django) == (False, True)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    ours = list(SpecifierSet(project["requires-python"]).filter(f"3.{n}" for n in range(30)))
    djangos = {each.split()[-1] for each in metadata("django").get_all("Classifier")}
    assert "3.11" in ours
    assert set(ours) <= djangos


@pytest.mark.parametrize(
    ("days", "status", "calls"), [(6, 0, 0), (8, 0, 1), (8, 1, 1)], ids=["new", "old", "offline"]
)
def test_scripts_run_looks_for_fixes_once_a_week_and_starts_either_way(
    tmp_path, days, status, calls
):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (programs := tmp_path / ".venv/bin").mkdir(parents=True)
    for name, does in (("pip", ""), ("python", f'echo "$@"; exit {status}'), ("retriever", "")):
        (programs / name).write_text(f'#!/bin/sh\nexec >>"{tmp_path}/calls"\n{does}\n')
        (programs / name).chmod(0o700)
    for file in ("pyproject.toml", ".venv/installed-app.toml"):
        (tmp_path / file).touch()
        os.utime(tmp_path / file, (then := time.time() - days * 86_400, then))
    for _ in range(2):
        subprocess.run([tmp_path / "scripts/run"], check=True, capture_output=True)
    assert (tmp_path / "calls").read_text().count("--upgrade-strategy eager") == calls
