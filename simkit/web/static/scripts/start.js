// Choosing a game: from the folder, or from the library.

import { h } from "./dom.js";
import { ask, listFolder, tell } from "./server.js";
import { dropTarget } from "./sheets.js";
import { change, notify, show, state } from "./state.js";
import { message, waiting } from "./widgets.js";

async function choose(source) {
  try {
    if (source !== state.project?.source) await ask("choose", { source });
    show("tune");
  } catch (refusal) {
    notify(refusal.message, true);
  }
}

function choice(source, kind, title, description, facts) {
  const isOpen = source === state.project?.source;
  return h(
    "li",
    { key: source },
    h(
      "button.choice",
      { type: "button", "data-source": source, onclick: () => choose(source), ...dropTarget(source) },
      h("span.eyebrow", kind, isOpen && h("span.tag", "Open")),
      h("strong", title),
      description && h("span.about", description),
      facts && h("span.note", facts),
    ),
  );
}

function libraryGame({ game, title, topic, description, min_players: fewest, max_players: most }) {
  const players = fewest === most ? `${most} player${most === 1 ? "" : "s"}` : `${fewest} to ${most} players`;
  return choice(game, topic || "Game", title, description, players);
}

function view() {
  const { library, folder } = state;
  const own = folder?.files.filter(({ kind }) => kind !== "strategy") ?? [];
  return h(
    "div.page",
    h("h1", "Change a rule, and see the balance move"),
    h("p.lead", "Choose a game to tune, play and study. To use your own cards, drop a spreadsheet on a game."),
    own.length > 0 && [
      h("h2", `In your folder, ${folder.name}`),
      h("ul.choices", { key: "own" }, own.map(({ file, kind }) => choice(file, kind === "game" ? "Your game" : "Scenario", file))),
    ],
    h("h2", "The library"),
    library ? h("ul.choices", { key: "library" }, library.games.map(libraryGame)) : waiting(),
    library?.faults.map((fault) => message(fault)),
    folder && !own.length && h("p.note", "Scenarios and games of your own appear here when they are in the folder that the studio was started in."),
  );
}

async function enter() {
  listFolder();
  if (!state.library) change({ library: await tell("library") });
}

export const start = { enter, view };
