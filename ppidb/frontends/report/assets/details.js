// The panel that shows one cluster or one protein.

const MOST_CHIPS = 120;
let map; // the Drawing of the whole network
let portrait = null; // the Drawing in the panel

function showDetails(cluster, protein, ...content) {
  Object.assign(state, { cluster, protein });
  portrait?.observer.disconnect();
  portrait = null;
  const close = el("button", { className: "close", ariaLabel: "Close", onclick: closeDetails }, "✕");
  const panel = Object.assign($("details"), { hidden: !content.length });
  fill(panel, close, content);
  panel.scrollTop = 0;
  panel.focus({ preventScroll: true });
  if (cluster) map.reveal(cluster.top);
  else map.redraw();
}

const closeDetails = () => showDetails(null, null);
const heading = (title, note) => el("h3", {}, title, " ", note && small(note));
const proteinLink = (protein) => link(protein.symbol, () => openProtein(protein));
const clusterLink = (cluster) => link(`${cluster.cluster} · ${titleOf(cluster)}`, () => openCluster(cluster));

function chips(proteins, most = MOST_CHIPS) {
  const box = el("div", { className: "chips" }, proteins.slice(0, most).map((protein) =>
    el("button", {
      className: state.marked.has(protein) ? "marked" : "", title: protein.name, onclick: () => openProtein(protein),
    }, protein.value != null && dot(data.scale.colour(protein.value)), protein.symbol)));
  if (proteins.length > most) box.append(link(`all ${count(proteins.length)}`, () => box.replaceWith(chips(proteins, Infinity))));
  return box;
}

function termTable(terms) {
  const open = (term, line) => {
    const again = line.classList.contains("chosen");
    for (const other of $("details").querySelectorAll(".chosen")) other.classList.remove("chosen");
    line.classList.toggle("chosen", !again);
    portrait.emphasis = again ? null : new Set(term.carriers.map((i) => data.proteins[i]));
    portrait.redraw();
    portrait.canvas.scrollIntoView({ block: "nearest" });
  };
  return new Table([
    { title: "Term", value: termName, show: (term) => [termName(term), below(termKind(term))] },
    { title: "Members", numeric: true, value: (term) => term.hits, show: (term) => `${term.hits} of ${term.cluster_size}` },
    { title: "Background", numeric: true, value: (term) => term.term_size, help: "Background proteins that carry the term" },
    !data.circular && {
      title: data.significance, numeric: true, rising: true, value: (term) => term.log10_p, show: (term) => chance(decidingValue(term)),
    },
  ], terms, { open, pageSize: 10 }).element;
}

function termsOf(cluster) {
  if (!data.annotated) return null;
  if (!cluster.terms.length) return [heading("Terms"), hint(data.circular ? "No two members share a term." : "No term is significant.")];
  const leading = leadingTerms(cluster);
  const listed = cluster.terms.length < cluster.n_terms ? `${cluster.terms.length} of the` : "All";
  return [
    heading("Leading terms", "click one to see who carries it"),
    data.circular && hint("These are not tests: the graph was built from the same annotations."),
    termTable(leading),
    cluster.terms.length > leading.length &&
      el("details", {}, el("summary", {}, `${listed} ${count(cluster.n_terms)} significant terms`), termTable(cluster.terms)),
  ];
}

function complexOf({ complex, size }) {
  if (!complex) return null;
  if (!complex.complex_name) return el("p", {}, badge("new"), "No known complex shares two members with it.");
  return el("p", {}, badge(complex.status), complex.status === "new" && "The nearest complex is ", el("b", {}, complex.complex_name),
    `: ${complex.shared} of these ${size} proteins are among its ${complex.complex_size} in the network, of ${complex.full_size} in the catalogue.`);
}

function scoreOf({ score }) {
  if (!score) return null;
  const side = { up: "above", down: "below", none: "level with" }[score.direction];
  return el("p", {}, el("b", {}, data.measure.name),
    `: median ${rounded(score.median) || "not finite"} over ${score.n_measured} members, ranking ${side} the other proteins (q ${chance(score.q)}).`);
}

function stabilityOf({ stability, holds }) {
  const parts = shown([
    stability != null && `${fixed(stability)} by the algorithm`,
    holds.map((hold) => `${fixed(hold.stability)} under ${hold.condition} (intact in ${percent(hold.share_intact)})`),
  ]);
  return parts.length > 0 && el("p", {}, el("b", {}, "Stability"), `: ${parts.join("; ")}.`);
}

const supportOf = (row) => some(row.partners, Math.min(row.partners.length, 8), row.n_partners);
const publicationsOf = (row) => some(row.publications, row.publications.length, row.n_publications);
const rateOf = ([share, low, high, n, byChance]) => [
  percent(share), below(`${percent(low)}–${percent(high)} of ${n.toLocaleString("en")}; chance ${(100 * byChance).toFixed(1)}%`),
];
const scoreColumns = () => [
  { title: "Score", numeric: true, value: (row) => row.score, show: (row) => fixed(row.score) },
  data.predictions.some((row) => row.rate) && {
    title: "Confirmed", numeric: true, value: (row) => row.rate?.[0], show: (row) => (row.rate ? rateOf(row.rate) : small("no rate")),
    help: "How often such predictions were confirmed in the back-test, with the 95% interval, their number and the rate by chance",
  },
];

function predictionsOf(proteins) {
  const rows = proteins.flatMap((protein) => protein.predictions).sort((a, b) => b.unknown - a.unknown || b.score - a.score);
  const show = (row) => [
    termName(row), below(termKind(row)),
    row.sources.length > 0 && below(`From: ${row.sources.join(", ")}`),
    row.n_partners > 0 && below(`Partners with it: ${supportOf(row)}`),
    row.n_publications > 0 && below(publicationsOf(row)),
  ];
  return rows.length > 0 && [heading("Predicted functions"), new Table([
    proteins.length > 1 && {
      title: "Protein", value: (row) => row.protein.symbol,
      show: (row) => el("div", { style: "min-width: 5.5em" }, proteinLink(row.protein), row.unknown && [el("br"), small("unknown")]),
    },
    { title: "Term", value: termName, show },
    scoreColumns(),
  ], rows, { pageSize: 6 }).element];
}

const clusterLine = (cluster) => el("p", {}, dot(cluster.colour), clusterLink(cluster), " ", small(several(cluster.size, "protein")));

function relativesOf({ parent, children }) {
  return [parent && [heading("Part of"), clusterLine(parent)], children.length > 0 && [heading("Parts"), children.map(clusterLine)]];
}

function openCluster(cluster) {
  if (cluster.size === 1) return openProtein(cluster.members[0]);
  const canvas = el("canvas", { role: "img", ariaLabel: `The network of cluster ${cluster.cluster}` });
  if (cluster.size > 40) canvas.style.height = "480px";
  const facts = shown([
    `Cluster ${cluster.cluster}`, cluster.source_name != null && `“${cluster.source_name}” in its source`,
    several(cluster.size, "protein"), several(cluster.edges.length, "interaction"),
  ]);
  showDetails(cluster, null,
    el("h2", {}, dot(cluster.colour), titleOf(cluster)),
    hint(facts.join(" · "), " · ", link("Save as PNG", () => portrait.save(`${data.run}-cluster-${cluster.cluster}`))),
    canvas, complexOf(cluster), scoreOf(cluster), stabilityOf(cluster), termsOf(cluster), relativesOf(cluster),
    heading("Members", "best connected first"), chips(cluster.members), predictionsOf(cluster.members));
  portrait = new Drawing(canvas, [cluster]);
}

function openProtein(protein) {
  const { clusters } = protein;
  const names = [protein.name, ...protein.aliases].filter((name) => name !== protein.symbol);
  showDetails(clusters[0], protein,
    el("h2", {}, protein.symbol),
    hint([...names, several(protein.partners.length, "partner")].join(" · ")),
    data.measure && el("p", {}, el("b", {}, data.measure.name), `: ${rounded(protein.value) || "no finite value"}`),
    heading(clusters.length > 1 ? "Clusters" : "Cluster"),
    clusters.map((cluster) => cluster.size === 1
      ? hint("It is in no cluster with others.")
      : clusterLine(cluster)),
    predictionsOf([protein]),
    protein.partners.length > 0 &&
      [heading("Partners"), chips([...protein.partners].sort((a, b) => collator.compare(a.symbol, b.symbol)))]);
}
