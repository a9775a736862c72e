// Names and numbers as people read them.

export const count = (number) => number.toLocaleString("en");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const seats = (players) => Array.from({ length: players }, (_, index) => index + 1);

/** `points.face_down` reads as "Points: face down". */
export function named(key) {
  return capitalised(key.replaceAll("_", " ").replaceAll(".", ": "));
}

export function listed(items) {
  return new Intl.ListFormat("en-GB").format(items.map(String));
}

export function valueInWords(value) {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (value === null || value === undefined || value === "") return "not set";
  return typeof value === "number" ? count(value) : value.replaceAll("_", " ");
}

/** A key as --set takes it, in the words of the control that changes it. */
export function keyInWords(key, setup) {
  const [, table, rest] = key.match(/^(rules|cards|targets)\.(.*)$/s) ?? [null, null, key];
  if (table === "targets") return `Target for ${named(rest).toLowerCase()}`;
  if (table !== "cards") return named(rest);
  const whole = setup?.cards.find(({ name }) => name === rest);
  const [, name, attribute] = whole ? [null, rest, "copies"] : (rest.match(/^(.*)\.([^.]*)$/s) ?? [null, rest, "copies"]);
  const label = setup?.cards.find((card) => card.name === name)?.label ?? name;
  return attribute === "copies" ? `Copies of ${label}` : `${named(attribute)} of ${label}`;
}

export function editsInWords(edits, setup) {
  const told = Object.entries(edits).map(([key, value]) => `${keyInWords(key, setup)}: ${valueInWords(value)}`);
  return told.length > 6 ? `${told.slice(0, 5).join(" · ")} · and ${told.length - 5} more` : told.join(" · ");
}

/** What was typed in a box, as a number if it is one. The server says what is wrong with anything else. */
export function typed(text) {
  return /^\s*-?(\d{1,15}\.?\d*|\.\d+)\s*$/.test(text) ? Number(text) : text.trim();
}
