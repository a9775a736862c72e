// Who sits at the table, and how many games they play.

import { h } from "../dom.js";
import { change, state } from "../state.js";
import { button, field, select } from "../widgets.js";
import { capitalised, count, named, seats, typed } from "../words.js";
import { numberBox, optionControl, refusal, validity } from "./controls.js";
import { edit, panels, valueOf } from "./edits.js";

const GAMES = [1_000, 10_000, 100_000, 1_000_000, 10_000_000];

const resized = (list, size) => seats(size).map((seat) => list[Math.min(seat, list.length) - 1]);

function parsed(spec) {
  const [, name, rest] = spec.match(/^(.*?\.py|[^:]*):?(.*)$/is);
  return { name, parameters: Object.fromEntries(rest.split(",").filter(Boolean).map((each) => each.split("="))) };
}

function spelt({ name, parameters }) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "");
  return [name, given.map((pair) => pair.join("=")).join(",")].filter(Boolean).join(":");
}

/** Every strategy that can take a seat: the game's, those in the folder, and any that is seated now. */
export function strategyChoices(...seated) {
  const files = state.folder?.files.filter(({ kind }) => kind === "strategy").map(({ file }) => file) ?? [];
  const names = new Set([...state.project.setup.strategies.map(({ name }) => name), ...files, ...seated]);
  return [...names].map((name) => [name, /[.:]/.test(name) ? name : named(name)]);
}

export function playerCount() {
  const { players, values } = state.project.setup;
  const changesFor = (size) => {
    const lists = ["strategies", "roles"].filter((key) => Array.isArray(values[key]) && values[key].length);
    const fits = Number.isInteger(size) && size >= players.min && size <= players.max;
    return { players: size, ...Object.fromEntries(fits ? lists.map((key) => [key, resized(values[key], size)]) : []) };
  };
  const info = { key: "players", default: 0, choices: [], slider: { ...players, step: 1 } };
  return players.min < players.max && optionControl("players", info, { changesFor });
}

function parameter(info, value, set) {
  const label = named(info.key);
  const cards = info.names_card ? state.project.setup.cards.map((card) => [encodeURIComponent(card.name), card.label]) : null;
  const choices = cards ?? (info.slider ? null : info.choices.map((choice) => [String(choice), named(String(choice))]));
  const input = choices
    ? select([["", info.default === null ? "None" : `Usual (${info.default})`], ...choices], value, set)
    : numberBox(value, set, { placeholder: info.default, step: info.slider.step });
  return field(label, input, info.description);
}

function strategyEditor(label, spec, set) {
  const { name, parameters } = parsed(spec);
  const known = state.project.setup.strategies.find((each) => each.name === name);
  const setParameter = (key) => (value) => set(spelt({ name, parameters: { ...parameters, [key]: value } }));
  return h(
    "div.strategy",
    { key: label },
    field(label, select(strategyChoices(name), name, set), known?.description),
    known &&
      h(
        "details",
        h("summary", Object.entries(parameters).map(([key, value]) => `${named(key)} ${value}`).join(", ") || "Adjust"),
        known.parameters.map((info) => parameter(info, parameters[info.key] ?? "", setParameter(info.key))),
      ),
  );
}

function strategies() {
  const { players } = state.project.setup.values;
  const chosen = valueOf("strategies");
  const bySeat = Array.isArray(chosen) || panels.bySeat;
  const lineup = resized([chosen].flat(), players);
  const set = (value) => edit({ strategies: value });
  const toggle = () => {
    change({ bySeat: !bySeat }, panels);
    if (bySeat) set(lineup[0]);
  };
  // Where strategies differ, a seat's wins say nothing of the seat unless they take turns in it.
  const setSeat = (seat) => (spec) => {
    const turns = new Set(lineup).size === 1 ? { rotate: true } : {};
    edit({ strategies: lineup.with(seat - 1, spec), ...turns }, { control: "strategies" });
  };
  return h(
    "div.control",
    { key: "strategies", "data-key": "strategies" },
    bySeat
      ? seats(players).map((seat) => strategyEditor(`Seat ${seat}`, lineup[seat - 1], setSeat(seat)))
      : strategyEditor("Everyone plays", chosen, set),
    players > 1 && button(bySeat ? "The same for everyone" : "Choose for each seat", toggle, { kind: "link" }),
    refusal("strategies"),
  );
}

function roles() {
  const { roles: names, role_noun: noun, values } = state.project.setup;
  const chosen = valueOf("roles") ?? [];
  const choose = (isChosen) => edit({ roles: isChosen ? seats(values.players).map((seat) => names[(seat - 1) % names.length]) : [] });
  const setSeat = (index) => (role) => edit({ roles: chosen.with(index, role) });
  return h(
    "div.control",
    { key: "roles" },
    field(capitalised(noun), select([[false, "Dealt at random"], [true, "Chosen for each seat"]], chosen.length > 0, choose)),
    chosen.map((role, index) => field(`Seat ${index + 1}`, select(names.map((name) => [name, named(name)]), role, setSeat(index)))),
    refusal("roles"),
  );
}

function sample() {
  const games = valueOf("games");
  const sizes = [...new Set([...GAMES, games])].sort((a, b) => a - b).map((size) => [size, count(size)]);
  const seed = h("input", { type: "text", value: valueOf("seed"), onchange: ({ target }) => edit({ seed: typed(target.value) }), ...validity("seed") });
  return h(
    "div.control",
    { key: "sample" },
    field("Games to play", select(sizes, games, (size) => edit({ games: size })), "More games give narrower intervals."),
    field("Seed", seed, "The same seed deals the same games."),
    refusal("games"),
    refusal("seed"),
  );
}

export function playersPanel() {
  const { setup } = state.project;
  const rotate = { key: "rotate", choices: [true, false], description: "Strategies move one seat round the table with each game" };
  return [
    strategies(),
    setup.roles.length > 0 && roles(),
    setup.values.players > 1 && optionControl("rotate", rotate, { label: "Take turns in each seat" }),
    setup.pace.map((info) => optionControl(info.key, info)),
    sample(),
  ];
}
