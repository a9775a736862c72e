// How long games take. A pinned variant's lengths are a dashed outline.

import { h } from "../dom.js";
import { count, counted } from "../words.js";
import { chart, legendKey, linear, path, percent, ticks } from "./scales.js";

const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [212, 10, 24, 40, 14];
const BROADEST = 56;

export function histogram({ games, start, width: span, bars, pinned, is_open_ended: isOpenEnded }) {
  const range = (index) => {
    const from = start + index * span;
    if (isOpenEnded && index === bars.length - 1) return `${count(from)} turns or more`;
    return span > 1 ? `${count(from)} to ${count(from + span - 1)} turns` : counted(from, "turn");
  };
  const commonest = bars.reduce((best, bar, index) => (bar.estimate > bars[best].estimate ? index : best), 0);
  const frame = {
    title: "Length in turns",
    height: HEIGHT,
    note: `${counted(games, "finished game")}.${isOpenEnded ? " The last bar includes longer ones." : ""}`,
    description: `Games most often take ${range(commonest)}: ${bars[commonest].text} of them.`,
    legend: pinned && [legendKey(h("rect.column", { x: -6, y: -6, width: 12, height: 12 }), "Now"), legendKey(h("path.outline", { d: "M-10 0h20" }), "Pinned")],
  };
  return chart("length", frame, (width) => {
    const heights = ticks(0, Math.min(1, Math.max(...[...bars, ...(pinned ?? [])].map(({ high }) => high))), 4);
    const y = linear([0, heights.at(-1)], [HEIGHT - BOTTOM, TOP]);
    const x = linear([0, bars.length], [LEFT, width - RIGHT]);
    const breadth = Math.min(Math.max(1, x(1) - x(0) - 1), BROADEST);
    const end = start + bars.length * span;
    const lengths = ticks(start, end, Math.min(width / 70, end - start)).filter((turns) => turns >= start && turns < end);
    const bar = ({ estimate, low, high, text }, index) =>
      h(
        "g",
        h("title", `${range(index)}: ${text}`),
        h("rect.column", { x: x(index + 0.5) - breadth / 2, y: y(estimate), width: breadth, height: y(0) - y(estimate), rx: 1.5 }),
        estimate > 0 && h("path.interval.thin", { d: `M${x(index + 0.5)} ${y(low)}V${y(high)}` }),
      );
    return [
      heights.map((share) => [h("path.grid", { d: `M${LEFT} ${y(share)}H${width - RIGHT}` }), h("text.level", { x: LEFT - 6, y: y(share) }, percent(share))]),
      lengths.map((turns) => h("text.tick", { x: x((turns - start + 0.5) / span), y: HEIGHT - 6 }, count(turns))),
      bars.map(bar),
      pinned && h("path.outline", { d: path(pinned.flatMap(({ estimate }, index) => [[x(index), y(estimate)], [x(index + 1), y(estimate)]])) }),
    ];
  });
}
