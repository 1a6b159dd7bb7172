import json
import os
import socket
import stat
import sys
from urllib.request import urlopen

import pytest

from tests.holdem.samples import AWKWARD_FILES, CLEAN
from tests.processes import RETRIEVER, run, serving


def test_it_makes_its_data_folder_and_serves_pages_and_static_files(tmp_path):
    with serving(tmp_path / "new") as (address, _):
        assert b"Deal me in" in urlopen(address).read()
        assert urlopen(f"{address}/static/core/base.css").status == 200
    key = (tmp_path / "new" / "secret_key").read_text()
    assert run(*RETRIEVER, "check", RETRIEVER_DATA_DIR=str(tmp_path / "new")).returncode == 0
    assert (tmp_path / "new" / "secret_key").read_text() == key
    if os.name == "posix":
        assert {stat.S_IMODE(path.stat().st_mode) for path in (tmp_path / "new").iterdir()} == {
            0o600
        }


@pytest.mark.parametrize(
    "arguments", [["migrate"], ["--help"], ["simulate", "--help"], ["equity", "--help"]]
)
def test_migrate_and_help_do_not_import_numba(arguments, tmp_path):
    result = run(
        sys.executable,
        "-X",
        "importtime",
        "manage.py",
        *arguments,
        RETRIEVER_DATA_DIR=str(tmp_path),
    )
    assert result.returncode == 0
    assert " django" in result.stderr
    assert " numba" not in result.stderr


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        *("equity", "band_coverage", "simulate", "review", "audit", "fit", "replay"),
        *("visitors", "backup", "new_key", "prune"),
    ],
)
def test_each_command_has_examples_in_its_help(name):
    assert f"examples:\n  retriever {name}" in run(*RETRIEVER, name, "--help").stdout


def test_json_is_alone_on_standard_output():
    result = run(*RETRIEVER, "equity", "AhKh", "QsQc", "--json")
    assert (json.loads(result.stdout)["showdowns"], result.stderr) == (1_712_304, "")


@pytest.mark.parametrize(
    "arguments",
    [
        ["equity", "AA", "KX"],
        ["equity"],
        ["simulate", "--hands", "many"],
        ["review", "missing.phh"],
        ["audit", "missing.phh"],
        ["fit", "missing.phh", "--out", "weights.npz"],
        ["--port", "x"],
        ["--port", "70000"],
    ],
)
def test_bad_input_gets_one_line_and_a_failing_exit(arguments):
    result = run(*RETRIEVER, *arguments)
    assert result.returncode in (1, 2)
    assert (result.stdout, len(result.stderr.splitlines())) == ("", 1)


def test_a_port_in_use_says_what_to_do():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(*RETRIEVER, "--port", str(taken.getsockname()[1]))
    assert result.stderr.endswith("Choose another --port or --host.\n")


def test_a_data_folder_that_cannot_be_made_says_what_to_do(tmp_path):
    (tmp_path / "file").touch()
    result = run(*RETRIEVER, "migrate", RETRIEVER_DATA_DIR=str(tmp_path / "file" / "data"))
    assert "Set RETRIEVER_DATA_DIR" in result.stderr
    assert len(result.stderr.splitlines()) == 1


def test_a_setting_that_would_be_misread_is_refused_or_taken_as_it_is(tmp_path):
    folder = {"RETRIEVER_DATA_DIR": str(tmp_path)}
    assert "on or off" in run(*RETRIEVER, "check", RETRIEVER_HTTPS="enabled", **folder).stderr
    assert (
        "SECRET_KEY = '$abc'" in run(*RETRIEVER, "diffsettings", SECRET_KEY="$abc", **folder).stdout
    )
    (tmp_path / "secret_key").write_text("")
    assert "is empty" in run(*RETRIEVER, "check", **folder).stderr


@pytest.mark.long
@pytest.mark.parametrize("command", ["review", "audit"])
@pytest.mark.parametrize("others", [[], [AWKWARD_FILES / "clean.txt"], ["--no-\x1b[2J"]])
def test_a_files_name_sends_no_codes_to_the_terminal(tmp_path, command, others):
    (file := tmp_path / "a\x1b]0;b\x07\x9b2J.txt").write_text(CLEAN[:200] + CLEAN)
    result = run(*RETRIEVER, command, *others, file if others else f"{file}.missing")
    assert "?" in (said := result.stdout + result.stderr)
    assert said.replace("\n", "").isprintable()
