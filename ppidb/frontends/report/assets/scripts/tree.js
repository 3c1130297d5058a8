// The hierarchy beside the map, and the path back up.

import { inView, linkTo, state } from "./address.js";
import { $, dot, el, fill, firstFew, small } from "./elements.js";
import { count } from "./format.js";
import { data, factsOf } from "./model.js";
import { numberOf } from "./placing.js";

const MOST_BRANCHES = 40; // shown at first, under one cluster
const branches = new Map();

function branchOf(cluster) {
  const link = linkTo(
    { cluster },
    dot(cluster.colour),
    `${numberOf(cluster.cluster)} · ${cluster.name}`,
    " ",
    small(count(cluster.size)),
  );
  link.tabIndex = -1;
  const parts = el("ul", { hidden: true });
  const unfold = (isOpen) => {
    if (isOpen && !parts.firstChild) firstFew(parts, cluster.children, MOST_BRANCHES, branchOf);
    parts.hidden = !isOpen;
    twist.ariaExpanded = isOpen;
  };
  const twist = el("button", {
    className: "twist",
    tabIndex: -1,
    ariaLabel: `Parts of ${factsOf(cluster)[0]}`,
    ariaExpanded: false,
    onclick: () => unfold(parts.hidden),
  });
  branches.set(cluster, { link, parts, unfold });
  return el("li", {}, cluster.children.length > 0 && twist, link, parts);
}

// One that is further down its list than the first few is added to them.
function reveal(cluster) {
  let list = $("tree").querySelector("ul");
  for (const step of cluster.path) {
    if (!branches.get(step)?.link.isConnected) list.querySelector(":scope > .more").before(branchOf(step));
    branches.get(step).unfold(true);
    list = branches.get(step).parts;
  }
  const { link } = branches.get(cluster);
  link.ariaCurrent = "true";
  const [tree, own] = [$("tree"), link].map((node) => node.getBoundingClientRect());
  if (own.top < tree.top || own.bottom > tree.bottom)
    $("tree").scrollTop += own.top - tree.top - tree.height / 3;
}

// The tree is one stop for Tab, and the arrows move within it.
function makeStop(node) {
  for (const other of $("tree").querySelectorAll("a, button")) other.tabIndex = other === node ? 0 : -1;
}

function onTreeKey(event) {
  const stops = [...$("tree").querySelectorAll("a, .more button")].filter((node) => node.offsetParent);
  const [item, at] = [event.target.closest("li"), stops.indexOf(event.target)];
  const twist = item?.querySelector(":scope > .twist");
  const isOpen = twist?.ariaExpanded === "true";
  const moves = {
    ArrowDown: () => stops[at + 1]?.focus(),
    ArrowUp: () => stops[at - 1]?.focus(),
    Home: () => stops[0].focus(),
    End: () => stops.at(-1).focus(),
    ArrowRight: () => (isOpen ? stops[at + 1].focus() : twist?.click()),
    ArrowLeft: () => (isOpen ? twist.click() : item.parentElement.closest("li")?.querySelector("a").focus()),
  };
  if (!item || !moves[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  moves[event.key]();
}

export function setUpTree() {
  $("tree").append(firstFew(el("ul"), data.whole.children, MOST_BRANCHES, branchOf));
  $("tree").addEventListener("keydown", onTreeKey);
  $("tree").addEventListener("focusin", ({ target }) =>
    makeStop(target.closest("li")?.querySelector("a") ?? target),
  );
}

export function followInTree() {
  const cluster = inView();
  $("tree").querySelector("[aria-current]")?.removeAttribute("aria-current");
  if (cluster !== data.whole) reveal(cluster);
  makeStop(branches.get(cluster)?.link ?? $("tree").querySelector("a"));
  const kept = { term: state.term, picked: state.picked ?? state.protein };
  const steps = cluster.path.map((step) => [" › ", linkTo({ ...kept, cluster: step }, step.name)]);
  fill($("path"), linkTo({}, "Whole network"), steps);
}
