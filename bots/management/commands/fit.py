from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser
from rich.console import Console

from bots.management.hand_files import HandFiles
from core.commands import ReportingCommand, add_number, output_file, progress_bar, show_skips
from core.means import Mean

_PASSES = 16
_LOSSES = {
    "next_action": "Bits lost on each action, from public facts alone",
    "shown_cards": "Bits gained on each hand shown on the river",
}


class Command(ReportingCommand):
    help = "Learn weights for the brain sliders-2 from hand histories."
    examples = ("hands/*.phhs.xz --out weights.npz", "club.txt --out club.npz --passes 60")

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        about = "PHH, or PokerStars or Bovada text; it may be .xz or .gz"
        add("files", nargs="+", type=Path, metavar="FILE", help=about)
        file = partial(output_file, suffixes=(".npz",))
        add("--out", type=file, required=True, metavar="WEIGHTS.npz", help="the file to write")
        add_number(parser, "--passes", 1, 1_000, "over the hands (default: {})", _PASSES)

    def report(self, options: dict[str, Any]) -> dict[str, Any]:
        from bots.fitting.fit import fit, losses, split
        from bots.fitting.hands import gather

        with progress_bar("Reading") as progress:
            files = HandFiles(options["files"], progress)
            hands, population = gather(files)
        fitted, held_out = split(len(hands.setups))
        with progress_bar("Fitting") as progress:
            weights = fit(hands, fitted, population, options["passes"], progress)
        weights.save(options["out"])
        actions, cards = Mean(), Mean()
        by_hand = losses(hands, held_out, weights.rows, weights.outputs).tolist()
        for lost, decisions, gained, shown in by_hand:
            actions.add_hand(lost, int(decisions))
            cards.add_hand(gained, int(shown))
        return {
            "weights": str(options["out"]),
            "fitted": len(fitted),
            "held_out": len(held_out),
            "next_action": actions.to_json(),
            "shown_cards": cards.to_json(),
            **files.to_json(),
        }

    def show(self, report: dict[str, Any], console: Console) -> None:
        show_skips(report["skipped"]["reasons"], console)
        console.print("Hands fitted: {fitted:,}. Hands held out: {held_out:,}.".format(**report))
        for key, title in _LOSSES.items():
            if (loss := report[key])["value"] is not None:
                band = "(too few for a band)" if loss["band"] is None else f"±{loss['band']:.3f}"
                console.print(f"{title}: {loss['value']:.3f} {band}")
        console.print(f"The weights are in {report['weights']}.", soft_wrap=True)
