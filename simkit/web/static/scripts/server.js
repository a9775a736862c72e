// Commands go to the server as POSTs, and its news comes back as events.

import { change, notify, state } from "./state.js";

const tab = crypto.randomUUID();
let events = null;

export class Refusal extends Error {}

export function connect() {
  events?.close();
  events = new EventSource(`/events?tab=${tab}`);
  events.onmessage = ({ data }) => {
    const { project, ended = null, ...news } = JSON.parse(data);
    if (ended) events.close();
    adopt(project);
    change({ ...news, ended });
  };
  events.onerror = () => change({ ended: events.readyState === EventSource.CLOSED ? "restarted" : "stopped" });
}

/** The command's answer. It throws a Refusal that says why there is none. */
export function ask(command, details = {}) {
  return post(command, JSON.stringify(details));
}

export function sendSheet(file, selectors) {
  return post(`sheet?${new URLSearchParams({ name: file.name, selectors })}`, file);
}

/** For a command whose refusal has no better place to be shown. */
export function tell(command, details) {
  return ask(command, details).catch((refusal) => state.ended || notify(refusal.message, true));
}

export async function listFolder() {
  change({ folder: (await tell("folder")) ?? state.folder });
}

async function post(path, body) {
  let response;
  try {
    response = await fetch(`/api/${path}`, { method: "POST", body, headers: { "x-studio-tab": tab } });
  } catch {
    if (events.readyState !== EventSource.OPEN) change({ ended: state.ended ?? "stopped" });
    throw new Refusal("The studio did not answer.");
  }
  const ended = { 401: "restarted", 409: "elsewhere" }[response.status];
  if (ended) change({ ended });
  const reply = await response.json().catch(() => ({ fault: "The studio failed; its terminal may say why." }));
  if (!response.ok) throw new Refusal(reply.fault);
  adopt(reply.project);
  return reply.answer;
}

// An answer and an event may overtake each other.
function adopt(project) {
  if (project !== undefined && !(state.project?.revision >= (project?.revision ?? 0))) change({ project });
}
