"""A user's settings for matplotlib, and letters that its fonts lack."""

import matplotlib
import pytest

import simkit
from simkit.reporting.charts.drawing import canvas, to_png, wrapped
from simkit.reporting.charts.fonts import drawable
from simkit.reporting.charts.style import default_style

MATPLOTLIBRC = """
text.usetex: True
backend: module://not_installed
font.family: No Such Font
font.size: 30
savefig.bbox: tight
savefig.transparent: True
axes.facecolor: black
no.such.key: 1
"""


def charts(report):
    return {file.name: file.read_bytes() for file in report.folder.glob("charts/*.png")}


def test_a_matplotlibrc_changes_no_chart_and_prints_nothing(cli_process, write, tmp_path):
    report = simkit.report(simkit.run("tough-luck", games=200, out=tmp_path / "run"))
    plain = charts(report)
    write("matplotlibrc", MATPLOTLIBRC)
    assert cli_process("report", "run", env={"MPLBACKEND": "no-such-backend"}).stderr == ""
    assert charts(report) == plain != {}


def test_a_notebooks_settings_change_no_chart_and_are_kept(tmp_path):
    report = simkit.sweep("tough-luck", vary="players=2,3", games=200, out=tmp_path)
    plain = charts(report)
    with matplotlib.rc_context({"text.usetex": True, "lines.linewidth": 9}):
        assert charts(simkit.report(report)) == plain != {}
        assert matplotlib.rcParams["text.usetex"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", ["שלום", "مرحبا", "नमस्ते ไทย", "龍カ한", "🎲🃏😀⌚❤️"])
def test_no_script_brings_a_warning(name, caplog):
    with default_style():
        figure, axes = canvas(2)
        axes.set_yticks([0], [wrapped(name)])
        figure.suptitle(drawable(name), fontweight="bold")
        assert to_png(figure).startswith(b"\x89PNG")
    assert not caplog.records
