// The panel that describes the open cluster, protein or term.

import { isMarked, linkTo, state } from "./address.js";
import { valueColour } from "./colours.js";
import {
  $,
  badge,
  below,
  button,
  dot,
  el,
  fill,
  firstFew,
  goTo,
  heading,
  hint,
  shown,
  small,
} from "./elements.js";
import { chance, collator, count, fixed, percent, rounded, several } from "./format.js";
import { copyNames } from "./genes.js";
import { data, factsOf, insideOf, leadingTests, sideOf, strongerFirst, symbolsOf } from "./model.js";
import { candidatesOf, partnersOf } from "./partners.js";
import { predictionsOf } from "./predictions.js";
import { Table } from "./table.js";

const MOST_CHIPS = 100;
let refreshers = []; // what to redo in the open panel when the marks or the term change

// A list of proteins, in which marks and carriers come first.
function chips(title, proteins) {
  const box = el("div");
  const isCarrier = (protein) => state.carriers?.has(protein) ?? false;
  const chip = (protein) => {
    const isLinker = state.cluster?.linkers?.has(protein);
    const cluster = protein.clusters.includes(state.cluster) ? state.cluster : null;
    const link = linkTo(
      { cluster, protein },
      protein.value != null && dot(valueColour(protein.value)),
      protein.symbol,
      isLinker && " ◇",
    );
    link.classList.add(...shown([isMarked(protein) && "marked", isCarrier(protein) && "carrier"]));
    return link;
  };
  const copier = (text, own) => copyNames(text, symbolsOf(own));
  refreshers.push(() => {
    const ordered = proteins.toSorted((a, b) => isMarked(b) - isMarked(a) || isCarrier(b) - isCarrier(a));
    const carriers = proteins.filter(isCarrier);
    const isMixed = state.term && (state.cluster || state.protein);
    fill(
      box,
      heading(title, count(proteins.length), " · ", copier("copy", proteins)),
      isMixed &&
        el(
          "p",
          {},
          `${count(carriers.length)}, in bold, carry `,
          linkTo({ term: state.term }, state.term.name),
          " · ",
          copier("copy those", carriers),
        ),
      firstFew(el("div", { className: "chips" }), ordered, MOST_CHIPS, chip),
    );
  });
  return box;
}

function testColumns() {
  return [
    {
      title: "Carriers",
      numeric: true,
      value: (test) => test.hits,
      show: (test) => [`${test.hits} of ${test.cluster_size}`, below(`${count(test.term_size)} in all`)],
    },
    !data.circular && {
      title: data.significance,
      numeric: true,
      rising: true,
      value: (test) => test.chance,
      show: (test) => chance(test.chance),
    },
    { title: "Cluster size", value: (test) => test.cluster_size, fileOnly: true },
    { title: "Term size", value: (test) => test.term_size, fileOnly: true },
  ];
}

function termColumns(termOf, viewOf) {
  const show = (row) => [
    linkTo(viewOf(row), termOf(row).name),
    below(`${termOf(row).id} · ${termOf(row).aspect}`),
  ];
  return [
    { title: "Term id", value: (row) => termOf(row).id, fileOnly: true },
    { title: "Term", value: (row) => termOf(row).name, show },
    { title: "Source", value: (row) => termOf(row).source, fileOnly: true },
  ];
}

function termsOf(cluster) {
  if (!data.annotated) return null;
  if (!cluster.tests.length)
    return [
      heading("Terms"),
      hint(data.circular ? "No two members share a term." : "No term is significant."),
    ];
  const columns = [
    termColumns(
      (test) => test.term,
      ({ term }) => ({ cluster, term }),
    ),
    testColumns(),
  ];
  const table = (tests) =>
    new Table(`${data.run}-cluster-${cluster.cluster}-terms`, columns, tests, { pageSize: 10 }).element;
  const leading = leadingTests(cluster);
  return [
    heading("Leading terms", "choose one to see who carries it"),
    data.circular && hint("These are not tests: the graph and the terms have one source."),
    table(leading),
    cluster.tests.length > leading.length &&
      el(
        "details",
        {},
        el("summary", {}, `All ${count(cluster.tests.length)} significant terms`),
        table(cluster.tests),
      ),
  ];
}

function complexOf({ complex, size }) {
  if (!complex) return null;
  if (complex.status === "annotated")
    return el(
      "p",
      {},
      badge("annotated"),
      "Not in the catalogue, but GO has it: ",
      el("b", {}, complex.term_name),
    );
  if (!complex.complex_name) return el("p", {}, badge("new"), "No known complex shares two members with it.");
  const { status, complex_name: name, shared, complex_size: held, full_size: listed } = complex;
  const counts = `: ${shared} of these ${size} proteins are among its ${held} in the network, of ${listed} in the catalogue.`;
  return el("p", {}, badge(status), status === "new" && "The nearest complex is ", el("b", {}, name), counts);
}

function scoreOf(cluster) {
  const { score } = cluster;
  if (!score) return null;
  const side = sideOf(cluster)
    ? `${sideOf(cluster)} against the other proteins`
    : `no clear difference from the other proteins at q < ${data.fdr}`;
  const test = score.q == null ? "" : `; ${side} (q ${chance(score.q)})`;
  return el(
    "p",
    {},
    el("b", {}, data.measure.name),
    `: median ${rounded(score.median) || "not finite"} over ${score.n_measured} members${test}.`,
  );
}

function moduleOf({ module, linkers }) {
  const facts = shown([
    module?.p_fwer != null &&
      `It responds${module.direction ? ` (${module.direction})` : ""}, with a family-wise p of ${chance(module.p_fwer)} against shuffled values.`,
    linkers.size > 0 && `◇ marks its ${several(linkers.size, "linker")}, which only join the others.`,
  ]);
  return facts.length > 0 && el("p", {}, facts.join(" "));
}

function fdrOf({ fdr }) {
  const meaning =
    "of the clusters that are at least this dense for their size would arise in a rewired network.";
  return fdr != null && el("p", {}, el("b", {}, "FDR"), `: ${percent(fdr)} ${meaning}`);
}

function stabilityOf({ stability, holds }) {
  const parts = shown([
    stability != null && `${fixed(stability)} by the algorithm`,
    holds.map(
      (hold) => `${fixed(hold.stability)} under ${hold.condition} (intact in ${percent(hold.share_intact)})`,
    ),
  ]);
  return parts.length > 0 && el("p", {}, el("b", {}, "Stability"), `: ${parts.join("; ")}.`);
}

function clusterLines(title, clusters, picked) {
  const line = (cluster) =>
    el(
      "li",
      {},
      linkTo(
        { cluster, picked },
        dot(cluster.colour),
        `${cluster.isRegion ? `Region ${-cluster.cluster}` : cluster.cluster} · ${cluster.name}`,
      ),
      " ",
      small(several(cluster.size, "protein")),
    );
  return clusters.length > 0 && [heading(title), firstFew(el("ul"), clusters, 8, line)];
}

function aboutCluster(cluster) {
  const { members, edges } = insideOf(cluster);
  const facts = shown([
    factsOf(cluster),
    cluster.source_name != null && `“${cluster.source_name}” in its source`,
    several(edges.length, "interaction"),
    cluster.region && `region ${cluster.region}`,
  ]);
  return [
    el("h2", {}, dot(cluster.colour), cluster.name),
    hint(facts.join(" · ")),
    [moduleOf, complexOf, scoreOf, fdrOf, stabilityOf, termsOf].map((part) => part(cluster)),
    chips("Members", members),
    clusterLines("Part of", shown([cluster.parent])),
    clusterLines("Parts", cluster.children),
    predictionsOf(members),
  ];
}

function aboutProtein(protein) {
  const known = protein.terms.toSorted((a, b) => a.size - b.size);
  const columns = [
    termColumns(
      (term) => term,
      (term) => ({ term }),
    ),
    { title: "Proteins", numeric: true, value: (term) => term.size },
  ];
  const { symbol, region } = protein;
  const names = [...new Set([protein.accession, protein.name])].filter((name) => name && name !== symbol);
  return [
    el("h2", {}, symbol),
    hint([...names, several(protein.partners.length, "partner")].join(" · ")),
    el(
      "p",
      { id: "answer" },
      protein.answer.replace("{}", () => symbol),
    ),
    data.measure &&
      el("p", {}, el("b", {}, data.measure.name), `: ${rounded(protein.value) || "no finite value"}`),
    clusterLines("Clusters", shown([protein.clusters, region]), protein),
    partnersOf(protein),
    data.annotated && heading("Known terms", "the rarest first"),
    data.annotated &&
      (known.length ? new Table(`${symbol}-terms`, columns, known, { pageSize: 6 }).element : hint("None.")),
    predictionsOf([protein]) ||
      (protein.silence && [heading("Predicted functions"), hint(`None. ${protein.silence}`)]),
    candidatesOf(protein),
  ];
}

function aboutRegion(region) {
  return [
    el("h2", {}, dot(region.colour), region.name),
    hint(factsOf(region).join(" · ")),
    el("p", {}, "A part of the network to find your way by. It is no finding, and has no FDR."),
    clusterLines("Clusters", region.children),
    chips(
      "Members",
      region.members.toSorted((a, b) => b.partners.length - a.partners.length),
    ),
  ];
}

// A button for each heading of the panel, so that the keyboard need not pass every row to reach it.
function addJumps(panel) {
  const title = (node) => node.firstChild.textContent;
  const find = (text) => [...panel.querySelectorAll("h3")].find((node) => title(node) === text);
  const titles = [...panel.querySelectorAll("h3")].map(title);
  const jump = (text) => {
    const node = find(text);
    let first = node.nextElementSibling;
    while (first && !first.matches("h3") && !first.querySelector("a")) first = first.nextElementSibling;
    goTo(first?.querySelector("a") ?? node, "center");
  };
  const buttons = titles.map((text) => button(text, () => jump(text), "link"));
  if (titles.length > 1) panel.querySelector(".hint").after(el("p", { className: "jumps" }, buttons));
}

function aboutTerm(term) {
  const show = ({ cluster }) => [
    linkTo({ cluster, term }, dot(cluster.colour), cluster.name),
    below(`cluster ${cluster.cluster}`),
  ];
  const columns = [
    { title: "Number", value: (test) => test.cluster.cluster, fileOnly: true },
    { title: "Cluster", value: (test) => test.cluster.name, show },
    testColumns(),
  ];
  const table = () =>
    new Table(`${term.id}-clusters`, columns, term.tests.toSorted(strongerFirst), { pageSize: 8 }).element;
  return [
    el("h2", {}, term.name),
    hint(`${term.id} · ${term.aspect} · from ${term.source}`),
    heading(data.circular ? "Clusters that it describes" : "Clusters where it is significant"),
    term.tests.length ? table() : hint("None."),
    chips(
      "Carriers",
      [...state.carriers].sort((a, b) => collator.compare(a.symbol, b.symbol)),
    ),
  ];
}

let described = null;

// Returns whether the panel is now about something else.
export function showDetails() {
  const subject = state.protein ?? state.cluster ?? state.term ?? null;
  const isNew = subject !== described;
  if (isNew) {
    [described, refreshers] = [subject, []];
    const about = state.protein
      ? aboutProtein
      : !state.cluster
        ? aboutTerm
        : state.cluster.isRegion
          ? aboutRegion
          : aboutCluster;
    const close = Object.assign(linkTo({}, "✕"), { id: "close", ariaLabel: "Close" });
    fill($("details"), subject && [close, about(subject)]).scrollTop = 0;
  }
  [$("details").hidden, $("leaders").hidden] = [!subject, Boolean(subject)];
  for (const refresh of refreshers) refresh();
  if (isNew && subject) addJumps($("details"));
  const chosen = state.term && linkTo({ cluster: state.cluster, term: state.term }).href;
  for (const row of $("details").querySelectorAll("tbody tr"))
    row.classList.toggle("chosen", row.querySelector("a")?.href === chosen);
  return isNew;
}
