// The table of clusters.

import { linkTo } from "./address.js";
import { STATUS_COLOURS } from "./colours.js";
import { $, badge, below, dot, el, fill, small } from "./elements.js";
import { clustersLike, plainHit } from "./finding.js";
import { chance, count, fixed, rounded } from "./format.js";
import { nameList } from "./genes.js";
import { data, insideOf, knownAs, sideOf, symbolsOf } from "./model.js";
import { atLeast, atMost, oneOf, Table } from "./table.js";

const anyCluster = (test) => data.clusters.some(test);

const figures = (title, value, format, more) => ({
  title,
  numeric: true,
  value,
  show: (hit) => format(value(hit)),
  ...more,
});

function clusterCell({ cluster, test, reason }) {
  const term = test && test.term.name !== cluster.label && `term: ${test.term.name}`;
  const notes = [...new Set([reason, term])].filter(Boolean).map((note) => below(note));
  return [dot(cluster.colour), cluster.label ? el("b", {}, cluster.name) : cluster.name, notes];
}

function complexColumns() {
  const show = ({ cluster }) => cluster.complex && [badge(cluster.complex.status), knownAs(cluster)];
  const help =
    "known is half or more of a complex and nothing else; extended, that with further members; contains, most of one " +
    "among many others; part, mostly within one; annotated, none of these, but GO has it as a complex.";
  return [
    { title: "Status", value: ({ cluster }) => cluster.complex?.status, show, help },
    { title: "Nearest complex", value: ({ cluster }) => cluster.complex?.complex_name, fileOnly: true },
  ];
}

function retentionColumn() {
  const conditions = new Set(data.clusters.flatMap((cluster) => cluster.holds.map((hold) => hold.condition)));
  const condition = ["edges-deleted", "seed", ...conditions].find((name) => conditions.has(name));
  const value = ({ cluster }) => cluster.holds.find((hold) => hold.condition === condition)?.stability;
  return (
    condition &&
    figures("Retention", value, fixed, { help: `how well it holds under ${condition}, from 0 to 1.` })
  );
}

function clusterColumns() {
  const number = ({ cluster }) => cluster.cluster;
  return [
    { title: "Cluster", numeric: true, rising: true, value: number, show: (hit) => linkTo(hit, number(hit)) },
    { title: "Name", value: ({ cluster }) => cluster.name, show: clusterCell },
    figures("Size", ({ cluster }) => cluster.size, count),
    anyCluster((cluster) => cluster.fdr != null) &&
      figures("FDR", ({ cluster }) => cluster.fdr, chance, {
        rising: true,
        help: "the share of false clusters to expect among those at least as good, from rewired networks.",
      }),
    anyCluster((cluster) => cluster.region) &&
      figures("Region", ({ cluster }) => cluster.region, count, { rising: true }),
    anyCluster((cluster) => cluster.parent) &&
      figures(
        "Part of",
        ({ cluster }) => cluster.parent?.cluster,
        (n) => n,
        { rising: true },
      ),
    data.annotated && [
      { title: "Term id", value: ({ test }) => test?.term.id, fileOnly: true },
      { title: "Term", value: ({ test }) => test?.term.name, fileOnly: true },
      figures("Carriers", ({ test }) => test?.hits, count, {
        help: "members with the row's term, or in its complex.",
      }),
      !data.circular && figures(data.significance, ({ test }) => test?.chance, chance, { rising: true }),
    ],
    anyCluster((cluster) => cluster.complex) && complexColumns(),
    anyCluster((cluster) => cluster.stability != null) &&
      figures("Stability", ({ cluster }) => cluster.stability, fixed),
    retentionColumn(),
    anyCluster((cluster) => cluster.score) && [
      figures(`Median ${data.measure.name}`, ({ cluster }) => cluster.score?.median, rounded),
      figures("Rank test q", ({ cluster }) => cluster.score?.q, chance, { rising: true }),
      { title: "Direction", value: ({ cluster }) => sideOf(cluster), fileOnly: true },
    ],
    {
      title: "Members",
      value: ({ cluster }) => symbolsOf(cluster.members).sort(),
      show: ({ cluster }, wanted) => small(nameList(symbolsOf(insideOf(cluster).members), 4, wanted)),
    },
    { title: "Found by", value: ({ own, reason }) => (own ? symbolsOf(own) : reason), fileOnly: true },
  ];
}

export function showClusters() {
  const aspects = data.terms.filter((term) => term.tests.length).map((term) => term.aspect);
  const byAspect = oneOf("Aspect", aspects.sort(), ({ test }) => test?.term.aspect);
  const size = ({ cluster }) => cluster.size;
  const region = ({ cluster }) => cluster.region && String(cluster.region);
  const regions = data.clusters.flatMap((cluster) => cluster.region ?? []).sort((a, b) => a - b);
  const byChance = atMost(`${data.significance} ≤`, ({ test }) => test?.chance, chance);
  const filters = [
    oneOf("Region", regions.map(String), region),
    anyCluster((cluster) => cluster.complex) &&
      oneOf("Status", Object.keys(STATUS_COLOURS), ({ cluster }) => cluster.complex?.status),
    data.annotated && !data.circular && byChance,
    byAspect,
    atLeast("Size ≥", size),
    atMost("Size ≤", size),
    anyCluster((cluster) => cluster.stability != null) &&
      atLeast("Stability ≥", ({ cluster }) => cluster.stability, fixed),
    anyCluster((cluster) => cluster.fdr != null) && atMost("FDR ≤", ({ cluster }) => cluster.fdr, chance),
    anyCluster((cluster) => cluster.score) &&
      atMost("Rank test q ≤", ({ cluster }) => cluster.score?.q, chance),
  ];
  // A row shows the first of its cluster's terms that the filters allow.
  const fits = (test) =>
    [byAspect, byChance].every((own) => !own?.control?.value || own.passes({ test }, own.control.value));
  const find = (text, isLoose) =>
    text
      ? clustersLike(text, { fits, withMembers: true, isLoose })
      : { rows: data.clusters.map((cluster) => plainHit(cluster, fits)) };
  const options = { find, filters, placeholder: "Filter by a term or complex, or paste proteins" };
  fill(
    $("cluster-table"),
    new Table(`${data.run}-clusters`, clusterColumns(), data.clusters, options).element,
  );
}
