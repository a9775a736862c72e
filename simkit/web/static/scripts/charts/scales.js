// What the charts share: their frame, and round numbers for their axes.

import { h } from "../dom.js";
import { change } from "../state.js";

const widths = new Map();
const resizing = new ResizeObserver((entries) => {
  for (const { target, contentRect } of entries) {
    if (!target.isConnected) resizing.unobserve(target);
    else if (contentRect.width) widths.set(target.dataset.chart, Math.floor(contentRect.width));
  }
  requestAnimationFrame(() => change());
});

/** `draw` gets the width in pixels, so that a chart's text is the size of the page's. */
export function chart(name, { title, note, legend, description, height }, draw) {
  const width = widths.get(name) ?? 400;
  return h(
    "figure.panel.chart",
    { key: name, "data-chart": name, drawn: (element, isNew) => isNew && resizing.observe(element) },
    h("figcaption", h("h2", title), h("p.note", note)),
    h("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": description }, draw(width)),
    legend && h("p.legend", legend),
  );
}

export function legendKey(shape, words) {
  return h("span", h("svg", { viewBox: "-10 -7 20 14", "aria-hidden": true }, shape), words);
}

export function linear([from, to], [left, right]) {
  return (value) => left + ((value - from) * (right - left)) / (to - from || 1);
}

/** Round numbers that enclose `low` and `high`, about `wanted` of them. */
export function ticks(low, high, wanted) {
  const rough = (high - low || 1) / wanted;
  const size = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((factor) => factor * size).find((each) => each >= rough);
  const [first, last] = [Math.floor(low / step + 1e-9), Math.ceil(high / step - 1e-9)];
  return Array.from({ length: Math.max(last - first, 1) + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

export const percent = (share) => `${Number((100 * share).toPrecision(10))}%`;
export const path = (points) => points.map(([x, y], index) => `${index ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");
