// Who led through one game. Each seat's line has its own dashes, and its number at the end.

import { h } from "../dom.js";
import { count } from "../words.js";
import { chart, linear, path, ticks } from "./scales.js";

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT, LABEL] = [170, 10, 24, 4, 52, 13];
const MOST_POINTS = 600;

function leaders(standings) {
  const best = Math.max(...standings.filter((each) => each !== null));
  return standings.flatMap((each, index) => (each === best ? [index + 1] : []));
}

export function whoLeads(standings) {
  const ahead = leaders(standings);
  if (standings.length === 1) return "";
  return ahead.length === 1 ? `Seat ${ahead[0]} leads.` : "Nobody leads alone.";
}

export function leadChart({ standings, standing }, step, goTo) {
  const last = standings.length - 1;
  const known = standings.flat().filter((each) => each !== null);
  const bounds = known.reduce(([low, high], each) => [Math.min(low, each), Math.max(high, each)], [Infinity, -Infinity]);
  const frame = {
    title: "Who led",
    height: HEIGHT,
    note: `By ${standing}. The higher line is ahead. ${whoLeads(standings[step])}`,
    description: `Each seat's standing, move by move. At the end: ${whoLeads(standings[last])}`,
  };
  return chart("lead", frame, (width) => {
    const x = linear([0, last], [LEFT, width - RIGHT]);
    const y = linear(bounds[0] < bounds[1] ? bounds : [bounds[0] - 1, bounds[0] + 1], [HEIGHT - BOTTOM - 4, TOP]);
    const every = Math.ceil(last / MOST_POINTS) || 1;
    const lines = standings[0].map((_, index) => ({
      seat: index + 1,
      points: standings.flatMap((row, at) => (row[index] !== null && (at % every === 0 || at === last) ? [[x(at), y(row[index])]] : [])),
    }));
    const drawn = lines.filter(({ points }) => points.length).sort((a, b) => a.points.at(-1)[1] - b.points.at(-1)[1]);
    const pitch = Math.min(LABEL, (HEIGHT - TOP) / drawn.length);
    let taken = -Infinity;
    const line = ({ seat, points }, index) => {
      const [endX, endY] = points.at(-1);
      const isOut = standings[last][seat - 1] === null;
      taken = Math.min(Math.max(endY, taken + pitch), HEIGHT - 8 - pitch * (drawn.length - 1 - index));
      return h(
        "g",
        { class: `series-${((seat - 1) % 6) + 1}` },
        h("path.line", { d: path(points) }),
        isOut && h("path.line.out", { d: `M${endX - 4} ${endY - 4}l8 8m0 -8l-8 8` }, h("title", `Seat ${seat} is out`)),
        h("text.series", { x: width - RIGHT + 8, y: taken }, `Seat ${seat}`),
      );
    };
    const onclick = (event) => goTo(Math.round((event.offsetX - LEFT) / (x(1) - x(0))));
    return [
      ticks(0, last, Math.min(width / 70, last || 1)).filter((at) => at <= last).map((at) => [h("path.grid", { d: `M${x(at)} ${TOP}V${HEIGHT - BOTTOM}` }), h("text.tick", { x: x(at), y: HEIGHT - 6 }, count(at))]),
      drawn.map(line),
      h("path.cursor", { d: `M${x(step)} 0V${HEIGHT - BOTTOM}` }),
      h("rect.hit", { x: 0, y: 0, width, height: HEIGHT, onclick }),
    ];
  });
}
