"""An audit of one brain on a sample of hands."""

from typing import Any

from bots.brains.brain import Brain
from bots.style import Style
from coach.audit.habits import Habits
from coach.audit.predictions import predict
from coach.audit.sample import Sample
from coach.audit.scores import Scores
from holdem.parallel import Progress


def audit(
    sample: Sample, brain: Brain, with_habits: bool = False, progress: Progress | None = None
) -> dict[str, Any]:
    """Every seat is read as a person, even where the record says that a bot played it."""
    scores, habits, hands = Scores(), Habits(), len(sample)
    for done, (record, profiles, known) in enumerate(sample, start=1):
        people = tuple(Style(profile, brain, is_human=True) for profile in profiles)
        scores.add_hand(record, predict(record, people), known)
        if with_habits:
            habits.add_hand(record, tuple(Style(profile, brain) for profile in profiles))
        if progress and done % 100 == 0:
            progress(done / hands)
    files = [{"name": f.name, "hands": f.hands, "cards": f.known.value} for f in sample.files]
    return {
        "brain": brain.name,
        "hands": hands,
        "files": files,
        **scores.to_json(),
        "habits": habits.to_json() if with_habits else None,
    }
