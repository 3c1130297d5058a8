// The report's data, as objects that refer to each other.

import { $, shown, unpacked } from "./elements.js";
import { chance, several } from "./format.js";

export const data = {};

const ASPECTS = {
  biological_process: "process",
  molecular_function: "function",
  cellular_component: "component",
  gene_set: "gene set",
};

function fromGaps(gaps, things) {
  let position = 0;
  return gaps.map((gap) => {
    position += gap;
    return things[position];
  });
}

function linkProteins() {
  const { answers, answer, accessions, silences, silence, percentiles } = data.about;
  data.proteins = data.names.map((name, i) => ({
    name,
    symbol: data.symbols[i],
    accession: accessions[i],
    answer: answers[answer[i]],
    silence: silences[silence[i]]?.replaceAll("`", ""),
    value: data.measure?.values[i],
    partners: [],
    percentiles: [], // of the edges to those
    clusters: [],
    predictions: [],
    candidates: [],
  }));
  let edge = 0;
  data.proteins.forEach((protein, i) => {
    for (const partner of fromGaps(data.edges[i], data.proteins)) {
      protein.partners.push(partner);
      partner.partners.push(protein);
      protein.percentiles.push(percentiles[edge]);
      partner.percentiles.push(percentiles[edge++]);
    }
  });
  for (const { a, b, ...row } of fromColumns(data.about.candidates)) {
    data.proteins[a].candidates.push({ ...row, partner: data.proteins[b] });
    data.proteins[b].candidates.push({ ...row, partner: data.proteins[a] });
  }
}

function linkTerms() {
  const given = data.terms;
  data.terms = given.term.map((id, i) => ({
    id,
    name: given.term_name[i],
    aspect: ASPECTS[given.aspect[i]] ?? given.aspect[i],
    source: given.source[i],
    size: given.n_proteins[i],
    text: `${id} ${given.term_name[i]}`.toLowerCase(),
    tests: [],
  }));
  data.terms.forEach((term, i) => {
    term.ancestors = fromGaps(given.ancestors[i], data.terms);
  });
  data.proteins.forEach((protein, i) => {
    protein.terms = fromGaps(given.direct[i], data.terms);
  });
  data.termById = new Map(data.terms.map((term) => [term.id, term]));
}

function linkLayout({ layout }) {
  layout.parts = layout.parts.map((number) => data.clusterByNumber.get(number));
  layout.proteins = layout.proteins.map((i) => data.proteins[i]);
}

// A cluster that is named after a known complex shows the figures of that match.
function complexTest(cluster) {
  const { label: name, hits, log10_p, q } = cluster;
  const own = { chance: data.significance === "q" ? q : null, term_size: cluster.complex?.complex_size };
  return { cluster, hits, log10_p, ...own, term: { name, aspect: "complex" } };
}

// What a cluster's status refers to: a known complex, or a GO term.
export function knownAs({ complex }) {
  if (!complex || complex.status === "new") return null;
  return complex.status === "annotated" ? complex.term_name : complex.complex_name;
}

// A region is drawn as a cluster is, under the negative of its number.
function linkRegions() {
  for (const region of data.regions) {
    Object.assign(region, { isRegion: true, children: [], members: [], path: [region] });
    data.clusterByNumber.set(region.cluster, region);
    data.whole.children.push(region);
  }
  data.proteins.forEach((protein, i) => {
    protein.region = data.clusterByNumber.get(-data.regionOf[i]);
    protein.region?.members.push(protein);
  });
}

// `data.whole` stands for the run, above the regions or the clusters at the top.
function linkClusters() {
  data.whole = { name: data.run, layout: data.layout, children: [], path: [] };
  data.clusterByNumber = new Map(data.clusters.map((cluster) => [cluster.cluster, cluster]));
  linkRegions();
  for (const cluster of data.clusters) {
    const parent = data.clusterByNumber.get(cluster.parent);
    const above = parent ?? data.clusterByNumber.get(-cluster.region) ?? data.whole;
    above.children.push(cluster);
    Object.assign(cluster, { parent, children: [], tests: [], path: [...above.path, cluster] });
    cluster.members = cluster.members.map((i) => data.proteins[i]);
    cluster.linkers = new Set(cluster.module?.linkers.map((i) => data.proteins[i]));
    for (const protein of cluster.members) protein.clusters.push(cluster);
    if (cluster.label_from === "complex") cluster.labelTest = complexTest(cluster);
    linkLayout(cluster);
  }
  [data.whole, ...data.regions].forEach(linkLayout);
  data.ranked = data.ranked.map((number) => data.clusterByNumber.get(number));
  for (const protein of data.proteins)
    protein.clusters.sort((a, b) => a.size - b.size || b.stability - a.stability);
}

function fromColumns(table) {
  const columns = Object.entries(table);
  return columns[0][1].map((_, i) => {
    const row = {};
    for (const [name, values] of columns) row[name] = values[i];
    return row;
  });
}

function linkTests() {
  for (const test of fromColumns(data.tests)) {
    Object.assign(test, { cluster: data.clusterByNumber.get(test.cluster), term: data.terms[test.term] });
    test.cluster.tests.push(test);
    test.term.tests.push(test);
    if (test.term.id === test.cluster.term) test.cluster.labelTest = test;
  }
}

function linkPredictions() {
  data.predictions = fromColumns(data.predictions);
  for (const row of data.predictions) {
    Object.assign(row, { protein: data.proteins[row.protein], term: data.terms[row.term] });
    row.protein.predictions.push(row);
  }
}

export async function unpack() {
  Object.assign(data, await unpacked($("data")));
  linkProteins();
  linkTerms();
  linkClusters();
  linkTests();
  linkPredictions();
}

export function carriersOf(term) {
  const within = new Set(data.terms.filter((other) => other === term || other.ancestors.includes(term)));
  return new Set(data.proteins.filter((protein) => protein.terms.some((own) => within.has(own))));
}

// A cluster's members, the best connected first, and the interactions among them.
export function insideOf(cluster) {
  if (!cluster.inside) {
    const held = new Set(cluster.members);
    const partners = new Map(
      cluster.members.map((own) => [own, own.partners.filter((other) => held.has(other))]),
    );
    const members = [...cluster.members].sort((a, b) => partners.get(b).length - partners.get(a).length);
    const edges = members.flatMap((a) => partners.get(a).flatMap((b) => (a.name < b.name ? [[a, b]] : [])));
    cluster.inside = { members, edges };
  }
  return cluster.inside;
}

export const strongerFirst = (a, b) => a.log10_p - b.log10_p;
export const leadingTests = (cluster) =>
  cluster.tests.filter((test) => test.rank).sort((a, b) => a.rank - b.rank);
export const symbolsOf = (proteins) => proteins.map((protein) => protein.symbol);

// Which way a cluster's values go, if that is significant.
export const sideOf = ({ score }) => score?.side;

// A cluster's or a region's number, size and FDR.
export const factsOf = ({ cluster, isRegion, size, fdr }) =>
  shown([
    `${isRegion ? "Region" : "Cluster"} ${Math.abs(cluster)}`,
    several(size, "protein"),
    fdr != null && `FDR ${chance(fdr)}`,
  ]);
