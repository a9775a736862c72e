// Study: starting any study, following it, and reading the reports that are in the folder.

import { h } from "../dom.js";
import { ask, listFolder, tell } from "../server.js";
import { change, notify, show, state } from "../state.js";
import { edit, refusalAt } from "../tune/edits.js";
import { notReady } from "../tune/screen.js";
import { watchRun } from "../watch.js";
import { button, form, message, verdictMark, waiting } from "../widgets.js";
import { counted, editsInWords, named } from "../words.js";
import { sentencesOf, studyFields, studyRequest } from "./forms.js";

const ENDED = ["done", "failed", "cancelled"];
const desk = { chosen: "run", reading: null, isWritten: false, fault: null };
let followed = null; // the latest news of a study that has been acted on

const reveal = (isWanted) => (element, isNew) => isNew && isWanted && queueMicrotask(() => element.scrollIntoView({ block: "center" }));
const isRunning = () => Boolean(state.study) && !ENDED.includes(state.study.stage);

export function openStudy(name) {
  change({ chosen: name, reading: null, fault: null }, desk);
  show("study");
}

async function read(folder) {
  change({ reading: folder, isWritten: false, fault: null }, desk);
  const changes = await ask("report", { folder }).then(() => ({ isWritten: true }), (refusal) => ({ fault: refusal.message }));
  if (desk.reading === folder) change(changes, desk);
}

function begin(study, data) {
  change({ fault: null }, desk);
  ask("study", studyRequest(study, data)).catch((refusal) => change({ fault: refusal.message }, desk));
}

function follow() {
  const { study } = state;
  if (!study || isRunning() || JSON.stringify(study) === JSON.stringify(followed)) return;
  followed = study;
  listFolder();
  if (study.stage === "done" && !desk.reading && desk.chosen === study.name) read(study.folder);
}

function progress() {
  const { name, stage, label, runs, games } = state.study;
  return h(
    "div.panel.running",
    { drawn: reveal(true) },
    h("div.heading", h("h2", `${named(name)} is running`), button("Cancel", () => tell("cancel"))),
    waiting(state.study),
    stage === "playing" && label && h("p.note.now", `Now playing: ${label}`),
    runs > 1 && h("p.note", `So far: ${counted(games, "game")} of ${counted(runs, "variant")}. You can use the other screens meanwhile.`),
  );
}

function studyForm(study) {
  const [summary, ...details] = sentencesOf(study.help);
  const { edits, setup } = state.project;
  const ending = state.study?.name === study.name && state.study;
  return h(
    "div.panel.brief",
    { key: study.name },
    h("h1", named(study.name)),
    h("p.lead", summary),
    details.length > 0 && h("p.note", details.join(" ")),
    form(
      (data) => begin(study, data),
      !study.argument?.repeated && h("p", h("strong", `Of ${setup.title}`), Object.keys(edits).length > 0 && `, with your changes: ${editsInWords(edits, setup)}`),
      studyFields(study),
      desk.fault && message(desk.fault),
      ending.fault && !desk.fault && message(ending.fault),
      ending.stage === "cancelled" && h("p", { role: "status" }, "It was cancelled. The games played so far are kept, and starting it again goes on from them."),
      h("div.actions", h("button.button.primary.large", { disabled: isRunning() }, "Start")),
    ),
  );
}

async function apply(changes) {
  const { setup } = state.project;
  const isCard = (key) => setup.cards.some(({ name }) => key === `cards.${name}`);
  const edits = Object.entries(changes).map(([key, value]) => [isCard(key) ? `${key}.copies` : key, value]);
  await edit(Object.fromEntries(edits), { control: "study" });
  if (refusalAt("study")) notify(refusalAt("study"), true);
  show("tune");
}

function report(folder) {
  const stored = state.folder.stored.find((each) => each.folder === folder);
  const outcome = state.study?.folder === folder && state.study.source === state.project.source && state.study;
  const hasChanges = outcome.changes && Object.keys(outcome.changes).length > 0;
  const address = `/report?${new URLSearchParams({ folder })}`;
  return h(
    "div.reading",
    h(
      "div.toolbar",
      h("p.note", `${folder}/report.html`),
      stored?.runs.length > 0 && button("Watch a game", () => watchRun(stored.runs[0].folder)),
      desk.isWritten && h("a.button", { href: address, target: "_blank" }, "Open by itself"),
    ),
    hasChanges &&
      h("div.panel.proposal", verdictMark(outcome.verdict), h("p", editsInWords(outcome.changes, state.project.setup)), button("Apply these changes", () => apply(outcome.changes), { kind: "primary" })),
    desk.fault && message(desk.fault),
    desk.isWritten ? h("iframe", { key: `${folder} ${stored?.time}`, src: address, title: "The report" }) : !desk.fault && waiting({ stage: "reporting" }),
  );
}

function menu() {
  const { studies, stored } = state.folder;
  const entry = (isCurrent, onclick, title, note) => h("li", h("button", { type: "button", "aria-current": isCurrent, onclick, drawn: reveal(isCurrent) }, h("strong", title), h("span.note", note)));
  const when = (time) => new Date(1000 * time).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
  const study = ({ name, help }) => entry(!desk.reading && name === desk.chosen, () => openStudy(name), named(name), sentencesOf(help)[0]);
  const earlier = ({ folder, kind, name, games, complete, time }) =>
    entry(folder === desk.reading, () => read(folder), `${named(kind)}: ${name}`, [counted(games, "game"), !complete && "partial", when(time)].filter(Boolean).join(" · "));
  return h(
    "div.menu",
    h("section", h("h2", "Start a study"), h("ul.studies", studies.map(study))),
    h("section", h("h2", "Earlier runs and studies"), stored.length ? h("ul.earlier", stored.map(earlier)) : h("p.note", "There are none in this folder yet.")),
  );
}

function view() {
  if (!state.folder) return h("div.page", waiting());
  follow();
  const study = state.folder.studies.find(({ name }) => name === desk.chosen) ?? state.folder.studies[0];
  const content = desk.reading ? report(desk.reading) : state.project.setup ? studyForm(study) : notReady();
  return [menu(), h("div.desk", isRunning() && progress(), content)];
}

export const study = { enter: listFolder, view };
