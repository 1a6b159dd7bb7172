"""Which coach and bots made each file of figures that the app ships.

`python -m scripts.shipped.figures [FILE…]` makes those of the "How it works" page again. The audits
against people are made only if it is given their hands. With `--coach`, it makes only the audit of
the coach, which is the one that a new coach outdates.
"""

import json
import os
import subprocess
import sys
from hashlib import blake2b
from pathlib import Path

from bots import brains
from bots.profile import PRESETS
from bots.tables import TABLES
from coach import analysis
from game.table.training_table import TrainingTable
from tests.processes import ROOT

STAMPS = Path(__file__).with_name("stamps.json")
MEASURED = ROOT / "coach" / "web" / "measured"
COMMANDS = {
    "band_coverage": ["band_coverage", "--spots", "all", "--runs", "2000"],
    "audit": ["simulate", "--hands", "36000", "--audit", "--jobs", str(os.cpu_count())],
}
AUDITED = ("sliders-1", "sliders-2")
PRESET_HANDS = 200_000


def _digest(text):
    return blake2b(text.encode(), digest_size=6).hexdigest()


def _recording(folder, name):
    """Other tests hold the code to these, so they change whenever its play or its grades do."""
    path = ROOT / "tests" / folder / "recordings" / f"{name}.txt"
    return f"{name}:{_digest(path.read_text(encoding='utf-8')) if path.exists() else 'unrecorded'}"


def makers(table_names):
    tables = [TrainingTable.ready_made(name).digest for name in table_names]
    seated = {bot.brain.name for name in table_names for bot in TABLES[name].bots}
    return {
        "coach": _recording("coach", analysis.VERSION),
        "bots": " ".join(
            _recording("bots", n) for n in sorted({brains.FOR_NEW_BOTS.name, *seated})
        ),
        "people": _recording("bots", brains.FOR_PEOPLE.name),
        "line-ups": _digest(json.dumps([tables, {name: str(p) for name, p in PRESETS.items()}])),
    }


def has_advice_in_it(path):
    """The others measure the sampler, the bots and the reads, which no coach's version changes."""
    return path.parent != MEASURED or path.stem == "audit"


def stamp_for(path):
    """It has the file's own digest, so that figures cannot be pasted in without it."""
    played_at = ["default"] if path.parent == MEASURED and path.stem != "soundness" else TABLES
    made_by = makers(played_at)
    if not has_advice_in_it(path):
        del made_by["coach"]
    return made_by | {"file": _digest(path.read_text(encoding="utf-8"))}


def stamps():
    return json.loads(STAMPS.read_text())


def name_of(path):
    return path.relative_to(ROOT).as_posix()


def stamp(path):
    stamped = stamps() | {name_of(path): stamp_for(path)}
    STAMPS.write_text(json.dumps(stamped, indent=1, sort_keys=True) + "\n")


def output_of(*arguments):
    """An audit that fails, as that of `sliders-1` does, still writes its JSON."""
    command = [sys.executable, "manage.py", *arguments, "--json"]
    return json.loads(subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE).stdout)


def presets():
    played = ("--hands", str(PRESET_HANDS), "--jobs", str(os.cpu_count()))
    seats = {name: output_of("simulate", "--hero", name, *played)["seats"][0] for name in PRESETS}
    return {"hands": PRESET_HANDS, "seats": seats}


def save(name, figures):
    (path := MEASURED / f"{name}.json").write_text(json.dumps(figures) + "\n")
    stamp(path)


def without_folders(audit):
    """Where the files lay on this computer is nothing to ship."""
    for skipped in audit["skipped"]["first"]:
        skipped["where"] = skipped["where"].rpartition(os.sep)[2]
    return audit


def main(*files):
    if files == ("--coach",):
        save("audit", output_of(*COMMANDS["audit"]))
        return
    save("presets", presets())
    for name, arguments in COMMANDS.items():
        save(name, output_of(*arguments))
    for brain in AUDITED if files else ():
        audit = ("audit", *map(os.path.abspath, files), "--habits", "--brain", brain)
        save(f"people-{brain}", without_folders(output_of(*audit)))


if __name__ == "__main__":
    main(*sys.argv[1:])
