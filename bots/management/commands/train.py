import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Any

import numpy as np
from django.core.management.base import CommandError, CommandParser
from loky import cpu_count
from rich.console import Console

from core.commands import ReportingCommand, add_number, output_file, progress_bar
from core.files import remove_drafts
from holdem.arrays import Floats
from holdem.equity.estimate import Z95
from holdem.streams import LARGEST_SEED

if TYPE_CHECKING:
    from bots.training.trainer import Trainer

_HANDS, _MOST_JOBS = 10_000_000, 256
_FEWEST_STEPS_A_SCORE, _MOST_SCORES = 50, 100
_MOST_SECONDS_LOST = 30


class Command(ReportingCommand):
    help = "Learn weights for the brain sound-1 by self-play. Run it again to resume."
    examples = ("--out weights.npz", "--out weights.npz --hands 200,000 --seed 7 --jobs 1")

    def add_arguments(self, parser: CommandParser) -> None:
        file = partial(output_file, suffixes=(".npz",))
        about = "the file to write"
        parser.add_argument("--out", type=file, required=True, metavar="WEIGHTS.npz", help=about)
        add_number(parser, "--hands", 1, 10**12, "to learn from (default: {:,})", _HANDS)
        add_number(parser, "--seed", 0, LARGEST_SEED, "default: {}", 0, "S")
        about = "threads, which also decide the result (default: {}, one for each core)"
        add_number(parser, "--jobs", 1, _MOST_JOBS, about, min(cpu_count(), _MOST_JOBS))

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        from bots.training.trainer import Run, Trainer

        started, out = monotonic(), options["out"].resolve()
        checkpoint = out.with_name(f"{out.name}.checkpoint")
        trainer = Trainer(Run(options["seed"], options["hands"], options["jobs"]))
        if checkpoint.exists():
            trainer.resume(checkpoint)
            _say(f"Going on from hand {trainer.hands_done:,}.")
        remove_drafts(checkpoint)
        remove_drafts(out)
        resumed_at = trainer.hands_done
        usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            scores = _train(trainer, checkpoint)
            trainer.weights.save(out)
        except KeyboardInterrupt:
            raise CommandError("Stopped. Run the same command to go on.", returncode=130) from None
        finally:
            signal.signal(signal.SIGTERM, usual)
        checkpoint.unlink(missing_ok=True)
        facts = {"resumed_at": resumed_at, "scores": scores, "seconds": monotonic() - started}
        return {"weights": str(options["out"]), **trainer.run._asdict(), **facts}

    def show(self, report: dict[str, Any], console: Console) -> None:
        console.print(f"The weights are in {report['weights']}.", soft_wrap=True)


def _train(trainer: "Trainer", checkpoint: Path) -> list[dict[str, Any]]:
    """Take the run's remaining steps, and return the scores that were shown on the way."""
    run, scores, totals = trainer.run, [], np.zeros(3)
    steps_a_score = max(run.steps // _MOST_SCORES, _FEWEST_STEPS_A_SCORE)
    trainer.save_checkpoint(checkpoint)  # at once, in case the folder cannot be written to
    started = saved = monotonic()
    first = trainer.steps_done
    with ThreadPoolExecutor(run.jobs) as threads, progress_bar("Training") as progress:
        while left := run.steps - trainer.steps_done:
            totals += trainer.step(threads)
            now = monotonic()
            progress(trainer.steps_done / run.steps)
            if not (left - 1) % steps_a_score and (score := _score(totals)):
                minutes = (now - started) * (left - 1) / (trainer.steps_done - first) / 60
                scores.append({"hands": trainer.hands_done} | score)
                _say(
                    f"{trainer.hands_done:,} of {run.hands:,} hands, {minutes:.0f} min left: "
                    "{big_bets_per_100:+.1f} ±{band:.1f} big bets per 100 from the bots".format(
                        **score
                    )
                )
                totals[:] = 0
            if now - saved > min(saved - started + 1, _MOST_SECONDS_LOST):
                trainer.save_checkpoint(checkpoint)
                saved = now
    return scores


def _score(totals: Floats) -> dict[str, float] | None:
    """None if there are too few hands for a band."""
    hands, won, squares = totals.tolist()
    if hands < 30:
        return None
    error = ((squares - won * won / hands) / (hands - 1) / hands) ** 0.5
    return {"big_bets_per_100": 100 * won / hands, "band": 100 * Z95 * error}


def _say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
