// The report's data, what follows from it, and what the reader has chosen.

const STATUS_COLOURS = { known: "#2fa37c", extended: "#3b7dd8", contains: "#8a63c9", part: "#1aa5bd", new: "#e8833a" };
const UNMEASURED = "#ffffff";
const DIVERGING = [[33, 102, 172], [224, 224, 224], [190, 30, 45]];
const SEQUENTIAL = [[250, 232, 150], [60, 170, 160], [35, 45, 120]];
const ASPECTS = { biological_process: "process", molecular_function: "function", cellular_component: "component", gene_set: "gene set" };

const state = { colouring: "cluster", marked: new Set(), cluster: null, protein: null };
let data;

async function unpack() {
  const bytes = Uint8Array.from(atob($("data").textContent), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  data = JSON.parse(await new Response(stream).text());
  data.proteins = data.names.map((name, i) => ({
    name, symbol: data.symbols[i], aliases: data.aliases[i] ?? [], value: data.measure?.values[i],
    partners: [], seats: [], clusters: [], predictions: [],
  }));
  const { proteins } = data;
  data.edges[0].forEach((a, i) => {
    proteins[a].partners.push(proteins[data.edges[1][i]]);
    proteins[data.edges[1][i]].partners.push(proteins[a]);
  });
  for (const prediction of data.predictions) {
    prediction.protein = proteins[prediction.protein];
    prediction.protein.predictions.push(prediction);
  }
  data.byName = new Map();
  for (const protein of proteins) {
    protein.keys = [...new Set([protein.symbol, protein.name, ...protein.aliases].map((name) => name.toLowerCase()))];
    for (const key of protein.keys) data.byName.set(key, [...(data.byName.get(key) ?? []), protein]);
  }
  const anyLabel = data.clusters.some((cluster) => cluster.label);
  for (const cluster of data.clusters) {
    cluster.parent = data.clusters[cluster.parent - 1];
    cluster.parent?.children.push(cluster);
    Object.assign(cluster, { children: [], top: cluster.parent?.top ?? cluster });
    seat(cluster);
    const coloured = cluster.size > 1 && (cluster.label || !anyLabel);
    cluster.colour = coloured ? data.palette[(cluster.cluster - 1) % data.palette.length] : data.grey;
  }
  data.groups = data.clusters.filter((cluster) => cluster.size > 1);
  data.tops = data.clusters.filter((cluster) => !cluster.parent);
  for (const protein of proteins) protein.clusters.sort((a, b) => a.size - b.size || b.stability - a.stability);
  data.scale = data.measure && colourScale(data.measure.values);
}

// A seat is a protein's place in one cluster, so a protein in several clusters has several. The map has those at the top.
function seat(cluster) {
  const seats = new Map();
  cluster.members.forEach((member, i) => {
    const [dx, dy] = cluster.offsets[i];
    const protein = data.proteins[member];
    seats.set(protein, { protein, cluster, x: cluster.x + dx, y: cluster.y + dy });
    if (!cluster.parent) protein.seats.push(seats.get(protein));
    protein.clusters.push(cluster);
  });
  cluster.edges = [];
  for (const [protein, here] of seats) {
    const inside = protein.partners.filter((partner) => seats.has(partner));
    here.inside = inside.length;
    for (const partner of inside) if (protein.name < partner.name) cluster.edges.push([here, seats.get(partner)]);
  }
  cluster.seats = [...seats.values()].sort((a, b) => b.inside - a.inside);
  cluster.members = cluster.seats.map(({ protein }) => protein);
}

// The scale ends at the 2nd and 98th percentiles, and centres on zero when values have both signs.
function colourScale(values) {
  const sorted = values.filter((value) => value != null).sort((a, b) => a - b);
  let [low, high] = [0.02, 0.98].map((share) => sorted[Math.round(share * (sorted.length - 1))] ?? 0);
  const diverging = sorted[0] < 0 && sorted.at(-1) > 0;
  if (diverging) [low, high] = [-Math.max(-low, high), Math.max(-low, high)];
  const stops = diverging ? DIVERGING : SEQUENTIAL;
  const colour = (value) => {
    if (value == null) return UNMEASURED;
    const at = high > low ? 2 * Math.min(Math.max((value - low) / (high - low), 0), 1) : 1 + Math.sign(value - low);
    const [from, to] = at < 1 ? stops : stops.slice(1);
    return `rgb(${from.map((channel, i) => Math.round(channel + (to[i] - channel) * (at < 1 ? at : at - 1)))})`;
  };
  return { low, high, colour, gradient: `linear-gradient(to right, ${stops.map((stop) => `rgb(${stop})`)})` };
}

function clusterColour(cluster) {
  if (state.colouring === "measure") return data.grey;
  return state.colouring === "complex" ? STATUS_COLOURS[cluster.complex?.status] ?? data.grey : cluster.colour;
}

const seatColour = ({ protein, cluster }) =>
  state.colouring === "measure" ? data.scale.colour(protein.value) : clusterColour(cluster);
const termName = (row) => data.terms[row.term][0];
const termKind = (row) => `${row.term} · ${ASPECTS[data.terms[row.term][1]] ?? data.terms[row.term][1]}`;
const symbols = (proteins) => proteins.map((protein) => protein.symbol);
const leadingTerms = (cluster) => cluster.terms.filter((term) => term.top_rank).sort((a, b) => a.top_rank - b.top_rank);
const titleOf = (cluster) => cluster.name;
const markedIn = (cluster) => cluster.members.filter((protein) => state.marked.has(protein));

// The statistic by which the run calls a term significant.
const decidingValue = (term) => (data.significance === "p" ? 10 ** term.log10_p : term[data.significance]);
const labelChance = (cluster) => (cluster.term ? decidingValue(leadingTerms(cluster)[0]) : null);
