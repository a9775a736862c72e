// All that the page knows. The server owns `project`, `figures`, `study`, `training`, `table` and `theme`.

export const state = {
  screen: "",
  ended: null, // why the page can do no more: "stopped", "restarted" or "elsewhere"
  project: undefined,
  library: null,
  folder: null,
  dialog: null,
  notice: null,
};

let draw = () => {};
let isDue = false;

export function drawWith(view) {
  draw = view;
}

/** Changes the state, or a `part` of it that a screen keeps, and draws the page again. */
export function change(changes = {}, part = state) {
  Object.assign(part, changes);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    draw();
  });
}

export function show(screen) {
  location.hash = screen;
}

/** A passing message. */
export function notify(text, isFault = false) {
  const notice = { text, isFault };
  change({ notice });
  if (!isFault) setTimeout(() => state.notice === notice && change({ notice: null }), 9000);
}
