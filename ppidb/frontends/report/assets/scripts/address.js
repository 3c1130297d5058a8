// What the reader has chosen. All of it is in the address, so it survives reload, Back and mailing.

import { el } from "./elements.js";
import { carriersOf, data } from "./model.js";
import { proteinNamed, whyAbsent } from "./names.js";

const VISIT = performance.timeOrigin; // differs after a reload

// A `picked` protein is marked within the open cluster. `marks` is the text of the highlight box.
export const state = {
  cluster: null,
  protein: null,
  term: null,
  picked: null,
  carriers: null,
  marked: new Set(),
};

export function addressOf({ cluster, protein, term, picked }) {
  const number = cluster?.isRegion ? { region: -cluster.cluster } : { cluster: cluster?.cluster };
  const parts = { ...number, protein: protein?.name, term: term?.id, pick: picked?.name };
  const given = Object.entries(parts).filter(([, value]) => value != null);
  return `#${new URLSearchParams(given.length ? given : { view: "all" })}`;
}

export const linkTo = (view, ...content) => el("a", { href: addressOf(view) }, content);

const KEYS = ["cluster", "region", "protein", "pick", "term", "view", "marks", "colour"];

// Returns the settings, and a `fault` for each part that names nothing.
export function readAddress() {
  const given = new URLSearchParams(location.hash.slice(1));
  const faults = [...given.keys()]
    .filter((key) => !KEYS.includes(key) && !document.getElementById(key))
    .map((key) => `This page has no part called “${key}”.`);
  const found = (key, find, fault = (text) => `This run has no ${key} “${text}”.`) => {
    const [text, own] = given.has(key) ? [given.get(key), find(given.get(key).trim())] : [];
    if (text != null && !own) faults.push(fault(text));
    return own;
  };
  const named = (text) => data.proteins.find((protein) => protein.name === text) ?? proteinNamed(text);
  const numbered = (sign) => (text) => (text > 0 ? data.clusterByNumber.get(sign * text) : undefined);
  const term = found("term", (id) => data.termById.get(id) ?? data.termById.get(id.toUpperCase()));
  Object.assign(state, {
    cluster: found("cluster", numbered(1)) ?? found("region", numbered(-1)),
    protein: found("protein", named, whyAbsent),
    picked: found("pick", named, whyAbsent),
    carriers: term && (term === state.term ? state.carriers : carriersOf(term)),
    term,
  });
  // An address that the page wrote earlier has the settings of that time, which Back should not restore.
  const settings =
    history.state === VISIT ? {} : { marks: given.get("marks"), colouring: given.get("colour") };
  return { ...settings, faults };
}

// Settings go from view to view, and add nothing to the history.
export function noteSettings(settings) {
  const rest = new URLSearchParams(Object.entries(settings).filter(([, value]) => value != null)).toString();
  if (rest || location.hash.includes("="))
    history.replaceState(VISIT, "", addressOf(state) + (rest && `&${rest}`));
}

// The cluster that the map shows.
export const inView = () =>
  state.cluster ?? state.protein?.clusters[0] ?? state.protein?.region ?? data.whole;

export const isMarked = (protein) =>
  state.marked.has(protein) || protein === state.protein || protein === state.picked;
