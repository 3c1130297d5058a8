// Making elements. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);

export const shown = (parts) => parts.flat(Infinity).filter((part) => part != null && part !== false);

export function fill(node, ...children) {
  const fragment = document.createDocumentFragment();
  for (const child of shown(children)) fragment.append(child);
  node.replaceChildren(fragment);
  return node;
}

export const el = (tag, properties, ...children) =>
  fill(Object.assign(document.createElement(tag), properties), children);

export function svg(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null) node.setAttribute(name, typeof value === "number" ? +value.toFixed(2) : value);
  }
  return children.length ? fill(node, children) : node;
}

// The compressed JSON that an element holds in base 64.
export function unpacked(node) {
  const text = atob(node.textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export const small = (...text) => el("small", {}, text);
export const below = (...text) => el("small", { className: "below" }, text);
export const hint = (...text) => el("p", { className: "hint" }, text);
export const heading = (title, ...notes) => el("h3", {}, title, " ", small(notes));
export const badge = (kind) => el("span", { className: `badge ${kind}` }, kind);
export const dot = (colour) => el("span", { className: "dot", style: `background: ${colour}` });
export const button = (text, onclick, className = "") => el("button", { className, onclick }, text);

// The first few of a long list, and a button that shows the rest and passes the focus on to them.
export function firstFew(container, items, most, make) {
  const rest = el(container.tagName === "UL" ? "li" : "span", { className: "more" });
  const showRest = () => {
    const before = rest.previousElementSibling;
    rest.remove();
    for (const item of items.slice(most)) container.append(make(item));
    const next = before.nextElementSibling;
    (next.querySelector("a") ?? next).focus();
  };
  const more =
    items.length > most && fill(rest, button(`all ${items.length.toLocaleString("en")}`, showRest, "link"));
  return fill(container, items.slice(0, most).map(make), more);
}

// Show a part of the page, and move the keyboard's focus to it.
export function goTo(node, block = "start") {
  if (node.tabIndex < 0) node.tabIndex = -1;
  node.scrollIntoView({ block });
  node.focus({ preventScroll: true });
}
