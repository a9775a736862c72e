// Play: one seat against the strategies.

import { h } from "./dom.js";
import { ask, listFolder, tell } from "./server.js";
import { change, state } from "./state.js";
import { board, log, resultInWords } from "./table/board.js";
import { strategyChoices } from "./tune/players.js";
import { notReady } from "./tune/screen.js";
import { button, field, form, icon, message, select, waiting } from "./widgets.js";
import { capitalised, count, editsInWords, seats } from "./words.js";

const table = { game: null, isKnown: false, isBusy: false, fault: null, refusal: null, hint: null, picked: null, seat: 1, rivals: {} };
const MOST_MOVES_IN_SIGHT = 12;
let wantsFocus = false;

async function act(command, details) {
  if (table.isBusy) return;
  wantsFocus = Boolean(document.activeElement.closest(".turn, .seating"));
  change({ isBusy: true, fault: null, refusal: null }, table);
  try {
    change({ game: await ask(command, details), hint: null, picked: null }, table);
  } catch (refusal) {
    change({ fault: refusal.message }, table);
  }
  change({ isBusy: false, isKnown: true }, table);
}

const move = (words) => () => act("play", { action: "move", move: words, position: table.game.position });

async function askForHint() {
  const { position } = table.game;
  change({ hint: { isAwaited: true } }, table);
  const hint = await ask("hint").catch((refusal) => ({ fault: refusal.message, position }));
  if (table.game?.position === position && table.hint) change({ hint: hint.position === position ? hint : null }, table);
}

function lineup() {
  const { lineup: usual } = state.project.setup;
  return usual.map((spec, index) => table.rivals[index + 1] ?? spec);
}

function deal() {
  const seat = Math.min(table.seat, lineup().length);
  const [plain] = state.project.setup.strategies; // so that nobody is trained for a seat that is taken
  act("deal", { seat, strategies: lineup().with(seat - 1, plain.name) });
}

function leave() {
  change({ game: null, fault: null }, table);
  tell("leave");
}

function seating() {
  const { setup, edits } = state.project;
  const all = seats(setup.values.players);
  const own = Math.min(table.seat, all.length);
  const rival = (seat) => {
    const spec = lineup()[seat - 1];
    const about = setup.strategies.find(({ name }) => name === spec)?.description;
    const isRepeat = all.some((earlier) => earlier < seat && earlier !== own && lineup()[earlier - 1] === spec);
    return field(`Seat ${seat}`, select(strategyChoices(...setup.lineup), spec, (chosen) => change({ [seat]: chosen }, table.rivals)), !isRepeat && about);
  };
  return h(
    "div.page.seating",
    h("h1", `Play ${setup.name === setup.game ? setup.title : setup.name}`),
    h("p.lead", setup.description),
    h(
      "div.panel",
      form(
        deal,
        Object.keys(edits).length > 0 && h("p", h("strong", "With your changes: "), editsInWords(edits, setup)),
        all.length > 1 && field("Your seat", select(all.map((seat) => [seat, `Seat ${seat}`]), own, (seat) => change({ seat }, table))),
        all.length > 1 && h("fieldset.fields", h("legend", "The other players"), all.filter((seat) => seat !== own).map(rival)),
        table.fault && message(table.fault),
        table.isBusy ? waiting(state.training ?? state.table) : h("div.actions", h("button.button.primary.large", "Deal")),
      ),
    ),
  );
}

function hintView({ isAwaited, fault, moves, better, trained, is_score: isScore }) {
  if (isAwaited) return h("div.hint", waiting(state.training), h("p.note", "The first hint waits for a player to learn the game. You can go on playing meanwhile."));
  if (fault) return message(fault);
  const chance = (share) => (share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`);
  const row = ({ words, chosen, outcome }) => h("tr", h("th", { scope: "row" }, capitalised(words)), h("td", chance(chosen)), h("td", outcome ?? "–"));
  const columns = ["Move", "Chosen", isScore ? "Final score" : "Chance to win"];
  return h(
    "div.hint",
    { role: "status" },
    h("p", "The learned player would ", h("strong", moves[0].words), ".", better && [" But in its trial games it did clearly better to ", h("strong", better), "."]),
    h("table.rows", h("thead", h("tr", columns.map((name) => h("th", { scope: "col" }, name)))), h("tbody", moves.map(row))),
    h(
      "p.note",
      moves[0].games > 0 && `From ${count(moves[0].games)} guesses at what you cannot see, each played out by learned players. Where two ranges overlap, either move may be the better. The guesses read nothing into how the others have played. `,
      !trained && "It has had only a short training so far; ask again later for better advice.",
    ),
  );
}

function turn(game) {
  const { hint, picked, isBusy, fault, refusal } = table;
  const { result } = game.table;
  const advised = hint?.moves?.[0].words;
  const offered = game.moves.filter(({ cards }) => !picked || cards.includes(picked)).sort((a, b) => (b.words === advised) - (a.words === advised));
  const focus = (element) => {
    if (wantsFocus && !isBusy) element.querySelector("button")?.focus({ preventScroll: true });
    wantsFocus &&= isBusy;
  };
  const choice = ({ words }) => button([capitalised(words), words === advised && h("span.tag", "Hint")], move(words), { key: words, kind: "move" });
  return h(
    "section.panel.turn",
    { key: "turn", "aria-busy": isBusy, "data-position": game.position },
    h(
      "div.heading",
      h("h2", result ? "The game is over" : "Your move"),
      !result && button("Hint", askForHint, { disabled: Boolean(hint?.isAwaited) }),
      button([icon("undo"), "Undo"], () => act("play", { action: "undo" }), { disabled: !game.log.some(({ own }) => own) }),
    ),
    result && h("p.result", { role: "status" }, resultInWords(result, game.legend, game.seat)),
    !result && offered.length > MOST_MOVES_IN_SIGHT && h("p.note", `${count(offered.length)} moves to choose from; the list scrolls.`),
    refusal && h("p.note", { role: "status" }, refusal),
    fault && message(fault),
    hint && hintView(hint),
    h(
      "div.moves",
      { drawn: focus },
      offered.map(choice),
      picked && button("Show every move", () => change({ picked: null }, table), { kind: "link", key: "every" }),
      result && button("Play again", deal, { kind: "primary", key: "again" }),
    ),
  );
}

/** A move does not say where its cards lie, so it is the nearest place that holds all those of its kind. */
function sourceOf(kind) {
  const { moves, seat, table: view } = table.game;
  const needed = moves.filter((each) => each.kind === kind).flatMap(({ cards }) => cards);
  const places = [view.seats[seat - 1].hand, ...Object.values(view.seats[seat - 1]), ...Object.values(view.table)];
  return places.find((held) => Array.isArray(held) && needed.every((label) => held.includes(label)));
}

function pick(label, held) {
  const moves = table.game.moves.filter(({ kind, cards }) => cards.includes(label) && sourceOf(kind) === held);
  if (moves.length > 1) return { words: `Choose a move with ${label}`, onclick: () => change({ picked: label }, table) };
  if (moves.length === 1) return { words: capitalised(moves[0].words), onclick: move(moves[0].words) };
  const refusal = `No move uses that ${label} now. The buttons show every move that the rules allow.`;
  return table.game.moves.length > 0 && { onrefused: () => change({ refusal }, table) };
}

/** A game has no rule sheet to show, only what it says of itself and of its cards. */
function reminder({ description, cards }) {
  const described = cards.filter((card) => card.description);
  return h(
    "details.panel.reminder",
    { key: "reminder" },
    h("summary", described.length > 0 ? "The game and its cards" : "The game"),
    h("p", description),
    described.map((card) => h("p", h("strong", `${card.label}: `), card.description)),
  );
}

function view() {
  const { game } = table;
  const { setup, edits } = state.project;
  if (!setup) return notReady();
  if (!table.isKnown) return h("div.page", waiting(state.training ?? state.table));
  if (!game) return seating();
  const isEarlier = JSON.stringify(game.variant.edits) !== JSON.stringify(edits);
  return [
    h(
      "div.felt",
      h(
        "div.toolbar",
        h("p.note", isEarlier ? "This game was dealt before your latest changes. A new deal will use them." : game.stand_ins && "The learned players are still in training, and will get better."),
        button("Same deal again", () => act("play", { action: "again" })),
        button("New deal", deal),
        button("Change seats", leave, { kind: "quiet" }),
      ),
      reminder(setup),
      board(game, game.seat, { pick }),
    ),
    h("div.side", turn(game), state.training && !table.hint && !game.table.result && waiting({ ...state.training, stage: "training" }), log(game.log, game.log.findLastIndex(({ own }) => own))),
  ];
}

async function enter() {
  listFolder();
  Object.assign(table, { game: null, isKnown: false, rivals: {} });
  await act("play", { action: "look" });
  const { game } = table;
  if (game) change({ seat: game.seat, rivals: Object.fromEntries(game.specs.map((spec, index) => [index + 1, index + 1 === game.seat ? null : spec])) }, table);
}

export const play = { enter, view };
