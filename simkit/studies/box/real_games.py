"""Whether the playtests fit the simulated games, in words."""

from simkit.plurals import counted
from simkit.reporting.findings import Finding
from simkit.reporting.wording import printable
from simkit.studies.box.estimates import Box
from simkit.studies.box.playtests.agreement import WinnerCheck
from simkit.studies.box.playtests.records import LOST, WON
from simkit.studies.box.wording import rough

PLAYTESTS = "playtests"
_BLIND = 1 / 3  # of the wins


def agreement_findings(box: Box) -> list[Finding]:
    agreement, points = box.agreement, []
    if agreement.lengths_differ:
        points.append(_lengths_differ(box))
    elif agreement.chance_of_lengths is not None:
        points.append("Their lengths change from table to table as simulated, as far as can be told.")
    if agreement.winners:
        points.append(_winners(agreement.winners, agreement.winners_differ))
    sentence = "Nothing in the real games contradicts the simulated ones."
    if agreement.is_contradicted:
        sentence = "The real games do not fit the simulated ones."
    title = "Do real games agree?"
    return [Finding(sentence, None, PLAYTESTS, points, title, is_warning=agreement.is_contradicted)] * bool(
        points
    )


def _lengths_differ(box: Box) -> str:
    averages = {
        name: (float(real.mean()), box.tables[name].row("minutes_mean").estimate)
        for name, real in box.real_minutes.items()
    }
    quickest, *_, slowest = sorted(averages, key=lambda name: averages[name][0] / averages[name][1])
    (quick, not_quick), (slow, not_slow) = (map(rough, averages[name]) for name in (quickest, slowest))
    return (
        f"They average {quick} minutes with {table_name(box, quickest)}, where {not_quick} were expected. "
        f"With {table_name(box, slowest)} they average {slow}, where {not_slow} were expected."
    )


def table_name(box: Box, name: str) -> str:
    settings = name.partition(", ")[2]
    return printable(counted(box.tables[name].players, "player") + f" and {settings}" * bool(settings))


def _winners(check: WinnerCheck, differs: bool) -> str:
    name = check.winner
    who = f"Seat {int(name) + 1} won" if name.isdigit() else f"“{printable(name)}” won"
    who = {WON: "The players won", LOST: "The players lost"}.get(name, who)
    sentence = (
        f"{who} {check.seen} of {counted(check.games, 'game')}, where {rough(check.expected)} were expected"
    )
    if differs:
        return f"{sentence}. That is too far apart for chance."
    if check.blind_to >= _BLIND:
        return f"{sentence}. That could be chance, but so few games show next to nothing."
    return (
        f"{sentence}. That could be chance, but these games could miss a difference of "
        f"{100 * check.blind_to:.0f} percentage points."
    )
