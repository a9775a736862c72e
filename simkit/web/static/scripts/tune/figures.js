// What the games say of the variant. Figures that are not for the settings on show are marked as such.

import { histogram } from "../charts/histogram.js";
import { shareChart } from "../charts/shares.js";
import { h } from "../dom.js";
import { tell } from "../server.js";
import { state } from "../state.js";
import { activity, button, icon, message, progressBar, verdictMark, waiting } from "../widgets.js";
import { count, counted, editsInWords, named } from "../words.js";
import { isUnsettled, refusals } from "./edits.js";
import { nextSteps, targetsCard } from "./targets.js";

const pin = (which) => () => tell("pin", { which });

/** Why the latest result is not that of the settings on show, if it is not. */
function staleness() {
  const { project, figures } = state;
  const isLatest = figures?.revision === project.revision;
  if (project.fault || (isLatest && figures.fault)) return "Out of date: these figures are from before the fault";
  if (refusals().length) return "Out of date: these figures are from before the change that cannot be played";
  return isUnsettled() || figures?.result?.revision !== project.revision ? "Out of date" : null;
}

let lastFinal = null;

/** Whether the latest change to a rule left every figure exactly as it was. */
function madeNoDifference(result) {
  const { source, revision, setup } = state.project;
  if (!result.final || result.revision !== revision) return false;
  if (lastFinal?.revision !== revision) {
    const rules = JSON.stringify(setup.rules.map(({ key }) => setup.values[`rules.${key}`]));
    const figures = JSON.stringify(result.estimates.map(({ estimate, games }) => [estimate, games]));
    const isIdle = lastFinal?.source === source && lastFinal.rules !== rules && lastFinal.figures === figures;
    lastFinal = { source, revision, rules, figures, isIdle };
  }
  return lastFinal.isIdle;
}

function status(stale) {
  const { project, figures } = state;
  const result = figures?.result;
  const news = figures?.revision === project.revision && !isUnsettled() ? figures : { stage: "loading" };
  const isWorking = !project.fault && !["done", "failed"].includes(news.stage);
  let words = `${counted(result.games, "game")}, with 95% intervals`;
  if (stale) words = isWorking && stale === "Out of date" ? `${stale}. ${activity(news)}…` : stale;
  else if (result.stand_ins) words = `Provisional: ${counted(result.games, "game")} by a stand-in player. ${activity(news)}…`;
  else if (!result.final) words = news.done === news.wanted ? `${words}. Refining the minutes…` : `Rough: ${activity(news)}…`;
  const isPinned = project.pin && JSON.stringify(project.pin.edits) === JSON.stringify(project.edits) && result.changes?.is_same;
  return h(
    "div.status",
    h("p", { role: "status", "aria-live": isWorking ? "off" : "polite" }, words),
    !stale && nextSteps(result),
    !project.pin && Object.keys(project.edits).length > 0 && button("Compare with the original", pin("original"), { key: "original" }),
    button([icon("pin"), isPinned ? "Pinned" : "Pin to compare"], pin("current"), { key: "pin", disabled: Boolean(isPinned || project.fault) }),
    isWorking && progressBar(news.done, news.wanted, "Progress"),
  );
}

function tile(figure, verdicts) {
  const [, value, unit] = figure.value.match(/^(\S+)\s*(.*)$/);
  const judged = verdicts[figure.metric];
  return h(
    "div.tile",
    { key: figure.metric + figure.of, "data-metric": figure.metric },
    h("h3", figure.name),
    h("p.value", value, unit && h("span", unit)),
    h("p.note", h("span", figure.range === value ? `${value} to ${value}` : figure.range), !judged?.figure && verdictMark(judged?.verdict)),
    figure.pinned && h("p.note.was", icon("pin"), `${figure.pinned.value.split(" ")[0]}${figure.pinned.range === figure.pinned.value ? "" : ` (${figure.pinned.range})`}`),
  );
}

function findings(result) {
  const { assumptions, rules, deck_assumed: isDeckAssumed } = state.project.setup;
  const guesses = [
    ...rules.filter(({ assumed }) => assumed).map(({ key, description }) => `${named(key)}: ${description}.`),
    ...(isDeckAssumed ? ["The number of copies of each card."] : []),
    ...assumptions,
  ];
  const finding = ({ sentence, points, verdict, command }) =>
    h("li", h("div", h("p", sentence), points.length > 0 && h("ul", points.map((point) => h("li", point))), command && h("pre", command)), verdictMark(verdict));
  return h(
    "section.panel.measured",
    { key: "findings" },
    h("h2", "Findings"),
    h("ul.findings", result.findings.filter((each) => !each.is_warning).map(finding)),
    h("p.note", result.caveat),
    guesses.length > 0 && h("details", h("summary", "What is assumed"), h("ul", guesses.map((guess) => h("li", guess)))),
  );
}

function changeTable(rows) {
  const row = ({ cells: [name, ...cells], changed }) => h("tr", { class: changed && "marked" }, h("th", { scope: "row" }, name), cells.map((cell) => h("td", cell)));
  const columns = ["Figure", "Pinned → now", "Change (95% interval)", "Verdict"];
  return h("table.rows", h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name)))), h("tbody", rows.map(row)));
}

function comparison({ changes, pin_fault: fault }) {
  const { pin: pinned, setup } = state.project;
  const others = changes?.rows.filter((row) => !row.is_main);
  return h(
    "section.panel.comparison",
    { key: "comparison" },
    h("div.heading", h("h2", "Against the pinned variant"), button("Unpin", pin("none"), { kind: "quiet" })),
    h("p.note", `Pinned: ${editsInWords(pinned.edits, setup) || `${pinned.source}, with no edits`}`, changes && ` · ${counted(changes.games, "game")}`),
    fault && message(fault),
    changes?.is_same && h("p", "This is the pinned variant. Change something, and the differences show here."),
    changes && !changes.is_same && h("div.measured", changeTable(changes.rows.filter((row) => row.is_main)), h("details", h("summary", `${others.length} more figures`), changeTable(others))),
  );
}

function everyFigure({ estimates }) {
  const row = ({ name, value, range, games }) => h("tr", h("th", { scope: "row" }, name), h("td", value), h("td", range), h("td", count(games)));
  const columns = ["Figure", "Estimate", "95% interval", "Games"];
  return h(
    "details.panel.measured",
    { key: "estimates" },
    h("summary", "Every figure, as a table"),
    h("table.rows", h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name)))), h("tbody", estimates.map(row))),
  );
}

export function figuresView() {
  const { project, figures } = state;
  const result = figures?.result;
  const fault = project.fault ?? (figures?.revision === project.revision && figures.fault);
  const faults = [fault && message(fault, { key: "fault" }), project.warning && message(project.warning, { key: "warning" })];
  if (!result) return h("section.figures", faults, !fault && waiting(figures));
  const stale = staleness();
  return h(
    "section.figures",
    {
      "aria-label": "Figures",
      "data-state": stale ? "stale" : result.final ? "final" : "rough",
      "data-games": result.games,
      "data-revision": result.revision,
    },
    faults,
    status(stale),
    !stale && madeNoDifference(result) && h("p.remark", "That change made no difference to any figure. It may matter only with another rule, or with other players."),
    result.findings.filter((finding) => finding.is_warning).map(({ sentence }) => h("p.remark.measured", sentence)),
    h("div.tiles.measured", result.tiles.map((figure) => tile(figure, result.verdicts))),
    h("div.charts.measured", result.shares.map(shareChart), result.length && histogram(result.length)),
    project.pin && comparison(result),
    findings(result),
    targetsCard(result),
    everyFigure(result),
  );
}
