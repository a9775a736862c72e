// A control for any option, made from what the game declares of it.

import { h } from "../dom.js";
import { state } from "../state.js";
import { button, message, select } from "../widgets.js";
import { capitalised, named, typed, valueInWords } from "../words.js";
import { edit, forgetRefusals, refusalAt, valueOf } from "./edits.js";

const NUMBER = Symbol("a number");
const MOST_SIDE_BY_SIDE = 3;
let gestures = 0;

/** The props that tie an input to the refusal shown beside it. */
export function validity(control) {
  return refusalAt(control) ? { "aria-invalid": true, "aria-errormessage": `refusal-${control}` } : {};
}

export function refusal(control) {
  const fault = refusalAt(control);
  return fault && h("div.refusal", message(fault, { id: `refusal-${control}` }), button("Take it back", () => forgetRefusals(control), { kind: "link" }));
}

export function numberBox(value, set, props) {
  const onkeydown = (event) => {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    const now = typed(event.target.value);
    if (!step || typeof now !== "number") return;
    event.preventDefault();
    event.target.isBeingTyped = false;
    set(Number((now + step * (props.step ?? 1)).toPrecision(12)));
  };
  const onchange = ({ target }) => set(typed(target.value));
  return h("input.number", { type: "text", inputmode: "decimal", value: value ?? "", onchange, onkeydown, ...props, step: null });
}

function slider(key, label, range, set) {
  const value = valueOf(key);
  const held = state.project.setup.values[key];
  const [min, max] = typeof held === "number" ? [Math.min(range.min, held), Math.max(range.max, held)] : [range.min, range.max];
  const at = typeof value === "number" ? Math.min(Math.max(value, min), max) : min;
  return h(
    "div.slider",
    h("input", {
      type: "range",
      id: key,
      min,
      max,
      step: range.step,
      value: at,
      style: { "--filled": `${(100 * (at - min)) / (max - min || 1)}%` },
      oninput: ({ target }) => set(Number(target.value), `${performance.timeOrigin} ${gestures}`),
      onchange: () => (gestures += 1),
      ...validity(key),
    }),
    numberBox(value, set, { "aria-label": `${label}, as a number`, step: range.step, ...validity(key) }),
  );
}

function sideBySide(key, label, choices, set) {
  const option = (choice) =>
    h("label", h("input", { type: "radio", name: key, checked: choice === valueOf(key), onchange: () => set(choice) }), capitalised(valueInWords(choice)));
  return h("div.segments", { role: "radiogroup", "aria-label": label, id: key }, choices.map(option));
}

/** `info` is an option as the server describes it. */
export function optionControl(key, info, { label = named(info.key), changesFor = (value) => ({ [key]: value }) } = {}) {
  const { original, values } = state.project.setup;
  const value = valueOf(key);
  const set = (chosen, gesture) => edit(changesFor(chosen), { control: key, gesture });
  const words = [...(info.default === null ? [null] : []), ...info.choices];
  const isSwitch = !info.slider && words.length === 2 && words.includes(true) && words.includes(false);
  const inWords = (choice) => [choice, capitalised(valueInWords(choice))];

  let beside = null;
  let below = null;
  if (isSwitch) {
    beside = h("input.switch", { type: "checkbox", role: "switch", id: key, checked: value === true, onchange: ({ target }) => set(target.checked) });
  } else if (info.slider) {
    const isWord = words.includes(value);
    const usual = [original[key], info.default].find((each) => typeof each === "number") ?? info.slider.min;
    const kinds = [[NUMBER, "A number"], ...words.map(inWords)];
    const choose = (kind) => set(kind === NUMBER ? usual : kind);
    beside = words.length > 0 && select(kinds, isWord ? value : NUMBER, choose, { class: "small", id: isWord ? key : `${key} kind`, key: "kind", "aria-label": `${label}: kind of value` });
    below = !isWord && slider(key, label, info.slider, set);
  } else {
    below = words.length <= MOST_SIDE_BY_SIDE ? sideBySide(key, label, words, set) : select(words.map(inWords), value, set, { id: key });
  }

  const isChanged = key in original && original[key] !== values[key];
  return h(
    "div.control",
    { key, "data-key": key, class: isChanged && "changed" },
    h(
      "div.heading",
      h("label", { for: key }, label),
      info.assumed && h("span.tag.quiet", { title: "The published rules leave this open, so its default is a guess" }, "Assumed"),
      isChanged && button(`was ${valueInWords(original[key])}`, () => set(original[key]), { kind: "link", title: "Put it back" }),
      beside,
    ),
    info.description && h("p.note", info.description),
    below,
    refusal(key),
  );
}
