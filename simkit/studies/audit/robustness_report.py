"""What an audit says of other strategies and other assumptions."""

import re
from collections.abc import Mapping, Sequence

from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Details, Heading, Paragraph, Section, Table
from simkit.reporting.findings import Finding
from simkit.reporting.metric_names import shown
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.wording import (
    POINTS,
    exact_percent,
    limit_percent,
    limit_points,
    listed,
    percent,
    printable,
    some_of,
)
from simkit.runs.storage.study_manifest import Role
from simkit.studies.audit.estimates import (
    SAME_LENGTH,
    SAME_WIN_RATE,
    Claim,
    Fate,
    Headline,
    Retest,
    Robustness,
)
from simkit.studies.audit.trials import AssumptionRole

STRATEGIES, ASSUMPTIONS = "other-strategies", "assumptions"

_NAMES = {
    Claim.FAIRNESS: "fairness",
    Claim.LEADER: "the leading seat",
    Claim.WIN_RATE: "the win rate",
    Claim.SCORE: "the score",
    Claim.LENGTH: "length",
    Claim.UNFINISHED: "unfinished games",
}
_FATES = {Fate.HOLDS: "Holds", Fate.FLIPS: "Changes", Fate.UNCLEAR: "Can't tell"}
_FIGURES = {
    Claim.FAIRNESS: "the gap between seats",
    Claim.SCORE: "the average score",
    Claim.LENGTH: "the average game",
    Claim.UNFINISHED: "the share of unfinished games",
}
FAIR = {Verdict.MET: "fair", Verdict.MISSED: "unfair", Verdict.UNDECIDED: "undecided"}


def figure(headline: Headline, claim: Claim) -> str:
    """The figure that a finding rests on."""
    match claim:
        case Claim.FAIRNESS if headline.has_too_few_wins and headline.fairness is Verdict.UNDECIDED:
            return "too few wins to judge"
        case Claim.FAIRNESS:
            return str(shown(headline.row("seat_gap")))
        case Claim.LEADER:
            return "no clear leader" if headline.leader is None else f"seat {headline.leader + 1}"
        case Claim.WIN_RATE:
            rate = headline.win_rate
            return f"{percent(rate)}{f' for “{printable(rate.of)}”' * (rate.metric == 'side_win')}"
        case Claim.SCORE:
            return str(shown(headline.rows["score_mean", "0"]))
        case Claim.LENGTH:
            return shown(headline.row("turns_mean")).followed_by(" turns")
        case Claim.UNFINISHED:
            return str(percent(headline.row("unfinished")))


def strategies_finding(robustness: Robustness) -> Finding:
    if not (retests := robustness.strategies):
        return Finding("No other strategy was played, so the findings may be one bot's.", None, STRATEGIES)
    told = []
    for claim in robustness.claims:
        if changed := [retest for retest in retests if claim in retest.flipped]:
            surest = max(changed, key=lambda retest: retest.headline.tally.games)
            told.append(f"With {_tried(surest)} players, {_effect(robustness, surest, claim)}.")
    others = f"{len(retests)} other {'kind' if len(retests) == 1 else 'kinds'} of player"
    return Finding(" ".join([*told, *_unchanged(robustness, retests, others)]), None, STRATEGIES)


def assumptions_finding(robustness: Robustness, untested: Sequence[str]) -> Finding:
    retests, told = robustness.assumptions, []
    if first := robustness.check_first:
        told.append(_check_first(robustness, first))
        others = dict.fromkeys(r.key for r in retests if r.flipped and r.key != first.key)
        if names := [_assumption(robustness.base, key) for key in others]:
            told.append(f"The findings also depend on {some_of(names)}.")
    elif retests:
        tested = counted(len({retest.key for retest in retests}), "assumption")
        told.append(f"Of {tested} varied, none is shown to change a finding.")
    if untested:
        told.append(f"Not tested: {counted(len(untested), 'assumption')}.")
    return Finding(" ".join(told) or "The game declares no assumptions to test.", None, ASSUMPTIONS)


def assumption_to_confirm(robustness: Robustness) -> str | None:
    return _assumption(robustness.base, first.key) if (first := robustness.check_first) else None


def _unchanged(robustness: Robustness, retests: Sequence[Retest], others: str) -> list[str]:
    claims = robustness.claims
    fates = {claim: {retest.fates[claim] for retest in retests} for claim in claims}
    held = [_still(robustness.base, claim) for claim in claims if fates[claim] == {Fate.HOLDS}]
    unclear = [_NAMES[c] for c in claims if Fate.UNCLEAR in fates[c] and Fate.FLIPS not in fates[c]]
    told = [f"With {others}, {listed(held)}."] * bool(held)
    return told + [f"It would take more games to tell for {listed(unclear)}."] * bool(unclear)


def _still(base: Headline, claim: Claim) -> str:
    """For a finding that every trial confirms."""
    match claim:
        case Claim.FAIRNESS:
            return f"the seats are still {FAIR[base.fairness]}"
        case Claim.LEADER:
            return f"{figure(base, claim)} still wins most"
        case Claim.UNFINISHED:
            return "games still finish" if base.finishing is Verdict.MET else "too many games still stall"
        case Claim.LENGTH:
            return "games are about as long"
        case _:
            return f"{_NAMES[claim]} is about the same"


def _check_first(robustness: Robustness, retest: Retest, meaning: str = "") -> str:
    base = robustness.base
    claim = retest.flipped[0] if retest.flipped else max(retest.shifts, key=retest.shifts.__getitem__)
    return (
        f"Check {_assumption(base, retest.key)}{meaning} first: it is a guess. If it is “{_tried(retest)}” "
        f"and not “{_assumed(base, retest.key)}”, {_effect(robustness, retest, claim)}."
    )


def _tried(retest: Retest) -> str:
    if not retest.key:
        return printable(retest.headline.manifest.scenario.strategies[0])
    return printable(setting_text(retest.headline.variant.changes[retest.key]))


def _assumption(base: Headline, key: str) -> str:
    table, _, name = key.partition(".")
    card = base.manifest.game.cards.get(name, name)
    return printable(f"the rule {name}" if table == "rules" else f"the copies of {card}")


def _assumed(base: Headline, key: str) -> str:
    return printable(setting_text(base.manifest.scenario.flattened()[key]))


def _effect(robustness: Robustness, retest: Retest, claim: Claim) -> str:
    base, other = robustness.base, retest.headline
    before, after = (brief_figure(headline, claim) for headline in (base, other))
    moved = f"{_FIGURES.get(claim, _NAMES[claim])} goes from {before.removesuffix(POINTS)} to {after}"
    if claim is Claim.LEADER:
        return f"{before} is no longer the best seat"
    if claim is Claim.FAIRNESS and claim in retest.flipped:
        return (
            f"the {'seating' if base.manifest.game.sides else 'game'} turns {FAIR[other.fairness]}: {moved}"
        )
    return f"the balance of the seats shifts: {moved}" if claim is Claim.FAIRNESS else moved


def brief_figure(headline: Headline, claim: Claim) -> str:
    """Without its interval, for a difference that is already sure. The tables have it."""
    return re.sub(r" \([^()]* to [^()]*\)", "", figure(headline, claim), count=1)


def untested_assumptions(robustness: Robustness, planned: Mapping[str, Role]) -> list[str]:
    """Each with the reason."""
    base, manifest = robustness.base, robustness.base.manifest
    tested = {retest.key for retest in robustness.assumptions}
    unmet = dict.fromkeys(retest.key for retest in robustness.never_met if retest.key not in tested)
    meant = {AssumptionRole.of(role).key for role in planned.values()}
    keys = [f"rules.{key}" for key, option in manifest.game.options.items() if option.assumed]
    unsampled = []
    if manifest.game.deck_assumed:
        cards = [card for card, copies in manifest.scenario.cards.items() if copies]
        keys += [f"cards.{card}" for card in cards if f"cards.{card}" in meant]
        unsampled = [manifest.game.cards[card] for card in cards if f"cards.{card}" not in meant]
    lines = [f"No option can vary this: {text}" for text in manifest.game.assumptions]
    lines += [
        f"No trial of {_assumption(base, key)} was played." for key in keys if key not in {*tested, *unmet}
    ]
    lines += [f"Changing {_assumption(base, key)} made no game go differently." for key in unmet]
    if unsampled:
        lines.append(f"The deck's kinds were sampled, which left out the copies of {listed(unsampled)}.")
    return lines


def strategies_section(robustness: Robustness) -> Section:
    retests = robustness.strategies
    blocks: list[Block] = [Paragraph("The findings that are put to the test:"), _claims(robustness)]
    if retests:
        blocks.append(_retest_table(robustness, "Everyone plays", [_tried(r) for r in retests], retests))
    else:
        blocks.append(Paragraph("No other strategy was played."))
    return Section(STRATEGIES, "Do the findings hold for other players?", blocks)


def assumptions_section(robustness: Robustness, untested: Sequence[str]) -> Section:
    base, blocks = robustness.base, list[Block]()

    def table(retests: Sequence[Retest]) -> Table:
        names = [f"{r.key} = {_tried(r)}, not {_assumed(base, r.key)}" for r in retests]
        return _retest_table(robustness, "If", names, retests)

    if first := robustness.check_first:
        about = base.manifest.game.options.get(first.key.removeprefix("rules."))
        meaning = f" ({about.description})" if about else ""
        blocks.append(Paragraph(_check_first(robustness, first, meaning)))
    if retests := robustness.assumptions:
        players = counted(base.manifest.scenario.players, "player")
        blocks.append(Paragraph(f"Each trial changes one guess, with {players}. The most worrying is first."))
        notable = sum(retest.matters for retest in retests)
        if notable:
            blocks.append(table(retests[:notable]))
        if rest := retests[notable:]:
            blocks.append(Details(f"Trials not shown to matter ({len(rest)})", [table(rest)]))
    if untested:
        blocks += [Heading("Not tested"), Bullets(untested)]
    nothing = Paragraph(
        "To have a guess tested, give its option assumed=True, or the game decks_assumed=True."
    )
    return Section(ASSUMPTIONS, "Which assumptions matter?", blocks or [nothing])


def _claims(robustness: Robustness) -> Bullets:
    base = robustness.base
    gap, cap = (base.tolerances[metric].max for metric in ("seat_gap", "unfinished"))
    side = {Verdict.MET: "within", Verdict.MISSED: "over", Verdict.UNDECIDED: "not surely within or over"}
    texts = {
        Claim.FAIRNESS: f"The gap between seats is {side[base.fairness]} {limit_points(gap)}",
        Claim.LEADER: "One seat is ahead of all the others",
        Claim.WIN_RATE: f"The win rate, give or take {limit_points(SAME_WIN_RATE)}",
        Claim.SCORE: f"The average score, give or take {base.same_score:g}",
        Claim.LENGTH: f"The average length, give or take {exact_percent(SAME_LENGTH)}",
        Claim.UNFINISHED: f"Unfinished games are {side[base.finishing]} {limit_percent(cap)}",
    }
    return Bullets([f"{texts[claim]}: {figure(base, claim)}." for claim in robustness.claims])


def _retest_table(
    robustness: Robustness, title: str, names: Sequence[str], retests: Sequence[Retest]
) -> Table:
    claims = robustness.claims
    rows = [
        [name, *(f"{_FATES[retest.fates[claim]]}: {figure(retest.headline, claim)}" for claim in claims)]
        for name, retest in zip(names, retests, strict=True)
    ]
    columns = [title, *(_NAMES[claim].removeprefix("the ").capitalize() for claim in claims)]
    return Table(columns, rows, False, frozenset(n for n, retest in enumerate(retests) if retest.flipped))
