"""A document as GitHub-flavoured Markdown, which links to its charts as files."""

import html
import re
import textwrap
from collections.abc import Iterable, Sequence
from typing import assert_never

from simkit.reporting.document import (
    Block,
    Bullets,
    Chart,
    Code,
    Details,
    Document,
    Heading,
    Paragraph,
    Table,
)
from simkit.reporting.findings import Finding
from simkit.reporting.layout import lay_out
from simkit.reporting.wording import printable

# Markup anywhere, what would become a bare link, and what would open a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~&@]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")


def render_markdown(document: Document) -> str:
    layout = lay_out(document)
    parts = [
        f"# {_text(document.title)}: {_text(document.kind.lower())}",
        _text(document.subtitle),
        _findings(document, layout.screen.shown),
        _text(document.caveat),
    ]
    if folded := layout.screen.folded:
        parts.append(_fold(f"More findings ({len(folded)})", _findings(document, folded)))
    parts += ["## Contents", " · ".join(f"[{_text(s.title)}](#{s.anchor})" for s in layout.sections)]
    for section in layout.sections:
        parts += [f'<a id="{section.anchor}"></a>', f"## {_text(section.title)}"]
        parts.append(_blocks(section.blocks) if section.is_open else _fold("Show", _blocks(section.blocks)))
    return "\n\n".join(parts) + "\n"


def _findings(document: Document, findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        title = _text(document.title_of(finding))
        title = f"[{title}](#{finding.section})" if document.links_to_evidence(finding) else title
        verdict = f" {finding.verdict.capitalize()}." if finding.verdict else ""
        lines.append(f"- **{title}{verdict}** {_text(finding.sentence)}")
        lines += [f"  - {_text(point)}" for point in finding.points]
        if finding.command:
            lines.append(textwrap.indent(_block(Code(finding.command)), "  "))
    return "\n".join(lines)


def _fold(summary: str, markdown: str) -> str:
    return f"<details><summary>{html.escape(printable(summary))}</summary>\n\n{markdown}\n\n</details>"


def _text(text: str) -> str:
    return _NUMBERED_ITEM.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", printable(text).strip()))


def _blocks(blocks: Sequence[Block]) -> str:
    return "\n\n".join(map(_block, blocks))


def _block(block: Block) -> str:
    match block:
        case Heading(text):
            return f"### {_text(text)}"
        case Paragraph(text):
            return _text(text)
        case Bullets(items):
            return "\n".join(f"- {_text(item)}" for item in items)
        case Code(text):
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
            return "\n".join([fence, *map(printable, text.split("\n")), fence])
        case Table():
            return _table(block)
        case Chart():
            return f"![{_text(block.alt)}]({block.path})\n\n{_text(block.caption)}"
        case Details(summary, blocks):
            return _fold(summary, _blocks(blocks))
        case _:
            assert_never(block)


def _table(table: Table) -> str:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    alignment = ["---", *["---:" if table.numeric else "---"] * (len(table.columns) - 1)]
    lines = [line(map(_text, table.columns)), line(alignment)]
    for index, row in enumerate(table.rows):
        name, *cells = map(_text, row)
        lines.append(line([f"**{name}**" if index in table.marked else name, *cells]))
    return "\n".join(lines)
