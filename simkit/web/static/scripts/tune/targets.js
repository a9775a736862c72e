// What the designer wants of the game, and whether it is met.

import { h } from "../dom.js";
import { change, state } from "../state.js";
import { openStudy } from "../study/screen.js";
import { button, iconButton, select, verdictMark } from "../widgets.js";
import { count, listed } from "../words.js";
import { numberBox, refusal, validity } from "./controls.js";
import { edit, refusalAt, valueOf } from "./edits.js";

const adding = { metric: null };
const FIELDS = ["min", "max", "of", "players"];

function limit(target, end) {
  const key = `targets.${target.metric}.${end}`;
  const scale = target.unit ? 100 : 1;
  const value = refusalAt(key) ? valueOf(key) : target[end];
  const set = (given) => {
    const other = end === "min" ? "max" : "min";
    const kept = target.is_default && target[other] !== null ? { [`targets.${target.metric}.${other}`]: target[other] } : {};
    edit({ [key]: given === "" ? null : typeof given === "number" ? Number((given / scale).toPrecision(12)) : given, ...kept });
  };
  const shown = typeof value === "number" ? Number((value * scale).toPrecision(12)) : value;
  const label = `${target.name}: ${end === "min" ? "at least" : "at most"}`;
  return numberBox(shown, set, { "aria-label": label, placeholder: "any", ...validity(key) });
}

function remove({ metric }) {
  change({ metric: null }, adding);
  edit(Object.fromEntries(FIELDS.map((name) => [`targets.${metric}.${name}`, null])));
}

function outcome(target, judged) {
  if (judged) return [judged.measured, judged.figure && h("span.note", judged.figure)];
  if (target.is_new) return h("span.note", "Give it a limit");
  const isElsewhere = target.players.length > 0 && !target.players.includes(state.project.setup.values.players);
  return h("span.note", isElsewhere ? `Applies with ${listed(target.players)} players` : "Not judged here");
}

function targetRows(target, judged) {
  const faults = ["min", "max"].map((end) => refusal(`targets.${target.metric}.${end}`)).filter(Boolean);
  return [
    h(
      "tr",
      { key: target.metric, "data-metric": target.metric },
      h("th", { scope: "row" }, target.name, target.of && ` (${target.of})`, target.is_default && h("span.note", "simkit's default limit")),
      h("td.limits", limit(target, "min"), " to ", limit(target, "max"), ` ${target.unit}`),
      h("td.measured", outcome(target, judged)),
      h("td.measured", verdictMark(judged?.verdict)),
      h("td", !target.is_default && iconButton("close", `Remove the target for ${target.name}`, () => remove(target))),
    ),
    faults.length > 0 && h("tr", { key: `${target.metric} fault` }, h("td", { colspan: 5 }, faults)),
  ];
}

/** What to do about a target that is not met. */
export function nextSteps(result) {
  const judged = Object.values(result?.final ? result.verdicts : {});
  const needed = Math.max(0, ...judged.map((each) => each.games_to_settle ?? 0));
  const games = [1e6, 1e7].find((size) => size > result?.games && size >= Math.min(needed, 1e7));
  const isOpen = judged.some(({ verdict }) => verdict === "undecided");
  return [
    judged.some(({ verdict }) => verdict === "missed") && button("Search for a fix…", () => openStudy("tune"), { key: "search" }),
    isOpen && games && button(`Play ${count(games)} games to settle it`, () => edit({ games }), { key: "settle" }),
  ];
}

export function targetsCard(result) {
  const { targets, metrics } = state.project.setup;
  const unused = metrics.filter(({ metric }) => !targets.some((target) => target.metric === metric));
  const added = unused.filter(({ metric }) => metric === adding.metric).map((each) => ({ ...each, min: null, max: null, is_new: true }));
  const choices = [[null, "Add a target…"], ...unused.map(({ metric, name }) => [metric, name])];
  return h(
    "section.panel.targets",
    { key: "targets" },
    h("div.heading", h("h2", "Targets"), select(choices, null, (metric) => change({ metric }, adding), { class: "small", "aria-label": "Add a target" })),
    h("table.rows", h("tbody", [...targets, ...added].map((target) => targetRows(target, result?.verdicts[target.metric])))),
  );
}
