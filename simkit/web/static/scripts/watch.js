// Watch: stepping through a game that the strategies played.

import { leadChart } from "./charts/lead.js";
import { h } from "./dom.js";
import { ask, listFolder } from "./server.js";
import { change, show, state } from "./state.js";
import { board, log, resultInWords } from "./table/board.js";
import { field, iconButton, message, select, waiting } from "./widgets.js";
import { capitalised, count, seats, typed } from "./words.js";

const KINDS = ["typical", "longest", "shortest", "unfinished"];
const BY_NUMBER = "number";
const MILLISECONDS_A_MOVE = 700;

// `stored` is a run's folder, or null for the variant that is open. `shownStep` trails `step` by a request.
const seen = { stored: null, which: "typical", seat: null, game: null, step: 0, shownStep: 0, fault: null, timer: null };
let loaded = null;
let isFetching = false;

export function watchRun(stored) {
  change({ stored, which: "typical", seat: null }, seen);
  show("watch");
}

const finalResult = () => {
  const result = state.figures?.result;
  return result?.revision === state.project.revision && !result.stand_ins ? result : null;
};

/** What to ask the server for, or null while the variant's own games are not yet known. */
function request() {
  const { stored, which, seat } = seen;
  if (stored) return { stored, game: which, seat };
  const result = finalResult();
  if (typeof which === "number") return result && { game: which, seat };
  const game = result?.examples[which] ?? result?.examples.typical ?? result?.examples.unfinished;
  const isKept = loaded?.revision === state.project.revision && loaded.which === which && !result?.final;
  return result && { game: isKept ? loaded.wanted.game : game, seat };
}

async function load(wanted) {
  const keepsPlace = loaded && loaded.wanted.game === wanted.game && loaded.wanted.stored === wanted.stored;
  const mine = (loaded = { wanted, which: seen.which, revision: state.project.revision });
  const step = keepsPlace ? seen.step : 0;
  change({ game: null, fault: null }, seen);
  const changes = await ask("watch", wanted).then(
    (game) => ({ game, step: 0, shownStep: 0 }),
    (refusal) => ({ fault: refusal.message }),
  );
  if (loaded !== mine) return;
  change(changes, seen);
  if (seen.game) goTo(step);
}

async function goTo(step) {
  change({ step: Math.max(0, Math.min(step, seen.game.log.length - 1)) }, seen);
  if (isFetching) return;
  isFetching = true;
  while (seen.game && seen.shownStep !== seen.step && !seen.fault) {
    const { game, step: wanted } = seen;
    const { table, fault } = await ask("watch", { ...loaded.wanted, step: wanted }).catch((refusal) => ({ fault: refusal.message }));
    if (seen.game === game) change(fault ? { fault } : { game: Object.assign(game, { table }), shownStep: wanted }, seen);
  }
  isFetching = false;
}

function togglePlaying() {
  const advance = () => (seen.game && state.screen === "watch" && seen.step < seen.game.log.length - 1 ? goTo(seen.step + 1) : togglePlaying());
  clearInterval(seen.timer);
  change({ timer: seen.timer ? null : setInterval(advance, MILLISECONDS_A_MOVE) }, seen);
}

function choices() {
  const { stored, which, seat, game } = seen;
  const runs = (state.folder?.stored ?? []).flatMap(({ folder, runs: each }) => each.slice(0, 50).map((run) => [run.folder, [folder, run.label].filter(Boolean).join(": ")]));
  const examples = !stored && finalResult()?.examples;
  const kinds = KINDS.filter((kind) => !examples || kind in examples).map((kind) => [kind, capitalised(kind)]);
  const viewers = [[null, "Everything open"], ...seats(game?.table.seats.length ?? seat ?? 0).map((each) => [each, `Seat ${each}`])];
  const isNumbered = typeof which === "number";
  const setNumber = ({ target }) => Number.isInteger(typed(target.value)) && change({ which: typed(target.value) }, seen);
  return h(
    "div.toolbar",
    field("From", select([[null, "This variant"], ...runs], stored, watchRun)),
    field("Game", select([...kinds, [BY_NUMBER, "By number"]], isNumbered ? BY_NUMBER : which, (kind) => change({ which: kind === BY_NUMBER ? (game?.game ?? 0) : kind }, seen))),
    field("Number", h("input.number", { type: "text", inputmode: "numeric", value: isNumbered ? which : (game?.game ?? ""), onchange: setNumber })),
    field("Seen as", select(viewers, seat, (viewer) => change({ seat: viewer }, seen))),
  );
}

function transport({ log: steps }) {
  const { step, timer } = seen;
  const last = steps.length - 1;
  const scrubber = { type: "range", min: 0, max: last, value: step, "aria-label": "Move", style: { "--filled": `${(100 * step) / (last || 1)}%` } };
  return h(
    "div.transport.panel",
    iconButton("first", "To the start", () => goTo(0)),
    iconButton("back", "Previous move", () => goTo(step - 1)),
    iconButton(timer ? "pause" : "play", timer ? "Pause" : "Play on", togglePlaying, { kind: "primary square" }),
    iconButton("on", "Next move", () => goTo(step + 1)),
    iconButton("last", "To the end", () => goTo(last)),
    h("input", { ...scrubber, oninput: ({ target }) => goTo(Number(target.value)) }),
    h("p.note", { "data-step": seen.shownStep }, `Move ${count(seen.shownStep)} of ${count(last)}`),
  );
}

function view() {
  const wanted = request();
  const isLoaded = JSON.stringify(wanted) === JSON.stringify(loaded?.wanted) && (seen.stored || loaded.revision === state.project.revision);
  if (wanted && !isLoaded) load(wanted);
  const { game, shownStep } = seen;
  const fault = wanted ? seen.fault : (state.project.fault ?? state.figures?.fault);
  if (!wanted || !game) return h("div.felt", choices(), fault ? message(fault) : waiting(wanted ? state.table : state.figures));
  const { result } = game.table;
  return [
    h(
      "div.felt",
      choices(),
      transport(game),
      fault && message(fault),
      result && h("p.result.panel", { role: "status" }, resultInWords(result, game.legend, null)),
      board(game, seen.seat, { youAre: game.strategies[seen.seat - 1] }),
    ),
    h("div.side", leadChart(game, shownStep, goTo), log(game.log.slice(0, shownStep + 1).map((lines) => ({ lines })), shownStep)),
  ];
}

function onKey(event) {
  const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (by && seen.game && !event.altKey && !event.target.matches("input, select")) goTo(seen.step + by);
}

function enter() {
  loaded = null;
  seen.seat = null;
  listFolder();
}

export const watch = { enter, view, onKey };
