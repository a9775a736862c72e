// A game's table and its log, for both Play and Watch.

import { h } from "../dom.js";
import { listed } from "../words.js";
import { pieces } from "./pieces.js";

const MOST_STEPS_LISTED = 400;
const MOST_IN_A_PARAGRAPH = 3;

/** `you` is the seat whose view it is, or null. `pick` is as for `pieces`. */
export function board({ table, legend, strategies }, you, { pick, youAre = "You" } = {}) {
  const hasScores = table.seats.some(({ score }) => score);
  const seat = ({ seat: number, out, score, ...fields }) => {
    const tags = [table.result?.winners.includes(number) && "Wins", table.to_move === number && "To move", out && "Out"];
    // One's own cards matter most, and a crowded table would push them out of sight.
    const drawn = (element) => {
      if (number === you && pick && element.table !== table) element.scrollIntoView({ block: "nearest" });
      element.table = table;
    };
    return h(
      "section.seat",
      { key: number, "data-seat": number, "aria-label": `Seat ${number}`, drawn, class: [number === you && "own", table.to_move === number && "moving", out && "out"] },
      h(
        "header",
        h("h3", `Seat ${number}`),
        h("span.note", number === you ? youAre : strategies[number - 1]),
        tags.map((tag) => tag && h("span.tag", { class: tag === "Out" && "quiet" }, tag)),
        hasScores && h("span.score", h("span.note", "Score "), score),
      ),
      pieces(fields, { legend, pick: number === you ? pick : null }),
    );
  };
  const others = table.seats.filter(({ seat: number }) => number !== you);
  const when = [table.round > 1 && `Round ${table.round}`, `Turn ${table.turn}`].filter(Boolean).join(" · ");
  return h(
    "div.board",
    others.length > 0 && h("div.seats", others.map(seat)),
    h("section.middle", { "aria-label": "The table" }, h("header", h("h3", "The table"), h("span.note", when)), pieces(table.table, { legend, pick })),
    you && seat(table.seats[you - 1]),
  );
}

export function resultInWords({ winners, sides, cut_off: isCutOff }, legend, you) {
  if (isCutOff) return "The game was cut off at the turn cap, with no winner.";
  if (legend.cooperative) return winners.length ? "The table wins." : "The table loses.";
  if (!winners.length) return "Nobody wins.";
  if (winners.length === 1 && winners[0] === you && !sides.length) return "You win.";
  const who = `${winners.length > 1 ? "seats" : "seat"} ${listed(winners)}`;
  const yours = winners.includes(you) ? "You win. " : "";
  if (sides.length) return `${yours}The win goes to ${listed(sides.map((side) => `“${side}”`))}: ${who}.`;
  return `${yours}The win goes to ${who}.`;
}

/** `steps` each have `lines`. Those from `recent` on stand out. */
export function log(steps, recent) {
  const first = Math.max(0, steps.length - MOST_STEPS_LISTED);
  const entry = ({ lines, own }, index) =>
    lines.length > 0 && h("li", { key: first + index, class: ["step", own && "own", first + index >= recent && "recent"] }, lines.join(lines.length > MOST_IN_A_PARAGRAPH ? "\n" : " "));
  const follow = (element) => {
    const extent = `${element.scrollHeight} ${element.clientHeight} ${steps.length}`;
    if (element.extent !== extent) element.scrollTop = element.scrollHeight;
    element.extent = extent;
  };
  return h(
    "section.panel.log",
    { key: "log" },
    h("h2", "What happened"),
    h("ol", { role: "log", tabindex: 0, "aria-label": "What happened", drawn: follow }, first > 0 && h("li.note", "Earlier moves are left out."), steps.slice(first).map(entry)),
  );
}
