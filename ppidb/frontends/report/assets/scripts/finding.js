// Find clusters by their number, name, complex, terms or members, each with the reason.

import { some } from "./format.js";
import { data, knownAs, strongerFirst, symbolsOf } from "./model.js";
import { isGene, proteinsIn, proteinsLike, whyAbsent } from "./names.js";
import { onlyTheName } from "./table.js";

// A hit is a `cluster`, the `test` to show for it, and perhaps the `reason`. The test is its first that `fits`.
export function plainHit(cluster, fits = () => true) {
  return { cluster, test: [cluster.labelTest, ...cluster.tests].find((test) => test && fits(test)) };
}

export function termsLike(text) {
  const phrase = text.toLowerCase();
  const holding = data.terms.filter((term) => term.text.includes(phrase));
  const words = phrase.split(/\s+/);
  return holding.length
    ? holding
    : data.terms.filter((term) => words.every((word) => term.text.includes(word)));
}

// Each cluster's strongest test among these terms.
function byTerms(terms, fits) {
  const best = new Map();
  for (const test of terms.flatMap((term) => term.tests).filter(fits)) {
    if (!best.has(test.cluster) || test.log10_p < best.get(test.cluster).log10_p)
      best.set(test.cluster, test);
  }
  const hit = (test) => ({ cluster: test.cluster, test, term: test.term, reason: `term: ${test.term.name}` });
  return [...best.values()].sort(strongerFirst).map(hit);
}

// Each of a cluster's names, with how well the cluster fits what it names.
function namesOf(cluster) {
  const { label, name, source_name, complex, labelTest, size } = cluster;
  const overlap = (shared, other) => shared ** 2 / (size * other) || 0;
  return [
    ["label", label && name, 1],
    ["label", label, overlap(labelTest?.hits, labelTest?.term_size)],
    ["complex", knownAs(cluster), overlap(complex?.shared, complex?.complex_size)],
    ["nearest complex", complex?.complex_name, overlap(complex?.shared, complex?.complex_size)],
    ["name in its source", source_name, 1],
  ].filter(([, own], i) => own && (i > 0 || name !== label));
}

// Exact names come first, and of those the cluster that fits best.
function byNames(text, fits) {
  const [number, phrase] = [Number(text.match(/^(?:cluster\s*)?#?(\d+)$/i)?.[1]), text.toLowerCase()];
  const hits = data.clusters.flatMap((cluster) => {
    const hit = (reason, fit) => ({ ...plainHit(cluster, fits), reason, fit, isExact: fit >= 0 });
    if (cluster.cluster === number) return hit("its number", 2);
    const names = namesOf(cluster).filter(([, name]) => name.toLowerCase().includes(phrase));
    const exact = names.filter(([, name]) => name.toLowerCase() === phrase).sort((a, b) => b[2] - a[2]);
    const [kind, name, fit] = exact[0] ?? names.find(([kind]) => kind !== "nearest complex") ?? [];
    return kind ? hit(`${kind}: ${name}`, exact.length ? fit : -1) : [];
  });
  return hits.sort((a, b) => b.fit - a.fit);
}

// Those with most of the proteins first, and of equals the smallest.
function byMembers(proteins, fits) {
  const held = new Map();
  for (const protein of proteins) {
    for (const cluster of protein.clusters) held.set(cluster, [...(held.get(cluster) ?? []), protein]);
  }
  return [...held]
    .sort(([a, inA], [b, inB]) => inB.length - inA.length || a.size - b.size)
    .map(([cluster, own]) => ({
      ...plainHit(cluster, fits),
      reason: `holds ${some(symbolsOf(own), 8)}`,
      own,
    }));
}

// `withMembers` is for the table, where a gene's name finds its clusters and, unless `isLoose`, nothing else.
export function clustersLike(text, { fits = () => true, withMembers, isLoose } = {}) {
  const [pasted, named, terms] = [proteinsIn(text), byNames(text, fits), termsLike(text)];
  const [exact, phrase] = [named.filter((hit) => hit.isExact), text.toLowerCase()];
  const wanted = new Set(symbolsOf([...pasted.proteins]).map((symbol) => symbol.toLowerCase()));
  const isPhrase = named.length > 0 || terms.some((term) => term.text.includes(phrase));
  if (pasted.proteins.size > 1 && !isPhrase)
    return { rows: byMembers(pasted.proteins, fits), note: pasted.misses, wanted };
  const isOnlyGene = withMembers && !isLoose && isGene(text);
  const others = [
    byTerms(
      terms.filter((term) => term.name.toLowerCase() === phrase),
      fits,
    ),
    isOnlyGene ? [] : [/^cluster\s*\d+$/i.test(text) ? [] : byTerms(terms, fits), named],
  ];
  const holding = withMembers && pasted.nNames === 1 ? byMembers(pasted.proteins, fits) : [];
  const hits = [exact, holding, others].flat(3);
  if (withMembers && (isLoose || !(hits.length || isOnlyGene)))
    hits.push(...byMembers(proteinsLike(text), fits));
  const seen = new Set();
  const rows = hits.filter(({ cluster }) => !seen.has(cluster) && seen.add(cluster));
  if (!isOnlyGene) return { rows, wanted, note: !rows.length && pasted.nNames > 1 ? pasted.misses : "" };
  const why = pasted.proteins.size ? `${text} is in no cluster.` : whyAbsent(text);
  return { rows, wanted, note: `${holding.length ? "" : why} ${onlyTheName(text)}`.trim() };
}
