// The frame of the page, and the way from one screen to another.

import { h, render } from "./dom.js";
import { play } from "./play.js";
import { openSaving } from "./saving.js";
import { connect, tell } from "./server.js";
import { acceptDrops } from "./sheets.js";
import { start } from "./start.js";
import { change, drawWith, state } from "./state.js";
import { study } from "./study/screen.js";
import { go } from "./tune/edits.js";
import { tune } from "./tune/screen.js";
import { watch } from "./watch.js";
import { button, dialog, iconButton, message, waiting } from "./widgets.js";
import { capitalised } from "./words.js";

const SCREENS = { start, tune, play, watch, study };
const NEXT_THEME = { system: "dark", dark: "light", light: "system" };
const ENDINGS = {
  stopped: ["The studio has stopped", "Your edits are kept. Run `simkit studio` again in the same folder, and open the address that it prints."],
  restarted: ["The studio was started again", "Your edits are kept. Open the new address that it printed in the terminal."],
  elsewhere: ["The studio is open in another tab", "One tab works at a time, so that two cannot undo each other's edits. Nothing is lost."],
};

let entered = null;

function currentScreen() {
  return state.project ? (Object.hasOwn(SCREENS, state.screen) ? state.screen : "tune") : "start";
}

function header(screen) {
  const { project, theme = "system" } = state;
  const link = (name, words) => h("a", { href: `#${name}`, "aria-current": screen === name ? "page" : null }, words);
  const setup = project?.setup;
  const title = setup ? (setup.name === setup.game ? setup.title : setup.name) : project?.source;
  const isEdited = project && Object.keys(project.edits).length > 0;
  return h(
    "header.bar",
    h("a.brand", { href: "#start" }, h("img", { src: "/icon.svg", alt: "" }), "simkit studio"),
    h("nav", { "aria-label": "Screens" }, link("start", "Games"), project && ["tune", "play", "watch", "study"].map((name) => link(name, capitalised(name)))),
    h("p.project", project && h("strong", title), isEdited && h("span.tag", "Edited")),
    project && button("Save…", openSaving, { kind: isEdited && "primary", disabled: !setup || Boolean(project.fault) }),
    iconButton("theme", `Theme: ${theme}. Change to ${NEXT_THEME[theme]}`, () => tell("theme", { theme: NEXT_THEME[theme] })),
  );
}

function ending() {
  const [title, advice] = ENDINGS[state.ended];
  const takeOver = state.ended === "elsewhere" && h("div.actions", button("Use this tab", connect, { kind: "primary" }));
  return dialog(title, [message(advice, { class: "plain" }), takeOver], { isFinal: true });
}

function notice() {
  const { text, isFault } = state.notice;
  const dismiss = iconButton("close", "Dismiss", () => change({ notice: null }));
  return h("div.notice", message(text, { class: !isFault && "plain", role: isFault ? "alert" : "status" }), dismiss);
}

function draw() {
  const screen = currentScreen();
  const isConnected = state.project !== undefined;
  const visit = `${screen} ${state.project?.source}`;
  if (state.ended) entered = null; // another tab may move the game on meanwhile
  else if (isConnected && entered !== visit) {
    entered = visit;
    SCREENS[screen].enter?.();
  }
  document.documentElement.dataset.theme = state.theme ?? "system";
  const content = isConnected ? SCREENS[screen].view() : waiting();
  const overlay = state.ended ? ending() : state.dialog?.();
  const page = h("div", header(screen), h("main", { key: screen, class: screen }, content), state.notice && notice(), overlay);
  render(document.getElementById("studio"), page.children);
}

function onKey(event) {
  if (state.dialog || state.ended) return;
  const isInText = event.target.matches("textarea, input[type=text]") && event.target.isBeingTyped;
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z" && !isInText && currentScreen() === "tune") {
    event.preventDefault();
    go(event.shiftKey ? "redo" : "undo");
  }
  SCREENS[currentScreen()].onKey?.(event);
}

const followAddress = () => change({ screen: location.hash.slice(1) });
drawWith(draw);
addEventListener("hashchange", followAddress);
addEventListener("keydown", onKey);
acceptDrops();
followAddress();
connect();
