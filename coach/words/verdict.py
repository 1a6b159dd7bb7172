"""Why a decision got its grade."""

from coach.grading.grades import Excuse, Grade, Verdict
from coach.words.advice import reason
from coach.words.wording import Wording, count

_BLIND_SPOTS = {
    Excuse.PREMIUM: "a raise with a group 1 hand is never an error",
}


def explain_grade(wording: Wording, verdict: Verdict) -> str:
    analysis = wording.analysis
    if verdict.grade is Grade.BEST:
        why = reason(wording)
        return why if why.startswith(wording.names) else why[0].upper() + why[1:]
    advised, cost = wording.verb(analysis.advice), wording.amount(verdict.cost)
    if verdict.excuse in _BLIND_SPOTS:
        return f"The chart says {advised}, but {_BLIND_SPOTS[verdict.excuse]}."
    if verdict.groups_off:
        off = count(verdict.groups_off, "group")
        return f"{off} off. The chart says {advised}: {reason(wording)}"
    better = wording.doing(analysis.advice).capitalize()
    if verdict.excuse is Excuse.NOISE:
        return f"{better} came out {cost} ahead, which is too close to call."
    if verdict.excuse is Excuse.TRIFLE:
        return f"{better} was worth only {cost} more."
    if verdict.excuse is Excuse.DRAW and analysis.draw:
        return (
            f"{better} was worth {cost} more on this street, which is inside the "
            f"{wording.money(analysis.draw.slack)} of slack that a draw gets for its later bets."
        )
    return f"It cost {cost}. Better to {advised}: {reason(wording)}"
