// Playing a game with a card sheet that was dropped on it, or chosen.

import { h } from "./dom.js";
import { ask, sendSheet } from "./server.js";
import { change, notify, show, state } from "./state.js";
import { forgetRefusals, panels } from "./tune/edits.js";
import { button, closeDialog, dialog, field, form, message } from "./widgets.js";

const hasFiles = (event) => event.dataTransfer.types.includes("Files");

export async function useSheet(file, source = state.project?.source, selectors = "") {
  try {
    if (source !== state.project?.source) await ask("choose", { source });
    await sendSheet(file, selectors);
    forgetRefusals();
    change({ open: "cards" }, panels);
    closeDialog();
    show("tune");
    notify(`The cards now come from \`${state.project.edits.decks?.[0] ?? file.name}\` in the studio's folder. Edit that file, and the figures follow.`);
  } catch (refusal) {
    change({ dialog: () => refused(file, source, selectors, refusal.message) });
  }
}

function refused(file, source, selectors, fault) {
  const canSelect = selectors || /`#\w+=/.test(fault);
  return dialog(
    `${file.name} was not used`,
    form(
      (data) => useSheet(file, source, data.get("selectors").trim()),
      message(fault),
      canSelect && field("Where the cards are", h("input", { type: "text", name: "selectors", placeholder: "#sheet=Cards" })),
      h("div.actions", button("Close", closeDialog), canSelect && h("button.button.primary", "Try again")),
    ),
  );
}

/** The props of an element that stands for a game. */
export function dropTarget(source) {
  return {
    ondragenter: (event) => hasFiles(event) && event.currentTarget.setAttribute("data-dropping", ""),
    ondragleave: (event) => event.currentTarget.removeAttribute("data-dropping"),
    ondrop: (event) => {
      event.preventDefault();
      event.stopPropagation();
      event.currentTarget.removeAttribute("data-dropping");
      if (event.dataTransfer.files.length) useSheet(event.dataTransfer.files[0], source);
    },
  };
}

/** Anywhere else, a sheet is for the game that is open. Left alone, the browser would leave the page for it. */
export function acceptDrops() {
  addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    if (state.project && state.screen !== "start") useSheet(event.dataTransfer.files[0]);
    else notify("Drop the sheet on the game that it is for.");
  });
}
