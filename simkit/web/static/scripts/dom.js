// Views are functions from the state to trees of `h(...)`. Strings in them only ever become text nodes.

const SVG = "http://www.w3.org/2000/svg";
const LIVE = new Set(["value", "checked"]); // the user changes these too, so they are set as properties

/** `tag` may carry classes, as in "button.primary". Children that are false, null or "" are left out. */
export function h(tag, ...rest) {
  const hasProps = rest[0]?.constructor === Object && !rest[0].isNode;
  const props = hasProps ? { ...rest.shift() } : {};
  const [name, ...classes] = tag.split(".");
  props.class = [...classes, props.class].flat().filter(Boolean).join(" ") || null;
  const children = rest
    .flat(Infinity)
    .filter((child) => child || child === 0)
    .map((child) => (child.isNode ? child : { isNode: true, name: "#text", text: String(child), props: {} }));
  return { isNode: true, name, props, children };
}

/** Changes the children of `parent` to match, keeping their elements, and with them focus and scrolling. */
export function render(parent, nodes) {
  const unused = [...parent.childNodes];
  const elements = nodes.map((node) => {
    const at = unused.findIndex(({ drawn }) => drawn?.name === node.name && identity(drawn) === identity(node));
    return at < 0 ? create(parent, node) : unused.splice(at, 1)[0];
  });
  unused.forEach((element) => element.remove());
  elements.forEach((element, index) => {
    if (parent.childNodes[index] !== element) parent.insertBefore(element, parent.childNodes[index] ?? null);
    update(element, nodes[index]);
  });
}

function identity({ props }) {
  return props.key ?? props.id ?? props.class?.split(" ")[0];
}

function create(parent, node) {
  if (node.name === "#text") return document.createTextNode("");
  const isDrawing = node.name === "svg" || parent.namespaceURI === SVG;
  return isDrawing ? document.createElementNS(SVG, node.name) : document.createElement(node.name);
}

function update(element, node) {
  const before = element.drawn;
  element.drawn = node;
  if (node.name === "#text") {
    if (element.data !== node.text) element.data = node.text;
    return;
  }
  const old = before?.props ?? {};
  for (const name of Object.keys({ ...old, ...node.props })) {
    if (!LIVE.has(name) && old[name] !== node.props[name]) setProp(element, name, node.props[name]);
  }
  render(element, node.children);
  for (const name of LIVE) {
    const value = node.props[name];
    const isBeingTyped = element.isBeingTyped && element === document.activeElement;
    if (value !== undefined && !isBeingTyped && String(element[name]) !== String(value)) element[name] = value;
  }
  node.props.drawn?.(element, !before);
}

function setProp(element, name, value) {
  if (name === "key" || name === "drawn") return;
  // A handler that happened to return false would cancel its event.
  if (name.startsWith("on")) element[name] = value ? (event) => void value(event) : null;
  else if (name === "style") Object.entries(value ?? {}).forEach(([key, each]) => element.style.setProperty(key, each));
  else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, value);
  else if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else element.setAttribute(name, value === true ? "" : value);
}

// News from the server must not wipe out what someone is halfway through typing.
document.addEventListener("input", ({ target }) => (target.isBeingTyped = target.type !== "range"), true);
for (const event of ["change", "focusout"]) {
  document.addEventListener(event, ({ target }) => (target.isBeingTyped = false), true);
}
