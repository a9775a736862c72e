// Tune: the controls, beside the figures that follow them.

import { h } from "../dom.js";
import { listFolder } from "../server.js";
import { change, state } from "../state.js";
import { button, iconButton, message, waiting } from "../widgets.js";
import { capitalised, editsInWords } from "../words.js";
import { cardsPanel } from "./cards.js";
import { optionControl } from "./controls.js";
import { forgetRefusals, go, panels, refusals } from "./edits.js";
import { figuresView } from "./figures.js";
import { playerCount, playersPanel } from "./players.js";

const PANELS = { rules: rulesPanel, cards: cardsPanel, players: playersPanel };
let source = null;

function rulesPanel() {
  return [playerCount(), state.project.setup.rules.map((info) => optionControl(`rules.${info.key}`, info))];
}

function history() {
  const { can_undo: canUndo, can_redo: canRedo, edits } = state.project;
  const hasRefusals = refusals().length > 0;
  return h(
    "div.history",
    iconButton("undo", "Undo", () => go("undo"), { disabled: !canUndo && !hasRefusals }),
    iconButton("redo", "Redo", () => go("redo"), { disabled: !canRedo }),
    button("Reset", () => go("reset"), { kind: "quiet", disabled: !Object.keys(edits).length && !hasRefusals }),
  );
}

/** For a screen that needs a scenario which can be played. */
export function notReady() {
  const { fault, source: file, edits } = state.project;
  if (!fault) return h("div.page", waiting());
  const hasEdits = Object.keys(edits).length > 0;
  return h(
    "div.page",
    h("h1", `${file} cannot be played yet`),
    message(fault),
    h("p", "Mend the file and save it, and the studio will pick it up."),
    hasEdits && [h("p.note", `Your edits here: ${editsInWords(edits)}`), history()],
  );
}

function view() {
  const { setup, edits } = state.project;
  if (!setup) return notReady();
  const names = Object.keys(PANELS).filter((name) => name !== "cards" || setup.cards.length);
  const open = names.includes(panels.open) ? panels.open : "rules";
  const tab = (name) => h("button", { type: "button", "aria-pressed": name === open, onclick: () => change({ open: name }, panels) }, capitalised(name));
  const summary = editsInWords(edits, setup);
  return [
    h(
      "section.controls",
      { "aria-label": "Settings", class: open === "cards" && setup.attributes.length > 0 && "with-sheet" },
      h("div.top", h("div.tabs", names.map(tab)), history()),
      h("div.body", { key: open }, open === "rules" && setup.description && h("p.about", setup.description), PANELS[open]()),
      summary && h("p.edits", h("strong", "Changed: "), summary),
    ),
    figuresView(),
  ];
}

function enter() {
  if (source !== state.project.source) {
    panels.bySeat = false;
    forgetRefusals();
  }
  source = state.project.source;
  listFolder();
}

export const tune = { enter, view };
