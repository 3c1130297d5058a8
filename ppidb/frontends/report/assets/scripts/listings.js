// The tables of all proteins and of all significant terms, made from what the panels show.

import { $ } from "./elements.js";
import { data, symbolsOf } from "./model.js";
import { plainTable } from "./sections.js";
import { whenOpened } from "./table.js";

const columnsOf = (rows, values) =>
  Object.entries(values).map(([title, value]) => ({ title, values: rows.map((row) => value(row) ?? null) }));

const proteinColumns = () =>
  columnsOf(data.proteins, {
    symbol: (protein) => protein.symbol,
    accession: (protein) => protein.accession,
    protein: (protein) => protein.name,
    partners: (protein) => protein.partners.length,
    cluster: ({ clusters }) => clusters[0]?.cluster,
    name: ({ clusters }) => clusters[0]?.name,
    "all clusters": ({ clusters }) => clusters.map((cluster) => cluster.cluster),
    region: ({ region }) => region && -region.cluster,
  });

// The members that carry each of a cluster's terms.
function carriersIn(cluster) {
  const carriers = new Map(cluster.tests.map((test) => [test.term, []]));
  for (const protein of cluster.members) {
    const terms = new Set(protein.terms.flatMap((term) => [term, ...term.ancestors]));
    for (const term of terms) carriers.get(term)?.push(protein);
  }
  return cluster.tests.map((test) => ({ ...test, carriers: carriers.get(test.term) }));
}

const enrichmentColumns = () =>
  columnsOf(data.clusters.flatMap(carriersIn), {
    cluster: ({ cluster }) => cluster.cluster,
    term: ({ term }) => term.id,
    "term name": ({ term }) => term.name,
    aspect: ({ term }) => term.aspect,
    "leading rank": (test) => test.rank,
    hits: (test) => test.hits,
    "cluster size": (test) => test.cluster_size,
    "term size": (test) => test.term_size,
    [data.significance]: (test) => test.chance,
    carriers: ({ carriers }) => symbolsOf(carriers),
  });

export function setUpListings() {
  for (const [name, columns] of Object.entries({ proteins: proteinColumns, enrichment: enrichmentColumns }))
    if ($(`all-${name}`)) whenOpened($(`all-${name}`), () => plainTable(`${data.run}-${name}`, columns()));
}
