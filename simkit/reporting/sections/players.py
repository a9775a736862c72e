"""What a report must say of its players: that they are random for want of a bot, or were trained once."""

from collections.abc import Sequence

from simkit.reporting.findings import METHOD, Finding
from simkit.reporting.sections.run_command import run_command
from simkit.runs.storage.manifest import Manifest
from simkit.shell import requoted

NO_BOT = "The players moved at random, only because this game has no bot, so real play may be very different."


def with_no_bot_warning(
    manifest: Manifest, findings: Sequence[Finding], study: str | None = None
) -> list[Finding]:
    """`study` is the stored command of the study that the run belongs to."""
    if not manifest.game.lacks_a_bot:
        return list(findings)
    settings = manifest.scenario.model_copy(update={"strategies": ["learned"]})
    command = (
        requoted(f"{study} --set strategies=learned")
        if study
        else run_command(manifest.model_copy(update={"scenario": settings}), out=None)
    )
    sentence = f"{NO_BOT} For players that learn the game first, give: {command}"
    return [Finding(sentence, None, METHOD, title="Who played?"), *findings]


def trained_once_findings(manifests: Sequence[Manifest]) -> list[Finding]:
    sentence = (
        "Each learned player was trained once, and the intervals and verdicts hold for that training alone. "
        "Before acting on a small difference, use simkit audit, which trains several."
    )
    has_learned = any(manifest.weights for manifest in manifests)
    return [Finding(sentence, None, METHOD, title="Would other players agree?")] * has_learned
