// Small parts that several screens use.

import { h } from "./dom.js";
import { change } from "./state.js";
import { capitalised, count } from "./words.js";

const ICONS = {
  undo: "M7 4 3 8l4 4M3 8h9a4.5 4.5 0 0 1 0 9H8",
  redo: "m13 4 4 4-4 4M17 8H8a4.5 4.5 0 0 0 0 9h4",
  pin: "M7 3h6M8 3v5l-3 4h10l-3-4V3M10 12v6",
  close: "m5 5 10 10M15 5 5 15",
  met: "m4 10.5 4 4 8-9",
  undecided: "M7 7.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.2M10 15.5v.1",
  first: "M5 4v12M15 4l-7 6 7 6z",
  last: "M15 4v12M5 4l7 6-7 6z",
  back: "m12 4-6 6 6 6",
  on: "m8 4 6 6-6 6",
  play: "M6 4l10 6-10 6z",
  pause: "M7 4v12M13 4v12",
  theme: "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14v14M13 4v12",
};
ICONS.missed = ICONS.close;

export function icon(name) {
  return h("svg.icon", { viewBox: "0 0 20 20", "aria-hidden": true }, h("path", { d: ICONS[name] }));
}

export function button(label, onclick, { kind, ...props } = {}) {
  return h("button.button", { type: "button", class: kind, onclick, ...props }, label);
}

export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { kind: "quiet square", "aria-label": label, title: label, ...props });
}

export function verdictMark(verdict) {
  return verdict && h("span.verdict", { class: verdict }, icon(verdict), capitalised(verdict));
}

/** A message from simkit. What it puts in backticks is a name, and what it indents is a line of code. */
export function message(text, props = {}) {
  const line = (words) =>
    /^ {2}/.test(words)
      ? h("pre", words.trim())
      : h("p", words.split("`").map((part, index) => (index % 2 ? h("code", part) : part)));
  return h("div.fault", { role: "alert", ...props }, text.split("\n").map(line));
}

/** `options` are pairs of a value and its words. */
export function select(options, chosen, choose, props = {}) {
  const value = options.findIndex(([each]) => each === chosen);
  return h(
    "select",
    { value, onchange: ({ target }) => choose(options[target.value][0]), ...props },
    options.map(([, words], index) => h("option", { value: index }, words)),
  );
}

export function field(label, control, note) {
  return h("label.field", h("span.label", label), control, note && h("span.note", note));
}

export function progressBar(done, wanted, label) {
  const known = wanted > 0;
  return h(
    "div.progress",
    {
      class: !known && "waiting",
      role: "progressbar",
      "aria-label": label,
      "aria-valuenow": known ? Math.round((100 * done) / wanted) : null,
    },
    h("span", { style: { width: known ? `${(100 * done) / wanted}%` : "30%" } }),
  );
}

/** What a worker is doing, from its latest news. */
export function activity({ stage, done, wanted }) {
  if (stage === "training") return `Training the learned player${wanted ? `: ${Math.floor((100 * done) / wanted)}%` : ""}`;
  if (stage === "pinning") return "Playing the pinned variant";
  if (stage === "reporting") return "Writing the report";
  if (stage === "playing" && wanted) return `${count(done)} of ${count(wanted)} games`;
  return stage === "compiling" ? "Getting ready. The first time, this can take a minute" : "Working";
}

export function waiting(news) {
  const words = activity(news ?? {});
  return h("div.activity", { role: "status" }, h("p", `${words}…`), progressBar(news?.done, news?.wanted, words));
}

export function dialog(title, content, { isFinal = false } = {}) {
  return h(
    "dialog",
    {
      key: title,
      "aria-label": title,
      drawn: (element) => element.open || element.showModal(),
      oncancel: (event) => isFinal && event.preventDefault(),
      onclose: () => change(isFinal ? {} : { dialog: null }),
    },
    h("h2", title),
    content,
  );
}

export const closeDialog = () => change({ dialog: null });

export function form(onsubmit, ...content) {
  const submit = (event) => {
    event.preventDefault();
    onsubmit(new FormData(event.target));
  };
  return h("form", { onsubmit: submit, autocomplete: "off" }, content);
}
