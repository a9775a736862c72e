"""One screen, then contents, with the rest folded away; and bars that say no more than their data."""

import re

import pytest
from markdown_it import MarkdownIt
from matplotlib.colors import to_hex

from simkit.analysis.estimates import Estimate
from simkit.analysis.verdicts import Verdict
from simkit.reporting.charts.drawing import BAR, NOISE, bars
from simkit.reporting.document import Chart, Details, Document, Heading, Paragraph, Section, Table
from simkit.reporting.findings import Finding, next_step
from simkit.reporting.first_screen import first_screen
from simkit.reporting.formats.html import render_html
from simkit.reporting.formats.markdown import render_markdown
from simkit.reporting.layout import charts_first
from simkit.reporting.sections.estimates import bar_chart, points_chart
from simkit.reporting.strategy_names import PlainNames
from tests.analysis.made_up import manifest_of

pytestmark = pytest.mark.usefixtures("blank_charts")

TABLE, CHART = Table(["Seat"], [["only in the table"]]), Chart("chart", b"", "a chart", "its caption")
STEP = next_step("Play it again:", "simkit run a_game --set rules.x_y=1")
MANY = [Finding(f"Finding {n}. " + "word " * 30, None, "a") for n in range(20)]


def row(estimate, reach, metric="edge", of=""):
    return Estimate("", metric, of, estimate, estimate - reach, estimate + reach, 1000)


def labels_of(chart):
    return re.findall(r"[.;] ([^:.;]+):", chart.alt)


def test_the_first_screen_keeps_the_answer_warnings_missed_limits_and_the_next_step():
    missed, warning = Finding("Unfair.", Verdict.MISSED, "a"), Finding("Cut off.", None, "a", is_warning=True)
    screen = first_screen([STEP, *MANY, missed, warning])
    assert screen.shown[:2] == MANY[:2] and screen.shown[-3:] == [missed, warning, STEP]
    assert sum(len(finding.text) for finding in screen.shown) < 1500
    assert [*screen.shown[:-3], *screen.folded] == MANY


def test_a_long_list_is_cut_short_and_kept_whole_in_the_fold():
    long = Finding("Each card:", None, "a", [f"Card {n}." for n in range(40)])
    screen = first_screen([long])
    assert len(screen.shown[0].points) == 10 and screen.shown[0].points[-1].startswith("31 more")
    assert screen.folded == [long]


def test_both_formats_give_findings_then_contents_and_fold_the_rest():
    document = Document(
        "Kind", "Title", "Sub", [*MANY, STEP], "Caveat.", [Section("a", "Why?", [TABLE, CHART])]
    )
    markdown = MarkdownIt("commonmark").enable("table").render(render_markdown(document))
    for page in (render_html(document), markdown):
        unfolded = re.sub(r"(?s)</summary>.*?</details>", "", page)
        assert unfolded.index("Finding 0.") < unfolded.index(STEP.command) < unfolded.index(">Contents<")
        assert "Why?" in unfolded.partition(">Contents<")[2]
        assert "Finding 19." in page and "Finding 19." not in unfolded
        assert "only in the table" not in unfolded
        assert page.rindex("its caption") < page.index("only in the table")


def test_charts_come_before_tables_but_stay_under_their_headings():
    about, lead_in, heading = Paragraph("About."), Paragraph("The figures:"), Heading("Next")
    folded = Details("More", [TABLE])
    assert charts_first([about, lead_in, TABLE, CHART]) == [about, CHART, lead_in, TABLE]
    assert charts_first([TABLE, heading, folded, CHART]) == [TABLE, heading, CHART, folded]


@pytest.mark.parametrize(
    ("rows", "is_share"),
    [
        ([row(1.4, 3), row(0.6, 3), row(12.5, 1.4), row(-7.4, 2)], False),
        ([row(0.254, 0.03, "win_share"), row(0.246, 0.03, "win_share")], True),
    ],
)
def test_a_bar_is_as_long_as_its_label_says(rows, is_share):
    axes = bars(["x"] * len(rows), rows, "", None, is_share).axes[0]
    labels = [float(label.get_text().rstrip("%")) for label in axes.child_axes[0].get_yticklabels()]
    assert [bar.get_width() * (100 if is_share else 1) for bar in axes.patches] == pytest.approx(labels)
    assert labels[0] == labels[1]


def test_bars_that_could_be_zero_are_grey_and_go_by_name():
    rows = [row(9, 2), row(1.5, 2), row(1, 2), row(-1, 2), row(-8, 2)]
    (chart,) = bar_chart("x", ["Wild", "Card 10", "Card 9", "Ace", "Joker"], rows, "Edge")
    assert labels_of(chart) == ["Wild", "Ace", "Card 9", "Card 10", "Joker"]
    colours = [to_hex(bar.get_facecolor()) for bar in bars(["x"] * 5, rows, "", None, False).axes[0].patches]
    assert colours == [BAR.lower(), NOISE, NOISE, NOISE, BAR.lower()]


@pytest.mark.parametrize(
    ("reach", "order"), [(0.05, ["bear", "fox", "owl"]), (0.005, ["owl", "bear", "fox"])]
)
def test_rates_are_ranked_only_if_they_can_be_told_apart(reach, order):
    rows = [row(share, reach, "role_win") for share in (0.35, 0.33, 0.31)]
    (chart,) = bar_chart("x", ["owl", "bear", "fox"], rows, "Games won")
    assert labels_of(chart) == order


def test_the_lucky_ends_of_a_long_list_are_not_charted():
    rows = [row(0.13, 0.01, of="wild"), *(row(n / 2000 - 0.01, 0.03, of=f"plain{n}") for n in range(50))]
    (chart,) = points_chart("x", rows, "Edge", manifest_of(2, 10).game)
    assert labels_of(chart) == ["wild"] and "Left out: 50" in chart.caption


def test_a_strategy_is_named_in_words_but_not_in_a_command():
    names = PlainNames(["search:worlds=16", "search:worlds=160", "basic:mistakes=0.1", "basic"])
    text = "search:worlds=160 beats search:worlds=16, and basic:mistakes=0.1. Try --set strategies="
    assert names.in_text(f"{text}search:worlds=16") == (
        "160-guess search beats 16-guess search, and basic (10% random moves). "
        "Try --set strategies=search:worlds=16"
    )
