"""A figure against its tolerance, in words."""

from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import Tolerance, Verdict, games_to_settle, judge
from simkit.reporting.wording import capitalised


def tolerance_name(tolerance: Tolerance) -> str:
    return "simkit's default tolerance" if tolerance.is_default else "your tolerance"


def judged(row: Estimate, tolerance: Tolerance, limit: str) -> tuple[Verdict, str]:
    """The verdict, and the words that end a sentence about the row."""
    verdict, named = judge(row, tolerance), tolerance_name(tolerance)
    if verdict is not Verdict.UNDECIDED:
        return verdict, f", {'within' if verdict is Verdict.MET else 'over'} {named} of {limit}."
    needed = games_to_settle(row, tolerance)
    advice = f"about {needed:,} games should settle it" if needed else "this is too close to call"
    return verdict, f". That may be within or over {named} of {limit}. {capitalised(advice)}."
