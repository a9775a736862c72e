"""A report as blocks that know no format. All text is plain: each renderer escapes it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import Verdict
from simkit.reporting.findings import Finding


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Bullets:
    items: Sequence[str]


@dataclass(frozen=True)
class Code:
    text: str


@dataclass(frozen=True)
class Table:
    """The first column names each row. In a `numeric` table the other columns align right."""

    columns: Sequence[str]
    rows: Sequence[Sequence[str]]
    numeric: bool = True
    marked: frozenset[int] = frozenset()  # rows to stress


@dataclass(frozen=True)
class Chart:
    name: str  # of its file: unique in the document, and never a user's text
    png: bytes = field(repr=False)
    alt: str
    caption: str

    @property
    def path(self) -> str:
        return f"charts/{self.name}.png"


@dataclass(frozen=True)
class Details:
    """Blocks that stay folded until the reader asks for them."""

    summary: str
    blocks: Sequence["Block"]


Block = Heading | Paragraph | Bullets | Code | Table | Chart | Details


@dataclass(frozen=True)
class Section:
    anchor: str
    title: str
    blocks: Sequence[Block]
    is_open: bool = False  # it is part of the answer, so it is not folded away


@dataclass(frozen=True)
class Document:
    kind: str
    title: str
    subtitle: str
    findings: Sequence[Finding]
    caveat: str  # what the findings rest on
    sections: Sequence[Section]

    @property
    def titles(self) -> dict[str, str]:
        return {section.anchor: section.title for section in self.sections}

    def links_to_evidence(self, finding: Finding) -> bool:
        return finding.section in self.titles and not finding.is_next_step

    def title_of(self, finding: Finding) -> str:
        return finding.title or self.titles[finding.section]

    def charts(self) -> Iterator[Chart]:
        for section in self.sections:
            yield from _charts(section.blocks)


@dataclass(frozen=True)
class Summary:
    """What a study's command prints round its findings."""

    heading: str = ""
    remarks: Sequence[str] = ()
    verdict: Verdict | None = None  # decides the exit code
    scenario_file: Path | None = None  # that it wrote, to be played next


@dataclass(frozen=True)
class Contents:
    """A report before it is written."""

    document: Document
    estimates: Sequence[Estimate]
    differences: Sequence[Estimate] = ()
    facts: Mapping[str, Any] = field(default_factory=dict)  # what else `--json` says
    cells: Sequence[Mapping[str, Any]] = ()  # the rows of cells.csv, where the runs make a grid
    summary: Summary = field(default_factory=Summary)
    of_study: bool = False


def _charts(blocks: Sequence[Block]) -> Iterator[Chart]:
    for block in blocks:
        if isinstance(block, Chart):
            yield block
        elif isinstance(block, Details):
            yield from _charts(block.blocks)
