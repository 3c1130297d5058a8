// Match names to proteins. ppidb's own matching has decided each name in `data.lookup`.

import { shown } from "./elements.js";
import { data } from "./model.js";
import { namesIn } from "./pasting.js";

const AMBIGUOUS = -2;
const exactly = new Map();
const inAnyCase = new Map();
const elsewhere = new Map(); // the symbols of annotated genes that the network lacks

export function indexNames() {
  data.lookup.names.forEach((name, i) => {
    exactly.set(name, data.lookup.proteins[i]);
    inAnyCase.set(name.toLowerCase(), data.lookup.proteins[i]);
  });
  for (const symbol of data.lookup.absent) elsewhere.set(symbol.toLowerCase(), symbol);
}

// By the patterns of the macro bare_name. Each keeps what its groups match.
const bare = (name) =>
  data.lookup.patterns.reduce(
    (own, pattern) => own.match(RegExp(pattern, "i"))?.slice(1).join("") ?? own,
    name,
  );

const asSpelt = (name) =>
  exactly.get(name) ?? exactly.get(name.toLowerCase()) ?? inAnyCase.get(name.toLowerCase());
const positionOf = (name) => asSpelt(name) ?? asSpelt(bare(name));

export const proteinNamed = (name) => data.proteins[positionOf(name)];

export const isGene = (name) => positionOf(name) >= 0 || elsewhere.has(name.toLowerCase());

export function whyAbsent(name) {
  const symbol = elsewhere.get(name.toLowerCase());
  if (symbol)
    return `${symbol} is annotated, but not in the network. “ppidb show ${symbol}” lists its terms.`;
  return positionOf(name) === AMBIGUOUS ? `${name} fits several genes.` : `No protein is called “${name}”.`;
}

export function proteinsIn(text) {
  const names = namesIn(text, (name) => positionOf(name) != null);
  const ambiguous = names.filter((name) => positionOf(name) === AMBIGUOUS);
  const absent = names.filter((name) => !proteinNamed(name) && !ambiguous.includes(name));
  const misses = shown([
    absent.length > 0 && `Not in the network: ${absent.join(", ")}.`,
    ambiguous.length > 0 && `Each of these fits several genes: ${ambiguous.join(", ")}.`,
  ]);
  return {
    proteins: new Set(shown(names.map(proteinNamed))),
    nNames: names.length,
    misses: misses.join(" "),
  };
}

// The name's own protein, then those whose names start with it, then those that hold it.
export function proteinsLike(text) {
  const query = text.toLowerCase();
  const [starting, holding] = [[], []];
  for (const protein of data.proteins) {
    const names = [protein.symbol.toLowerCase(), protein.name.toLowerCase()];
    if (names.some((name) => name.startsWith(query))) starting.push(protein);
    else if (names.some((name) => name.includes(query))) holding.push(protein);
  }
  starting.sort((a, b) => a.symbol.length - b.symbol.length);
  return [...new Set([...proteinsIn(text).proteins, ...starting, ...holding])];
}
