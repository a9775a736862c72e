"""A document as GitHub-flavoured Markdown, which links to its charts as files."""

import html
import re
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
from simkit.reporting.wording import printable

# Markup anywhere, what would become a bare link, and what would open a list or a rule.
_MARKUP = re.compile(r"[\\`*_\[\]<>|#$~&@]|:(?=//)|(?<=www)\.|^[-+=]")
_NUMBERED_ITEM = re.compile(r"^(\d+)([.)])(?= |$)")


def render_markdown(document: Document) -> str:
    findings = [
        f"- **[{_text(document.title_of(finding))}](#{finding.section})"
        f"{f' {finding.verdict.capitalize()}.' if finding.verdict else ''}** {_text(finding.sentence)}"
        + "".join(f"\n  - {_text(point)}" for point in finding.points)
        for finding in document.findings
    ]
    parts = [
        f"# {_text(document.title)}: {_text(document.kind.lower())}",
        _text(document.subtitle),
        "\n".join(findings),
        _text(document.caveat),
    ]
    for section in document.sections:
        parts += [f'<a id="{section.anchor}"></a>', f"## {_text(section.title)}", _blocks(section.blocks)]
    return "\n\n".join(parts) + "\n"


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
            label = html.escape(printable(summary))
            return f"<details>\n<summary>{label}</summary>\n\n{_blocks(blocks)}\n\n</details>"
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
