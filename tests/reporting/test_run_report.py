import html
import re
import shlex
import subprocess
import sys
from itertools import combinations

import pandas as pd
import pytest
from markdown_it import MarkdownIt

from simkit.api.reports import report_on
from simkit.reporting.charts.drawing import bars, to_png
from simkit.runs.execution import execute
from simkit.runs.storage.stored import StoredRun
from simkit.scenario.loading import load_scenario
from tests.analysis.made_up import manifest_of, rows_of, won_by_seat

AWKWARD = "<script>x</script> Ca$$h [rare](x) _x_ *y* a|b ``` 龍 &amp; www.x.test"


def report_of(folder, wins, cut_off=0, **settings):
    tally = won_by_seat(wins, cut_off=cut_off)
    manifest = manifest_of(len(wins), tally.games or 1, **settings)
    run = StoredRun(folder, manifest)
    run.tally = tally
    return report_on(run)


def pages(report):
    markdown = MarkdownIt("commonmark").enable("table").render(report.markdown.read_text("utf-8"))
    return report.html.read_text("utf-8"), markdown


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("wins", "cut_off"), [([1], 0), ([7, 3], 1), ([10**10] * 12, 0), ([0, 0], 4), ([0, 0], 0)]
)
def test_findings_link_to_sections_and_nothing_is_fetched(tmp_path, wins, cut_off):
    report = report_of(tmp_path, wins, cut_off)
    page, markdown = pages(report)
    for text in (page, markdown):
        *findings, next_step = report._contents.document.findings
        assert next_step.is_next_step and next_step.sentence in html.unescape(text).replace("\\", "")
        for finding in findings:
            assert finding.sentence in html.unescape(text)
            assert f'href="#{finding.section}"' in text and f'id="{finding.section}"' in text
        assert not re.search(r"\b(nan|inf)\b", re.sub(r'"data:[^"]*"', "", text))
    assert all(link.startswith(("#", "data:")) for link in re.findall(r'(?:src|href)="([^"]*)"', page))
    assert {tmp_path / name for name in re.findall(r'src="([^"]*)"', markdown)} == set(
        tmp_path.glob("charts/*")
    )


@pytest.mark.filterwarnings("error")
def test_users_text_stays_text(tmp_path):
    report = report_of(tmp_path, [60, 40], text=f"{AWKWARD}\x1b\n# x", strategies=["_Ca$$h 龍", AWKWARD])
    for page in pages(report):
        assert "<script" not in page and "\x1b" not in page
        assert f"{AWKWARD}\\x1b\\n# x" in map(html.unescape, re.findall("<li>(.*)</li>", page))
        assert AWKWARD in map(html.unescape, re.findall(r"<t[dh][^>]*>([^<]*)</t[dh]>", page))


@pytest.mark.parametrize("players", [1, 2, 12])
@pytest.mark.parametrize("label", ["Seat 12", "search:worlds=128,mistakes=0.125" * 3])
def test_chart_labels_neither_clip_nor_overlap(players, label):
    rows = rows_of(won_by_seat([3] * players), players)["win_share"]
    figure = bars([label] * players, rows, "Share of wins", 1 / players)
    to_png(figure)
    figure.draw_without_rendering()
    axes = figure.axes[0]
    texts = [
        *axes.get_yticklabels(),
        *axes.child_axes[0].get_yticklabels(),
        axes.xaxis.label,
        *figure.legends,
    ]
    boxes = [text.get_window_extent() for text in texts]
    assert all(figure.bbox.contains(*corner) for box in boxes for corner in box.corners())
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))


def test_the_reports_command_plays_the_same_games(tmp_path):
    settings = {
        "game": "tough-luck",
        "name": "It's $HOME",
        "players": 3,
        "games": 200,
        "seed": 7,
        "rotate": True,
    }
    settings |= {"strategies": ["basic", "random", "basic"], "decks": ["tough-luck-2"], "cards": {"clear": 0}}
    settings["rules"] = {"face_down": 6, "lead": "any", "blind_must_beat": True}
    settings["targets"] = {"seat_gap": {"max": 0.5}, "win_share": {"min": 0.1, "of": 1}}
    markdown = report_on(execute(load_scenario(settings), tmp_path / "run")).markdown.read_text("utf-8")
    assert r"| **face\_down** | 6 (default: 4) |" in markdown
    for command in re.findall("^simkit (?:run|report) .*", markdown, re.MULTILINE):
        subprocess.run([sys.executable, "-m", *shlex.split(command)], cwd=tmp_path, check=True)
    assert pd.read_parquet(tmp_path / "again/seats").equals(pd.read_parquet(tmp_path / "run/seats"))
    assert (tmp_path / "again/report.md").read_text("utf-8") == markdown
