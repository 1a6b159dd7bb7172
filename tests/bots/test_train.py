"""`train`. Its kernels are slow to compile, so whatever runs them is a long test."""

import signal
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest
from django.core.management import CommandError

from bots.network import SCALE
from bots.sound import SCORES, WIDTH, SoundWeights
from bots.training.gradient import Gradient, add_decision
from bots.training.tables import draw_tables
from bots.training.trainer import Run, Trainer, starting_weights
from game.simulation.heroes import parse_hero
from game.simulation.simulation import SimulationPlan, simulate
from game.table.training_table import TrainingTable
from holdem.cards import parse_cards
from holdem.holdings import holding_of
from tests.bots.test_sound_network import WEIGHTS, scores, sums
from tests.hands import command, command_json
from tests.processes import run, running, wait_until
from tests.sound import after, trained

SMALL = ("--hands", "5,000", "--jobs", "2")


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("", "required: --out"),
        ("--out w.txt", "must end in .npz"),
        ("--out nowhere/w.npz", "there is no folder"),
        ("--out w.npz --hands 0", "not a whole number from 1 to"),
        ("--out w.npz --hands lots", "not a whole number from 1 to"),
        ("--out w.npz --jobs 0", "not a whole number from 1 to 256"),
        ("--out w.npz --seed -1", "not a whole number from 0 to"),
    ],
)
def test_a_bad_flag_is_refused_in_one_line(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(CommandError, match=message) as refusal:
        command("train", *arguments.split())
    assert "\n" not in str(refusal.value)
    assert not names_in(tmp_path)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda stored: stored, "goes on only with --seed 7 --hands 10 --jobs 1. Delete it"),
        (lambda stored: stored[:-999], "is damaged. Delete it"),
        (lambda stored: b"", "is damaged"),
        (lambda stored: b"notes", "is damaged"),
    ],
)
def test_a_checkpoint_that_cannot_be_used_is_named_and_left_alone(tmp_path, spoil, message):
    Trainer(Run(7, 10, 1)).save_checkpoint(checkpoint := tmp_path / "w.npz.checkpoint")
    checkpoint.write_bytes(stored := spoil(checkpoint.read_bytes()))
    with pytest.raises(CommandError, match=message):
        command("train", "--out", tmp_path / "w.npz", "--hands", 10, "--jobs", 1)
    assert (names_in(tmp_path), checkpoint.read_bytes()) == ([checkpoint.name], stored)


def test_a_write_that_fails_leaves_the_old_weights_and_no_other_file(tmp_path, monkeypatch):
    def fill_the_disk(file, **arrays):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (out := tmp_path / "w.npz").write_bytes(b"old")
    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        WEIGHTS.save(out)
    assert (names_in(tmp_path), out.read_bytes()) == (["w.npz"], b"old")


def test_weights_are_saved_like_any_other_file_and_through_a_link(tmp_path):
    (other := tmp_path / "other").touch()
    (link := tmp_path / "link.npz").symlink_to(out := tmp_path / "w.npz")
    WEIGHTS.save(link)
    assert (link.is_symlink(), out.stat().st_mode) == (True, other.stat().st_mode)


def test_it_is_dealt_every_size_of_table_and_always_has_a_seat():
    tables = draw_tables(2_000, Random(0))
    assert {*tables.setups[:, 0]} == {*range(2, 11)}
    assert tables.is_learner.any(axis=1).all()
    assert 0.6 < np.mean(tables.is_learner.sum(axis=1) == tables.setups[:, 0]) < 0.85


@pytest.mark.long
def test_the_gradient_is_the_slope_of_the_scores():
    turn, seen = sums(after(3, "rccr"), parse_cards("Kc 8d 3h"), holding_of(parse_cards("9c8c")))
    slopes = [np.zeros(part.shape, np.float32) for part in WEIGHTS]
    scratch = np.zeros(len(WEIGHTS.rows), bool), np.zeros((2, WIDTH), np.float32)
    scores(turn, seen, WEIGHTS.layer, WEIGHTS.outputs)
    add_decision(Gradient(*slopes, *scratch), turn, seen, 0.7, -1.3, WEIGHTS)

    def objective(rows, layer, outputs):
        units = layer[turn["head"]] @ rows[[*turn["rows"], *seen["rows"]]].sum(axis=0).clip(0, 16)
        found = units[:SCORES] + outputs[turn["head"], :, SCORES:] @ units[SCORES:].clip(0, 16)
        return found @ [0.7, -1.3]

    for place, slope in enumerate(slopes):
        weights = [part / SCALE for part in WEIGHTS]
        weights[0] -= 1e-6  # off the corner, for a unit that adds up to exactly zero
        before = objective(*weights)
        weights[place] += (nudge := 1e-9 * np.random.default_rng(0).random(slope.shape))
        assert (slope * nudge).sum() == pytest.approx(objective(*weights) - before, rel=0.02, abs=0)


@pytest.mark.long
def test_the_same_seed_gives_the_same_file_and_another_seed_another(tmp_path):
    for name, seed in ("a", 1), ("b", 1), ("c", 2):
        command("train", "--out", tmp_path / f"{name}.npz", "--seed", seed, *SMALL)
    assert names_in(tmp_path) == ["a.npz", "b.npz", "c.npz"]
    a, b, c = (path.read_bytes() for path in sorted(tmp_path.iterdir()))
    assert a == b != c


@pytest.mark.long
def test_a_run_that_is_stopped_and_then_killed_goes_on_to_the_same_file(tmp_path):
    flags, out = ("--hands", "300000", "--jobs", "1"), tmp_path / "w.npz"
    command("train", "--out", whole := tmp_path / "whole.npz", *flags)
    arguments = sys.executable, "manage.py", "train", "--out", out, *flags
    checkpoint, steps = tmp_path / "w.npz.checkpoint", 0

    def steps_saved():
        return checkpoint.exists() and np.load(checkpoint)["counts"][0]

    for how in (signal.SIGTERM, signal.SIGKILL):
        with running(*arguments, stderr=subprocess.PIPE) as process:
            steps = wait_until(lambda steps=steps: steps_saved() > steps and steps_saved())
            process.send_signal(how)
            said = process.communicate()[1]
        assert ("Run the same command to go on" in said) == (how == signal.SIGTERM)
        assert process.returncode == (130 if how == signal.SIGTERM else -how)
        assert not out.exists()
    (tmp_path / ".w.npz.checkpoint.0a1b2c3d").write_bytes(b"as if killed while it saved")
    finished = run(*arguments)
    assert f"Going on from hand {2_000 * steps:,}" in finished.stderr
    assert out.read_bytes() == whole.read_bytes()
    assert names_in(tmp_path) == ["w.npz", "whole.npz"]


@pytest.mark.long
def test_a_small_run_improves_on_its_start(tmp_path, capsys):
    start, end = tmp_path / "start.npz", tmp_path / "end.npz"
    SoundWeights(*(np.rint(SCALE * w).astype(np.int16) for w in starting_weights(Random(0)))).save(
        start
    )
    report = command_json("train", "--out", end, "--hands", 600_000, "--jobs", 2)
    assert [each["hands"] for each in report["scores"]] == [*range(100_000, 600_001, 100_000)]
    assert capsys.readouterr().err.count("big bets per 100") == 6
    first, last = (replace(parse_hero("sound"), style=trained(file)) for file in (start, end))
    for table in ("six-max", "heads-up"):
        plan = SimulationPlan(TrainingTable.ready_made(table), last, 150_000, rivals=(first,))
        (lead,) = simulate(plan).to_json()["rivals"]
        assert lead["difference"] > 2 * lead["band"]
