"""Figures for the commands' `--plot`, which need the `plot` extra."""

from __future__ import annotations

from argparse import ArgumentTypeError
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from holdem.errors import quoted

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


def output_file(text: str, suffixes: tuple[str, ...]) -> Path:
    """Checked before the work starts, so that a long run is not lost to a typing slip."""
    path = Path(text).expanduser()
    if path.suffix.lower() not in suffixes:
        raise ArgumentTypeError(f"{quoted(path.name)} must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise ArgumentTypeError(f"there is no folder {quoted(str(path.parent), 200)}")
    if path.is_dir():
        raise ArgumentTypeError(f"{quoted(text, 200)} is a folder")
    return path


def plot_file(text: str) -> Path:
    if not find_spec("matplotlib"):
        raise ArgumentTypeError('it needs matplotlib: pip install ".[plot]"')
    return output_file(text, (".svg", ".png"))


def figure(columns: int, height: float = 4.2) -> tuple[Figure, list[Axes]]:
    from matplotlib.figure import Figure

    made = Figure(figsize=(5.6 * columns, height), layout="constrained")
    panels = [made.add_subplot(1, columns, number + 1) for number in range(columns)]
    for panel in panels:
        panel.spines[["top", "right"]].set_visible(False)
    return made, panels
