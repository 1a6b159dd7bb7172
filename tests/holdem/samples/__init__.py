"""Hand histories that were written for these tests."""

from pathlib import Path

AWKWARD_FILES = Path(__file__).parent / "awkward"
CLEAN = (AWKWARD_FILES / "clean.txt").read_text()  # Ann +5, Bo −0.50, Cy −5
BOVADA = (Path(__file__).parent / "bovada.txt").read_text()
TOURNAMENT = (Path(__file__).parent / "bovada-tournament.txt").read_text()
ROOMS = Path(__file__).parent / "rooms"
PACIFIC, IPOKER, OHH = (
    (ROOMS / name).read_text("utf-8") for name in ("888.txt", "ipoker.xml", "ohh-limit.ohh")
)
