// One field of a game's state, as cards, dice or a counter. It knows no game.

import { h } from "../dom.js";
import { counted, named, valueInWords } from "../words.js";

const MOST_ONE_BY_ONE = 5;
const MOST_OF_A_PILE = 5;
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

const SUITS = { Clubs: "♣", Diamonds: "♦", Hearts: "♥", Spades: "♠" };

/** A card of the standard deck is drawn as its corner is printed. */
function faceOf(label) {
  const [, rank, suit] = label.match(/^(\d\d?|Jack|Queen|King|Ace) of (Clubs|Diamonds|Hearts|Spades)$/) ?? [];
  return rank ? `${Number(rank) || rank[0]}${SUITS[suit]}` : label.replaceAll("_", " ");
}

function tallied(labels) {
  const copies = new Map();
  labels.forEach((label) => copies.set(label, (copies.get(label) ?? 0) + 1));
  return [...copies];
}

/** `table` has the `legend`, and `pick(label, held)` gives what a click on a card does, if anything. */
function card(label, copies, table, held) {
  const { description = "", attributes = [] } = Object.hasOwn(table.legend.faces, label) ? table.legend.faces[label] : {};
  const facts = attributes.map(({ name, type, text }) => (type === "flag" ? named(name) : `${named(name)}: ${text}`));
  const effect = attributes.find(({ type }) => type === "effect")?.text;
  const numbers = attributes.filter(({ type }) => type === "number").slice(0, 2).filter(({ text }, index) => !index || text !== "0");
  const { words, onclick, onrefused } = (held && table.pick?.(label, held)) || {};
  const face = faceOf(label);
  const classes = [face.length <= 3 && !effect && "short", attributes.length > 0 && "printed", /[♥♦]/.test(face) && "red", copies > 1 && "stack"];
  return h(
    onclick ? "button.card.playable" : "span.card",
    { class: classes, title: [words ?? label, description, ...facts].filter(Boolean).join("\n") || null, onclick: onclick ?? onrefused, tabindex: onclick && -1 },
    h("span.face", face),
    effect && h("span.effect", effect.replaceAll("; ", "\n")),
    numbers.length > 0 && h("span.numbers", numbers.map(({ name, text }) => `${named(name)} ${text}`).join("\n")),
    copies > 1 && h("span.copies", `×${copies}`),
  );
}

function backs(size) {
  const shown = size <= MOST_ONE_BY_ONE ? size : 1;
  const back = () => h("span.card.back", { class: shown < size && "stack" }, shown < size && h("span.copies", `×${size}`));
  return size > 0 && h("span.fan", { role: "img", "aria-label": counted(size, "hidden card") }, Array.from({ length: shown }, back));
}

function cards(held, kind, table) {
  if (!Array.isArray(held)) {
    const { size, known, lacks } = held;
    const lacking = size > 0 && lacks.length > 0 && h("span.note", { title: lacks.join(", ") }, lacks.length > 4 ? `Lacks ${lacks.length} kinds` : `No ${lacks.join(", ")}`);
    return [tallied(known).map(([label, copies]) => card(label, copies, table)), backs(size - known.length), lacking];
  }
  if (kind !== "pile") return tallied(held).map(([label, copies]) => card(label, copies, table, held));
  const under = held.slice(0, -MOST_OF_A_PILE);
  const beneath = under.length > 0 && h("details.beneath", h("summary", `${under.length} beneath`), under.join(", "));
  return [beneath, held.slice(-MOST_OF_A_PILE).map((label) => card(label, 1, table, held))];
}

function die(face) {
  const pip = (at) => h("circle", { cx: 5 + 5 * (at % 3), cy: 5 + 5 * Math.floor(at / 3), r: 1.8 });
  const props = { role: "img", "aria-label": face === null ? "A hidden die" : `A die showing ${face}` };
  return h("span.die", props, PIPS[face] ? h("svg", { viewBox: "0 0 20 20" }, PIPS[face].map(pip)) : (face ?? "?"));
}

function place(name, held, kind, table) {
  const size = held.length ?? held.size;
  const dice = () => (Array.isArray(held) ? held : Array(size).fill(null)).map(die);
  return h(
    "div.place",
    { key: name, "data-field": name, class: [!size && "empty", held.size > 0 && !held.known?.length && "closed", held.length > 0 && tallied(held).length > 8 && "crowded"] },
    h("h4", named(name), h("span", size)),
    h("div.pieces", size ? (kind === "dice" ? dice() : cards(held, kind, table)) : h("span.slot")),
  );
}

function counter(name, value, { row, means, description }) {
  const words = (each) => (each === null ? "–" : means === "seat" ? `seat ${each}` : typeof each === "boolean" ? (each ? "yes" : "no") : valueInWords(each));
  const entries = () => Object.entries(value).filter(([, each]) => each).map(([label, each]) => `${label}: ${words(each)}`);
  const text = row === "cards" ? entries().join(", ") : row ? value.map(words).join(" · ") : words(value);
  return h("div.counter", { key: name, "data-field": name, title: description || null }, h("dt", named(name)), h("dd", text || "–"));
}

/** The fields of the table or of one seat: first what lies there, and then the counters. */
export function pieces(fields, table) {
  const places = [];
  const counters = [];
  for (const [name, value] of Object.entries(fields)) {
    const drawnAs = table.legend.fields[name];
    if (drawnAs.kind === "counter") counters.push(counter(name, value, drawnAs));
    else if (!drawnAs.row) places.push(place(name, value, drawnAs.kind, table));
    else places.push(Object.entries(value).map(([at, held]) => place(`${name} ${drawnAs.row === "list" ? Number(at) + 1 : at}`, held, drawnAs.kind, table)));
  }
  return [places.length > 0 && h("div.places", places), counters.length > 0 && h("dl.counters", counters)];
}
