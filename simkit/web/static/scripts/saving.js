// Saving the variant as files that the command line plays.

import { h } from "./dom.js";
import { ask } from "./server.js";
import { change, show, state } from "./state.js";
import { settled } from "./tune/edits.js";
import { button, closeDialog, dialog, field, form, message } from "./widgets.js";
import { editsInWords, listed } from "./words.js";

const saving = { name: "", fault: null, taken: null };

export function openSaving() {
  const { name, game, title } = state.project.setup;
  change({ name: name === game ? `My ${title}` : name, fault: null, taken: null }, saving);
  change({ dialog: question });
}

async function save(replace) {
  try {
    await settled();
    const saved = await ask("save", { name: saving.name, replace });
    if (saved.taken) change({ taken: saved.taken, fault: null }, saving);
    else change({ dialog: () => answer(saved) });
  } catch (refusal) {
    change({ fault: refusal.message, taken: null }, saving);
  }
}

function question() {
  const { edits, setup } = state.project;
  const { name, fault, taken } = saving;
  const input = h("input", {
    type: "text",
    value: name,
    required: true,
    oninput: ({ target }) => change({ name: target.value, taken: null, fault: null }, saving),
    drawn: (element, isNew) => isNew && queueMicrotask(() => element.select()),
  });
  return dialog(
    "Save this variant",
    form(
      () => save(false),
      h("p", editsInWords(edits, setup) || "Nothing has been changed."),
      field("Name", input, `It goes in the studio's folder, as a scenario${setup?.cards.length ? " and a sheet of its cards" : ""}.`),
      fault && message(fault),
      taken && message(`${listed(taken)} ${taken.length > 1 ? "are" : "is"} there already. Choose another name, or replace what is there.`),
      h(
        "div.actions",
        button("Cancel", closeDialog),
        taken ? button("Replace", () => save(true), { kind: "danger", key: "replace" }) : h("button.button.primary", { key: "save" }, "Save"),
      ),
    ),
  );
}

function answer({ files, command }) {
  const playIt = () => {
    closeDialog();
    show("play");
  };
  return dialog("Saved", [
    h("p", `The studio's folder now has ${listed(files)}. In a terminal there, this gives the same figures:`),
    h("pre", command),
    h("div.actions", button("Done", closeDialog), button("Play a game of it", playIt, { kind: "primary" })),
  ]);
}
