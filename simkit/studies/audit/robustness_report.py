"""What an audit says of other strategies and other assumptions."""

from collections.abc import Mapping, Sequence

from simkit.analysis.verdicts import Verdict
from simkit.plurals import counted
from simkit.reporting.document import Block, Bullets, Details, Heading, Paragraph, Section, Table
from simkit.reporting.findings import Finding
from simkit.reporting.metric_names import shown
from simkit.reporting.sections.setup import setting_text
from simkit.reporting.wording import exact_percent, limit_percent, limit_points, listed, percent, printable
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
    Claim.LENGTH: "length",
    Claim.UNFINISHED: "unfinished games",
}
_FATES = {Fate.HOLDS: "Holds", Fate.FLIPS: "Flips", Fate.UNCLEAR: "Can't tell"}
FAIR = {Verdict.MET: "fair", Verdict.MISSED: "unfair", Verdict.UNDECIDED: "undecided"}
_MOST_NAMED = 3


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
        case Claim.LENGTH:
            return f"{shown(headline.row('turns_mean'))} turns"
        case Claim.UNFINISHED:
            return str(percent(headline.row("unfinished")))


def strategies_finding(robustness: Robustness) -> Finding:
    retests = robustness.strategies
    if not retests:
        return Finding("No other strategy was played, so the findings may be one bot's.", None, STRATEGIES)
    told = [f"Played again with {len(retests)} other {'strategy' if len(retests) == 1 else 'strategies'}."]
    for claim in robustness.claims:
        if names := [_tried(retest) for retest in retests if claim in retest.flipped]:
            told.append(f"The finding on {_NAMES[claim]} flips under {_some(names)}.")
    return Finding(" ".join([*told, *_unflipped(robustness.claims, retests)]), None, STRATEGIES)


def assumptions_finding(robustness: Robustness, untested: Sequence[str]) -> Finding:
    retests, told = robustness.assumptions, []
    if first := robustness.check_first:
        told.append(f"Check {_assumption(robustness.base, first.key)} first: {_effect(robustness, first)}.")
        others = dict.fromkeys(r.key for r in retests if r.flipped and r.key != first.key)
        if names := [_assumption(robustness.base, key) for key in others]:
            told.append(f"A finding also flips with {_some(names)}.")
    elif retests:
        tested = counted(len({retest.key for retest in retests}), "assumption")
        told.append(f"Of {tested} varied, none is shown to flip a finding.")
    if retests:
        told += _unflipped(robustness.claims, retests)
    if untested:
        told.append(f"Untested: {counted(len(untested), 'assumption')}.")
    return Finding(" ".join(told) or "The game declares no assumptions to test.", None, ASSUMPTIONS)


def _unflipped(claims: Sequence[Claim], retests: Sequence[Retest]) -> list[str]:
    held, unclear = [], []
    for claim in claims:
        fates = [retest.fates[claim] for retest in retests]
        if set(fates) == {Fate.HOLDS}:
            held.append(_NAMES[claim])
        elif Fate.FLIPS not in fates:
            unclear.append(f"{_NAMES[claim]} ({fates.count(Fate.UNCLEAR)} of {len(fates)} trials)")
    groups = {"Holds every time": held, "Can't tell": unclear}
    return [f"{heading}: {listed(names)}." for heading, names in groups.items() if names]


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return listed([*names[:_MOST_NAMED], *([f"{rest} more"] if rest > 0 else [])])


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


def _effect(robustness: Robustness, retest: Retest) -> str:
    base, other = robustness.base, retest.headline
    claim = retest.flipped[0] if retest.flipped else max(retest.shifts, key=retest.shifts.__getitem__)
    measure = {Claim.FAIRNESS: "the gap between seats", Claim.LENGTH: "the average length"}.get(claim)
    if claim is Claim.UNFINISHED:
        measure = "the share of unfinished games"
    moved = f"{measure or _NAMES[claim]} goes from {figure(base, claim)} to {figure(other, claim)}"
    if claim is Claim.FAIRNESS and retest.flipped:
        what = "seating" if base.manifest.game.sides else "game"
        moved = f"the {what} turns {FAIR[other.fairness]}, as {moved}"
    elif claim is Claim.FAIRNESS:
        moved = f"the balance of the seats shifts, and {moved}"
    surely = "" if retest.flipped else ", though no finding is shown to flip"
    return f"with {_tried(retest)} instead of {_assumed(base, retest.key)}, {moved}{surely}"


def untested_assumptions(robustness: Robustness, planned: Mapping[str, Role]) -> list[str]:
    """Each with the reason."""
    base, manifest = robustness.base, robustness.base.manifest
    tested = {retest.key for retest in robustness.assumptions}
    meant = {AssumptionRole.of(role).key for role in planned.values()}
    keys = [f"rules.{key}" for key, option in manifest.game.options.items() if option.assumed]
    unsampled = []
    if manifest.game.deck_assumed:
        cards = [card for card, copies in manifest.scenario.cards.items() if copies]
        keys += [f"cards.{card}" for card in cards if f"cards.{card}" in meant]
        unsampled = [manifest.game.cards[card] for card in cards if f"cards.{card}" not in meant]
    lines = [f"No option can vary this: {text}" for text in manifest.game.assumptions]
    lines += [f"No trial of {_assumption(base, key)} was played." for key in keys if key not in tested]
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
        advice = f"Check {_assumption(base, first.key)}{meaning} first: {_effect(robustness, first)}."
        blocks.append(Paragraph(advice))
    if retests := robustness.assumptions:
        players = counted(base.manifest.scenario.players, "player")
        blocks.append(Paragraph(f"Each trial changes one guess, with {players}. The most worrying is first."))
        notable = sum(retest.matters for retest in retests)
        if notable:
            blocks.append(table(retests[:notable]))
        if rest := retests[notable:]:
            blocks.append(Details(f"Trials not shown to matter ({len(rest)})", [table(rest)]))
    if untested:
        blocks += [Heading("Untested"), Bullets(untested)]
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
        Claim.WIN_RATE: f"The win rate, give or take {100 * SAME_WIN_RATE:g} points",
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
