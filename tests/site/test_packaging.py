import json
import os
import subprocess
import sys

from tests.processes import ROOT
from tests.visitors import Trainee


def test_the_wheel_serves_a_hand_from_a_clean_read_only_install(tmp_path):
    """RETRIEVER_TEST_OTHER_PYTHON tries another version."""
    python = os.environ.get("RETRIEVER_TEST_OTHER_PYTHON", sys.executable)
    venv, elsewhere = tmp_path / "venv", tmp_path / "elsewhere"
    elsewhere.mkdir()
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {"RETRIEVER_DATA_DIR": str(tmp_path / "data"), "PYTHONDONTWRITEBYTECODE": "1"}
    options = {"cwd": elsewhere, "env": environment, "text": True}

    def run(*arguments, **more):
        return subprocess.check_output(arguments, **options | more)

    run(sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, cwd=ROOT)
    run(python, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--quiet", "--no-compile", *tmp_path.glob("*.whl"))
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
                for path in ("/static/js/table.js", "/how-it-works/", "/leaks/", "/clubs/"):
                    assert player.get(path).status == 200
            finally:
                server.kill()
        assert json.loads(run(retriever, "equity", "AhKh", "QsQc", "--json"))["method"] == "counted"
        assert sorted(venv.rglob("*")) == installed  # root could write there, and must not have
    finally:
        run("chmod", "-R", "u+w", venv)
