"""Minutes by number of players, with any real games among them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.ticker import MaxNLocator

from simkit.reporting.charts import drawing
from simkit.reporting.charts.drawing import BAR, GRID, INK, QUIET, REFERENCE, TYPE
from simkit.reporting.document import Chart
from simkit.studies.box.estimates import TableFigures
from simkit.studies.box.problems import Label
from simkit.studies.box.wording import rough

_MOST_TICKS = 14


def minutes_chart(tables: Sequence[TableFigures], label: Label, real: Mapping[int, Sequence[float]]) -> Chart:
    figure, axes = drawing.canvas(3.7)
    players = [table.players for table in tables]
    quick, typical, slow = np.array([[table.minutes_at(at) for at in (0.1, 0.5, 0.9)] for table in tables]).T
    colours = [BAR if count in label.players else "#c3cad2" for count in players]
    axes.bar(players, slow - quick, 0.62, quick, color=colours)
    axes.hlines(
        typical, np.subtract(players, 0.31), np.add(players, 0.31), color=INK, linewidth=2, label="Typical"
    )
    for order, (count, minutes) in enumerate((n, times) for n, times in real.items() if n in players):
        places = count + np.linspace(-0.24, 0.24, len(minutes) + 2)[1:-1]
        axes.plot(places, minutes, "o", color=REFERENCE, markersize=4, label=None if order else "A real game")
    drawing.legend(figure)
    axes.set_xticks(players[:: 1 + len(players) // _MOST_TICKS])
    axes.use_sticky_edges = False
    axes.set_xlim(players[0] - 0.8, players[-1] + 0.8)
    axes.set_ylim(0, 1.08 * axes.dataLim.y1 or 1)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.set_xlabel("Players", fontsize=TYPE, color=QUIET)
    axes.set_ylabel("Minutes", fontsize=TYPE, color=QUIET)
    axes.grid(axis="y", color=GRID)
    caption = "Each bar spans eight games in ten, set-up included."
    caption += " A grey one is left off the box." * (len(label.players) < len(players))
    values = "; ".join(f"{count}: {rough(minutes)}" for count, minutes in zip(players, typical, strict=True))
    return Chart(
        "minutes", drawing.to_png(figure), f"Typical minutes by number of players. {values}.", caption
    )
