"""How every format lays a document out: one screen of findings, the contents, and the rest folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.reporting.document import Block, Chart, Details, Document, Heading, Paragraph, Section, Table
from simkit.reporting.first_screen import FirstScreen, first_screen


@dataclass(frozen=True)
class Layout:
    screen: FirstScreen
    sections: Sequence[Section]
    lead_chart: Chart | None  # the evidence for the answer, where there is room beside the findings


def lay_out(document: Document) -> Layout:
    screen = first_screen(document.findings)
    sections = [replace(section, blocks=charts_first(section.blocks)) for section in document.sections]
    blocks = {section.anchor: section.blocks for section in sections}
    evidence = (block for finding in screen.shown for block in blocks.get(finding.section, ()))
    return Layout(screen, sections, next((block for block in evidence if isinstance(block, Chart)), None))


def charts_first(blocks: Sequence[Block]) -> list[Block]:
    """Under each heading, charts move ahead of the first table, and of a line that leads into that."""
    arranged: list[Block] = []
    place = None
    for block in blocks:
        if isinstance(block, Details):
            block = replace(block, blocks=charts_first(block.blocks))
        if isinstance(block, Heading):
            place = None
        elif place is None and _has_a_table(block):
            place = len(arranged) - _leads_in(arranged)
        if isinstance(block, Chart) and place is not None:
            arranged.insert(place, block)
            place += 1
        else:
            arranged.append(block)
    return arranged


def _has_a_table(block: Block) -> bool:
    return isinstance(block, Table) or (isinstance(block, Details) and any(map(_has_a_table, block.blocks)))


def _leads_in(blocks: Sequence[Block]) -> bool:
    return any(isinstance(last, Paragraph) and last.text.endswith(":") for last in blocks[-1:])
