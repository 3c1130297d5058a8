// The search box, which finds proteins, clusters and terms.

import { linkTo } from "./address.js";
import { $, dot, el, fill, firstFew, heading, hint, shown, small } from "./elements.js";
import { clustersLike, termsLike } from "./finding.js";
import { chance, count, several } from "./format.js";
import { data } from "./model.js";
import { isGene, proteinNamed, proteinsLike, whyAbsent } from "./names.js";

const MOST_FOUND = 6; // of each kind, until the reader asks for all

function results(title, items, content) {
  const list = firstFew(el("ul"), items, MOST_FOUND, (item) => el("li", {}, content(item)));
  return items.length > 0 && el("div", {}, heading(title, count(items.length)), list);
}

function foundProteins(text) {
  return results("Proteins", proteinsLike(text), (protein) => {
    const isByOtherName =
      protein === proteinNamed(text) && protein.symbol.toLowerCase() !== text.toLowerCase();
    const notes = shown([
      isByOtherName && `also called ${text}`,
      protein.clusters[0]?.name ?? "in no cluster",
    ]);
    return linkTo({ protein }, el("b", {}, protein.symbol), " ", small(notes.join(" · ")));
  });
}

function foundClusters(hits) {
  return results("Clusters", hits, (hit) => {
    const { cluster, term, test, reason } = hit;
    const notes = shown([
      `cluster ${cluster.cluster}`,
      reason,
      term && test.chance != null && `${data.significance} ${chance(test.chance)}`,
    ]);
    return linkTo(hit, dot(cluster.colour), cluster.name, " ", small(notes.join(" · ")));
  });
}

function foundTerms(text) {
  const best = (term) => Math.min(1, ...term.tests.map((test) => test.log10_p));
  const isExact = (term) => [term.id, term.name].some((name) => name.toLowerCase() === text.toLowerCase());
  const terms = termsLike(text)
    .map((term) => [isExact(term) ? -1e9 : best(term), term])
    .sort(([a], [b]) => a - b);
  return results("Terms", terms, ([, term]) =>
    linkTo({ term }, term.name, " ", small(`${term.id} · ${several(term.tests.length, "cluster")}`)),
  );
}

// Enter opens the first result, so a name that is exactly a protein's or a cluster's leads.
function search() {
  const text = $("search").value.trim();
  $("found").hidden = !text;
  if (!text) return;
  const hits = clustersLike(text).rows;
  const [proteins, clusters] = [foundProteins(text), foundClusters(hits)];
  const isSymbol = proteinNamed(text)?.symbol.toLowerCase() === text.toLowerCase();
  const isProtein = isSymbol || (!hits[0]?.isExact && (proteinNamed(text) || /^\S{1,5}$/.test(text)));
  const absent = isGene(text) && !proteinNamed(text) && linkTo({ protein: { name: text } }, whyAbsent(text));
  const groups = shown([
    !hits[0]?.isExact && absent,
    isProtein ? [proteins, clusters] : [clusters, proteins],
    foundTerms(text),
  ]);
  fill($("found"), groups.length ? groups : hint("Nothing has that name."));
}

function onSearchKey(event) {
  const stops = [$("search"), ...($("found").hidden ? [] : $("found").querySelectorAll("a, button"))];
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step) stops[stops.indexOf(event.target) + step]?.focus();
  else if (event.key === "Enter" && event.target === stops[0]) stops[1]?.click();
  else if (event.key === "Escape" && !$("found").hidden) {
    event.stopPropagation();
    stops[0].focus();
    $("found").hidden = true;
  } else return;
  event.preventDefault();
}

export function setUpSearch() {
  const finder = $("search").parentElement;
  $("search").oninput = $("search").onclick = search;
  finder.addEventListener("keydown", onSearchKey);
  for (const type of ["click", "focusin"]) {
    addEventListener(type, ({ target }) => {
      const isChosen = type === "click" && target.closest("#found a");
      if (isChosen || (target.isConnected && !finder.contains(target))) $("found").hidden = true;
    });
  }
}
