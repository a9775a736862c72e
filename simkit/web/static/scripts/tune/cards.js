// The table of cards: their copies, attributes and effects.

import { h } from "../dom.js";
import { useSheet } from "../sheets.js";
import { change, state } from "../state.js";
import { button, closeDialog, dialog, field, form, message, select } from "../widgets.js";
import { counted, named, typed, valueInWords } from "../words.js";
import { numberBox, refusal, validity } from "./controls.js";
import { edit, forgetRefusals, refusalAt, valueOf } from "./edits.js";

const NEW_CARD = "new card";
const MOST_ROWS = 80;
const search = { text: "" };
const adding = { name: "", values: {}, fault: null };

const keyOf = (card, attribute) => `cards.${card}.${attribute}`;

function attributeInput({ type, words }, value, set, props) {
  if (type === "flag") return h("input", { type: "checkbox", checked: value === true, onchange: ({ target }) => set(target.checked), ...props });
  if (type === "word") return select([["", "–"], ...words.map((word) => [word, word])], value, set, props);
  if (type === "number") return numberBox(value, set, props);
  return h("input.wide", { type: "text", value, spellcheck: "false", onchange: ({ target }) => set(target.value), ...props });
}

function copies(card) {
  const key = keyOf(card.name, "copies");
  const value = valueOf(key);
  const set = (number) => edit({ [key]: number });
  const step = (by) => () => set(Math.max(0, (Number.isInteger(valueOf(key)) ? valueOf(key) : 0) + by));
  return h(
    "div.stepper",
    button("−", step(-1), { kind: "square", tabindex: -1, "aria-label": `One ${card.label} fewer`, disabled: value === 0 }),
    numberBox(value, set, { "aria-label": `Copies of ${card.label}`, ...validity(key) }),
    button("+", step(1), { kind: "square", tabindex: -1, "aria-label": `One more ${card.label}` }),
  );
}

function cardRows(card, attributes) {
  const { original, values } = state.project.setup;
  const cell = (name, input) => {
    const key = keyOf(card.name, name);
    const isChanged = original[key] !== values[key];
    return h("td", { class: isChanged && "changed", title: isChanged && key in original ? `Was ${valueInWords(original[key])}` : null }, input);
  };
  const input = (info) => {
    const key = keyOf(card.name, info.name);
    const props = { "aria-label": `${named(info.name)} of ${card.label}`, style: { "--letters": info.letters }, ...validity(key) };
    return attributeInput(info, valueOf(key), (value) => edit({ [key]: value }), props);
  };
  const faults = ["copies", ...attributes.map(({ name }) => name)].map((name) => refusal(keyOf(card.name, name))).filter(Boolean);
  return [
    h(
      "tr",
      { key: `card ${card.name}`, class: values[keyOf(card.name, "copies")] === 0 && "absent" },
      h("th", { scope: "row" }, card.label, card.description && h("span.note", card.description)),
      cell("copies", copies(card)),
      attributes.map((info) => cell(info.name, input(info))),
    ),
    faults.length > 0 && h("tr", { key: `fault ${card.name}` }, h("td", { colspan: attributes.length + 2 }, faults)),
  ];
}

function verbs() {
  const { verbs: known } = state.project.setup;
  return (
    known.length > 0 &&
    h(
      "details.verbs",
      h("summary", "What an effect can say"),
      h("p.note", "Put a semicolon between steps, as in “draw 1; coins 2”."),
      h("dl", known.map(({ reads, description }) => [h("dt", h("code", reads)), h("dd", description)])),
    )
  );
}

async function addCard() {
  const name = adding.name.trim();
  if (state.project.setup.cards.some((card) => card.name.toLowerCase() === name.toLowerCase())) {
    change({ fault: `There is a card called \`${name}\` already.` }, adding);
    return;
  }
  const changes = Object.entries(adding.values).map(([attribute, value]) => [keyOf(name, attribute), value]);
  await edit(Object.fromEntries(changes), { control: NEW_CARD });
  change({ fault: refusalAt(NEW_CARD) }, adding);
  forgetRefusals(NEW_CARD);
  if (!adding.fault) closeDialog();
}

function newCardDialog() {
  const set = (name) => (value) => change({ [name]: value }, adding.values);
  const name = h("input", { type: "text", required: true, value: adding.name, oninput: ({ target }) => change({ name: target.value }, adding) });
  return dialog(
    "Add a card",
    form(
      addCard,
      h(
        "div.fields",
        field("Name", name),
        field("Copies", numberBox(adding.values.copies, (value) => set("copies")(typed(String(value))), {})),
        state.project.setup.attributes.map((info) => field(named(info.name), attributeInput(info, adding.values[info.name], set(info.name), {}), info.description)),
      ),
      verbs(),
      adding.fault && message(adding.fault),
      h("div.actions", button("Cancel", closeDialog), h("button.button.primary", "Add")),
    ),
  );
}

function openNewCard() {
  const blanks = Object.fromEntries(state.project.setup.attributes.map(({ name, blank }) => [name, blank]));
  change({ name: "", values: { copies: 1, ...blanks }, fault: null }, adding);
  change({ dialog: newCardDialog });
}

function decks() {
  const { own_decks: own, values } = state.project.setup;
  const mixed = values.decks.join(" + ") || "No deck";
  const choices = [...new Set([mixed, ...own])].map((name) => [name, name]);
  const chooseFile = ({ target }) => {
    const [file] = target.files;
    if (file) useSheet(file).then(() => (target.value = ""));
  };
  return h(
    "div.decks",
    field("Deck", select(choices, mixed, (name) => edit({ decks: [name] }, { dropping: "cards." }))),
    h("label.button", "Use a sheet…", h("input.unseen", { type: "file", accept: ".csv,.tsv,.txt,.xlsx,.xls,.ods", onchange: chooseFile })),
    state.project.setup.takes_new_cards && button("Add a card…", openNewCard),
  );
}

export function cardsPanel() {
  const { cards, attributes: declared, values } = state.project.setup;
  const longest = ({ name }) => Math.max(...cards.map((card) => String(values[keyOf(card.name, name)]).length));
  const attributes = declared.map((info) => ({ ...info, letters: longest(info) }));
  const total = cards.reduce((sum, card) => sum + values[keyOf(card.name, "copies")], 0);
  const found = cards.filter(({ label }) => label.toLowerCase().includes(search.text.toLowerCase()));
  const heading = (info) => h("th", { scope: "col", title: info.description }, named(info.name));
  return [
    decks(),
    refusal("decks"),
    (cards.length > MOST_ROWS / 2 || search.text) &&
      h("input.search", { type: "search", placeholder: "Find a card", "aria-label": "Find a card", value: search.text, oninput: ({ target }) => change({ text: target.value }, search) }),
    h(
      "div.scrolls",
      h(
        "table.cards",
        h("thead", h("tr", h("th", { scope: "col" }, counted(total, "card")), h("th", { scope: "col" }, "Copies"), attributes.map(heading))),
        h("tbody", found.slice(0, MOST_ROWS).map((card) => cardRows(card, attributes))),
      ),
    ),
    found.length > MOST_ROWS && h("p.note", `Search to reach the other ${found.length - MOST_ROWS} kinds.`),
    verbs(),
  ];
}
