// A study's form, made from what its command declares.

import { h } from "../dom.js";
import { change, state } from "../state.js";
import { field } from "../widgets.js";
import { editsInWords, keyInWords, named, typed } from "../words.js";

const MOST_VALUES_TRIED = 9;
const LENGTH_LEEWAY = 0.25;
const searched = new Map(); // by key: whether a search may change it

const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);

/** A command's help, less what is only about the terminal or a scenario file's tables. */
export function sentencesOf(help) {
  const [first, ...rest] = help.split(/(?<=\.)\s+(?=[A-Z-])/);
  return [first.replace(/\[(\w+)\]/g, "$1"), ...rest.filter((sentence) => !/--\w|\[\w+\]|Ctrl-C|Exits|same (folder|command)/.test(sentence))];
}

/** What a search for better settings might change, each with the values to try. */
function searchable() {
  const { rules, cards, values } = state.project.setup;
  const near = (value, reach, least, most, step) => {
    const stride = Math.max(step, step * Math.round((2 * reach) / (MOST_VALUES_TRIED - 1) / step));
    const steps = Math.floor(reach / stride);
    const all = Array.from({ length: 2 * steps + 1 }, (_, index) => Number((value + (index - steps) * stride).toPrecision(12)));
    return all.filter((each) => each >= least && each <= most);
  };
  const ofRules = rules.map(({ key, slider, choices, assumed }) => {
    const value = values[`rules.${key}`];
    const tried = typeof value === "number" && slider ? near(value, Math.max(2 * slider.step, Math.abs(value) / 2), slider.min, Math.max(slider.max, value), slider.step) : slider ? [] : choices;
    return { key: `rules.${key}`, tried: key === "max_turns" ? [] : tried, isUsual: !assumed };
  });
  const ofCards = cards.map(({ name }) => {
    const copies = values[`cards.${name}.copies`];
    return { key: `cards.${name}`, tried: near(copies, Math.max(4, copies / 2), 0, Infinity, 1), isUsual: true };
  });
  return [...ofRules, ...ofCards].filter(({ tried }) => tried.length > 1);
}

const isSearched = ({ key, isUsual }) => searched.get(key) ?? isUsual;

/** The `[tune]` table is a study's input too, and few scenarios have one. */
const needsRanges = (study) => study.name === "tune" && !state.project.setup.has_tune_table;

function ranges() {
  const all = searchable();
  const setAll = (isOn) => () => {
    all.forEach(({ key }) => searched.set(key, isOn));
    change();
  };
  const box = (each) =>
    h(
      "label.tick",
      { key: each.key },
      h("input", { type: "checkbox", checked: isSearched(each), onchange: ({ target }) => searched.set(each.key, target.checked) }),
      keyInWords(each.key, state.project.setup),
      typeof each.tried[0] === "number" && h("span.note", `${each.tried[0]} to ${each.tried.at(-1)}`),
    );
  const link = (words, isOn) => h("button.button.link", { type: "button", onclick: setAll(isOn) }, words);
  return h("fieldset", h("legend", "What it may change ", link("All", true), link("None", false)), h("div.ticks", all.map(box)));
}

/** Without it, the smallest change that evens out the seats may be one that makes the game ten times as long. */
function usualLength() {
  const { targets } = state.project.setup;
  const minutes = state.figures?.result?.estimates.find(({ metric }) => metric === "minutes_median")?.estimate;
  if (!minutes || targets.some(({ metric }) => /^(minutes|turns)_/.test(metric))) return null;
  return { min: Math.floor(minutes * (1 - LENGTH_LEEWAY)), max: Math.ceil(minutes * (1 + LENGTH_LEEWAY)) };
}

function aims() {
  const length = usualLength();
  const aim = ({ name, unit, ...limits }) => {
    const ends = [["min", "at least"], ["max", "at most"]].filter(([end]) => limits[end] !== null);
    const amount = (number) => `${Number((number * (unit ? 100 : 1)).toPrecision(12))}${unit === "points" ? " points" : unit}`;
    return h("li", `${name}: ${ends.map(([end, words]) => `${words} ${amount(limits[end])}`).join(" and ")}`);
  };
  const keeps = h("input", { type: "checkbox", name: "length", drawn: (element, isNew) => isNew && (element.checked = true) });
  return h(
    "fieldset",
    h("legend", "What it aims for"),
    h("ul.aims", state.project.setup.targets.map(aim)),
    length && h("label.tick", keeps, `Keep a typical game between ${length.min} and ${length.max} minutes`),
  );
}

/** A study heeds simkit's default limits only where there is no target, but the page lists both. */
function targetSettings(data) {
  const { targets } = state.project.setup;
  const length = data.has("length") && usualLength();
  const defaults = targets.filter((target) => target.is_default);
  if (!length && defaults.length === targets.length) return [];
  const lengths = Object.entries(length || {}).map(([end, minutes]) => `targets.minutes_median.${end}=${minutes}`);
  return [...defaults.map(({ metric, max }) => `targets.${metric}.max=${max}`), ...lengths];
}

function entrants({ help }) {
  const { edits, pin, setup, source } = state.project;
  const hasEdits = Object.keys(edits).length > 0;
  const choices = [
    pin && ["pinned", "The pinned variant", editsInWords(pin.edits, setup), true],
    hasEdits && ["original", "Before your edits", "", !pin],
    ["current", hasEdits ? "With your edits" : "What is open", editsInWords(edits, setup), true],
    ...state.folder.files.filter(({ file, kind }) => kind !== "strategy" && file !== source).map(({ file }) => [`./${file}`, file]),
    ...state.folder.stored.filter(({ kind }) => kind === "run").map(({ folder }) => [`./${folder}`, folder, "a stored run"]),
  ];
  const box = ([value, words, note, isUsual]) =>
    h("label.tick", { key: value }, h("input", { type: "checkbox", name: "entrant", value, drawn: (element, isNew) => isNew && (element.checked = Boolean(isUsual)) }), words, h("span.note", note));
  return h("fieldset", h("legend", help, " The first that is ticked is the base."), choices.filter(Boolean).map(box));
}

function option({ name, metavar, help, repeated, default: usual }) {
  const props = { name: `option ${name}`, placeholder: usual ?? (metavar.includes("=") ? metavar : "Optional"), spellcheck: "false" };
  const note = help.replace(/May be repeated\.|Repeat it for more\./, "One on each line.").replaceAll("`", "").replaceAll("--", "");
  return field(named(name), repeated ? h("textarea", { ...props, rows: 2 }) : h("input", { type: "text", ...props }), note);
}

export function studyFields(study) {
  const { rules, cards } = state.project.setup;
  const keys = ["players", ...rules.map(({ key }) => `rules.${key}`), ...cards.slice(0, 30).map(({ name }) => `cards.${name}`)];
  return [
    study.argument?.repeated && entrants(study.argument),
    study.name === "tune" && aims(),
    needsRanges(study) && ranges(),
    study.options.map(option),
    h(
      "details",
      h("summary", "More options"),
      option({ name: "games", metavar: "N", help: "Such as 50000 or 1M, in place of the study's own number." }),
      field("Other settings", h("textarea", { name: "settings", rows: 2, placeholder: "KEY=VALUE", spellcheck: "false" }), "For this study alone, such as players=5. One on each line."),
    ),
    study.options.some(({ metavar }) => metavar.includes("KEY")) && h("p.note.keys", "Keys: ", keys.map((key) => [h("code", key), " "])),
  ];
}

/** What the server needs to start it, from the form's data. */
export function studyRequest(study, data) {
  const valueOf = ({ name, repeated, default: usual }) => {
    const text = data.get(`option ${name}`).trim();
    return [name, repeated ? lines(text) : typeof usual === "number" ? typed(text) : text];
  };
  const tried = needsRanges(study) ? searchable().filter(isSearched) : [];
  return {
    name: study.name,
    entrants: data.getAll("entrant"),
    options: Object.fromEntries([...study.options, { name: "games" }].map(valueOf)),
    settings: [
      ...(["tune", "check"].includes(study.name) ? targetSettings(data) : []),
      ...tried.map(({ key, tried: values }) => `tune.${key}=${values.join(",")}`),
      ...lines(data.get("settings")),
    ],
  };
}
