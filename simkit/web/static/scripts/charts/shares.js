// Shares of the wins, each a dot with its interval. A pinned variant's are hollow diamonds.

import { h } from "../dom.js";
import { counted } from "../words.js";
import { chart, legendKey, linear, percent, ticks } from "./scales.js";

const [TOP, BOTTOM, LETTER] = [20, 24, 7.5];
const LEAST_REACH = 0.04; // either side of a fair share, so that noise does not fill the chart

const dot = (x, y) => h("circle.now", { cx: x, cy: y, r: 5 });
const diamond = (x, y) => h("path.pinned", { d: `M${x - 5} ${y}l5 -5l5 5l-5 5z` });
const whisker = (kind, low, high, y) => h("path.interval", { class: kind, d: `M${low} ${y - 4}v8m0 -4H${high}m0 -4v8` });
const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function axis(rows, fair, room) {
  const bounds = rows.flatMap((row) => [row, row.pinned ?? row]).flatMap(({ low, high }) => [low, high]);
  const middle = fair ? [fair.share - LEAST_REACH, fair.share + LEAST_REACH] : [0, Math.max(...bounds, 0.01)];
  return ticks(Math.max(0, Math.min(...bounds, ...middle)), Math.min(1, Math.max(...bounds, ...middle)), Math.max(2, room / 60));
}

export function shareChart({ metric, title, rows, fair, games }) {
  const hasPinned = rows.some((row) => row.pinned);
  const pitch = Math.max(hasPinned ? 32 : 26, Math.min(52, 168 / rows.length));
  const height = TOP + rows.length * pitch + BOTTOM;
  const frame = {
    title,
    height,
    note: `${counted(games, "finished game")}, with 95% intervals.`,
    description: rows.map(({ label, value, range }) => `${label}: ${value} (${range})`).join("; "),
    legend: hasPinned && [legendKey(dot(0, 0), "Now"), legendKey(diamond(0, 0), "Pinned")],
  };
  return chart(metric, frame, (width) => {
    const letters = Math.min(Math.max(...rows.map(({ label }) => label.length)), Math.floor(width / 3 / LETTER));
    const [left, right] = [letters * LETTER + 18, width - 68];
    const marks = axis(rows, fair, right - left);
    const x = linear([marks[0], marks.at(-1)], [left, right]);
    const row = ({ label, value, range, estimate, low, high, pinned }, index) => {
      const middle = TOP + (index + 0.5) * pitch;
      const y = middle - (pinned ? 6 : 0);
      return h(
        "g",
        h("title", `${label}: ${value} (${range})`, pinned && `. Pinned: ${pinned.value} (${pinned.range})`),
        h("text.name", { x: 0, y: middle }, clipped(label, letters)),
        h("path.stem", { d: `M${x(fair?.share ?? 0)} ${y}H${x(estimate)}` }),
        pinned && [whisker("old", x(pinned.low), x(pinned.high), y + 13), diamond(x(pinned.estimate), y + 13)],
        whisker("new", x(low), x(high), y),
        dot(x(estimate), y),
        h("text.figure", { x: width, y: middle }, value),
      );
    };
    return [
      marks.map((mark) => [h("path.grid", { d: `M${x(mark)} ${TOP}V${height - BOTTOM}` }), h("text.tick", { x: x(mark), y: height - 6 }, percent(mark))]),
      fair && [h("path.fair", { d: `M${x(fair.share)} ${TOP - 4}V${height - BOTTOM}` }), h("text.tick", { x: x(fair.share), y: 10 }, `Fair: ${fair.text}`)],
      rows.map(row),
    ];
  });
}
