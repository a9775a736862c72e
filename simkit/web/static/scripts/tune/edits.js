// Changes on their way to the server. One is in flight at a time, and a newer value overtakes an older.

import { ask, tell } from "../server.js";
import { change, state } from "../state.js";

export const panels = { open: "rules", bySeat: false };

let waiting = null; // not yet sent: { changes, control, gesture }
let sending = null;
let queue = Promise.resolve();
let refused = new Map(); // by control: { changes, fault }

/** `control` is where a refusal shows. Edits with the same `gesture` are undone together. */
export function edit(changes, { control = Object.keys(changes)[0], gesture = "", dropping = null } = {}) {
  if (waiting?.control === control && !dropping) {
    Object.assign(waiting, { changes: { ...waiting.changes, ...changes }, gesture });
  } else {
    const request = (waiting = { changes, control, gesture, dropping });
    queue = queue.then(() => send(request));
  }
  change();
  return queue;
}

async function send(request) {
  if (waiting === request) waiting = null;
  sending = request;
  const { changes, control, gesture, dropping } = request;
  const others = [...refused].filter(([other]) => other !== control);
  const attempt = (all) => ask("edit", { changes: all, gesture, dropping });
  try {
    // This change may be what an earlier one lacked, such as the cards for more players.
    const together = Object.assign({}, ...others.map(([, each]) => each.changes), changes);
    if (others.length && (await attempt(together).then(() => true, () => false))) refused.clear();
    else await attempt(changes);
    refused.delete(control);
  } catch (refusal) {
    refused.set(control, { changes, fault: refusal.message });
  }
  sending = null;
  change();
}

/** What a control should show: the latest that was asked for, even if it was refused. */
export function valueOf(key) {
  const asked = [waiting, sending, ...refused.values()].find((each) => each && key in each.changes);
  return asked ? asked.changes[key] : state.project.setup.values[key];
}

export const refusalAt = (control) => refused.get(control)?.fault;
export const refusals = () => [...refused.keys()];
export const isUnsettled = () => Boolean(waiting || sending);
export const settled = () => queue;

export function forgetRefusals(control) {
  if (control) refused.delete(control);
  else refused = new Map();
  change();
}

export async function go(way) {
  await queue;
  const hadRefusals = refused.size > 0;
  forgetRefusals();
  if (!(hadRefusals && way === "undo")) await tell("go", { way });
}
