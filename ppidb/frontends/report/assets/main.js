// Fills the page and connects its controls.

const MOST_LEADERS = 60;
const MOST_FOUND = 8; // proteins, and clusters, that the search lists

const clusterWords = (cluster) => [
  cluster.terms.map((term) => [term.term, termName(term)]), cluster.label, cluster.complex?.complex_name, cluster.source_name,
];

const BY_HIGHLIGHT = {
  title: "Clusters with highlighted proteins", note: "Highlighted members, of all members.", most: 12,
  length: (cluster) => markedIn(cluster).length, cells: (cluster) => [`${count(markedIn(cluster).length)} of ${count(cluster.size)}`],
};

// What to rank clusters by, beside the map: the measurement, terms or size.
function ranking() {
  if (state.colouring === "measure") {
    const passing = data.groups.filter(({ score }) => score && score.q < 0.05).length;
    return {
      title: `Clusters by ${data.measure.name}`, note: `−log p of the rank test, the median, and q, which is under 0.05 for ${passing || "none"}.`,
      length: (cluster) => -(cluster.score?.log10_p ?? 0), colour: (cluster) => data.scale.colour(cluster.score.median),
      cells: ({ score }) => [rounded(score.median), chance(score.q)],
    };
  }
  if (data.circular || !data.groups.some((cluster) => cluster.term)) {
    return { title: "Largest clusters", note: "Number of proteins.", length: (cluster) => cluster.size, cells: (cluster) => [count(cluster.size)] };
  }
  return {
    title: "What the clusters do", note: `The term that fits each: −log p, the members that carry it, and ${data.significance}.`,
    length: (cluster) => -(cluster.log10_p ?? 0), cells: (cluster) => [`${cluster.hits}/${leadingTerms(cluster)[0].cluster_size}`, chance(labelChance(cluster))],
  };
}

function leaders({ title, note, length, cells, colour = clusterColour, most = MOST_LEADERS }) {
  const ranked = data.groups.map((cluster) => [length(cluster), cluster]).filter(([n]) => n > 0).sort(([a], [b]) => b - a);
  const rows = ranked.slice(0, most).map(([n, cluster]) => whenChosen(el("tr", {},
    el("td", { title: titleOf(cluster) }, titleOf(cluster)),
    el("td", { style: "width: 25%" }, el("span", { className: "bar", style: `width: ${(100 * n) / ranked[0][0]}%; background: ${colour(cluster)}` })),
    cells(cluster).map((text) => el("td", { className: "n" }, small(text)))), () => openCluster(cluster)));
  return [heading(title), hint(note), el("table", {}, el("tbody", {}, rows)),
    !rows.length && hint("None."),
    ranked.length > rows.length && hint(`and ${count(ranked.length - rows.length)} more`)];
}

function showLegend() {
  const { scale } = data;
  const legends = {
    cluster: () => data.groups.some((cluster) => cluster.label) && [dot(data.grey), "no label"],
    complex: () => Object.entries(STATUS_COLOURS).map(([status, colour]) => [dot(colour), status]),
    measure: () => [`≤ ${rounded(scale.low)}`, el("span", { className: "ramp", style: `background: ${scale.gradient}` }), `≥ ${rounded(scale.high)} · white: no value`],
  };
  fill($("legend"), legends[state.colouring]());
}

function refresh() {
  fill($("leaders"), state.marked.size > 0 && leaders(BY_HIGHLIGHT), leaders(ranking()));
  showLegend();
  map.redraw();
  portrait?.redraw();
}

function highlight(text) {
  const exact = (name) => data.byName.get(name.toLowerCase());
  const split = (entry, [separator, ...finer]) =>
    exact(entry) || !separator ? [entry] : entry.split(separator).flatMap((part) => split(part.trim(), finer));
  const names = [...new Set(split(text.trim(), [", ", /\s+/, /[,;]/]).filter(Boolean))];
  const absent = names.filter((name) => !exact(name));
  mark(names.flatMap((name) => exact(name) ?? []), absent);
}

function mark(proteins, absent = []) {
  state.marked = new Set(proteins);
  $("highlighted").textContent = shown([
    proteins.length > 0 && `${several(state.marked.size, "protein")} highlighted.`,
    absent.length > 0 && `Not in the network: ${some(absent, 8)}.`,
  ]).join(" ");
  refresh();
}

function setUpMap() {
  map = new Drawing($("map"), data.tops, { whole: true });
  state.colouring = $("colouring").value;
  $("colouring").onchange = (event) => {
    state.colouring = event.target.value;
    refresh();
  };
  $("labels").onchange = () => map.redraw();
  $("zoom-in").onclick = () => map.zoomIn();
  $("zoom-out").onclick = () => map.zoom(1 / 1.7);
  $("zoom-all").onclick = () => map.fit();
  $("save-map").onclick = () => map.save(`${data.run}-map`);
  const chosen = data.highlighted.map((i) => data.proteins[i]);
  const unique = (protein) => (data.byName.get(protein.symbol.toLowerCase()).length > 1 ? protein.name : protein.symbol);
  $("highlight").value = chosen.map(unique).join(", ");
  $("highlight").oninput = (event) => highlight(event.target.value);
  mark(chosen);
}

function search(text) {
  const query = text.trim().toLowerCase();
  const found = Object.assign($("found"), { hidden: !query });
  if (!query) return;
  const closeness = ({ keys }) => (keys.includes(query) ? 0 : keys.some((key) => key.startsWith(query)) ? 1 : 2);
  const proteins = data.proteins.filter(({ keys }) => keys.some((key) => key.includes(query)))
    .sort((a, b) => closeness(a) - closeness(b) || collator.compare(a.symbol, b.symbol));
  const hit = (cluster) => shown([cluster.label, clusterWords(cluster)]).find((word) => word.toLowerCase().includes(query));
  const clusters = data.groups.filter(hit).sort((a, b) => (hit(b) === b.label) - (hit(a) === a.label));
  const entry = (open, title, note) => el("button", { onclick: () => { found.hidden = true; open(); } }, title, " ", small(note));
  const more = (list, noun) => list.length > MOST_FOUND && hint(`and ${several(list.length - MOST_FOUND, `more ${noun}`)}`);
  fill(found,
    proteins.slice(0, MOST_FOUND).map((protein) => {
      const [cluster] = protein.clusters;
      const notes = shown([protein.name !== protein.symbol && protein.name, cluster.size > 1 ? titleOf(cluster) : "alone"]);
      return entry(() => openProtein(protein), el("b", {}, protein.symbol), notes.join(" · "));
    }),
    more(proteins, "protein"),
    clusters.slice(0, MOST_FOUND).map((cluster) => entry(() => openCluster(cluster), [dot(cluster.colour), titleOf(cluster)],
      `cluster ${cluster.cluster}${hit(cluster) === cluster.label ? "" : ` · ${hit(cluster)}`}`)),
    more(clusters, "cluster"),
    !proteins.length && !clusters.length && hint("Nothing has that name."));
}

function setUpSearch() {
  const box = $("search");
  box.oninput = box.onfocus = () => search(box.value);
  box.parentElement.onkeydown = (event) => {
    const stops = [box, ...($("found").hidden ? [] : $("found").querySelectorAll("button"))];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === box) stops[1]?.click();
    else return;
    event.preventDefault();
  };
  addEventListener("pointerdown", (event) => event.target.closest(".finder") || ($("found").hidden = true));
  addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    if ($("found").hidden) closeDetails();
    $("found").hidden = true;
  });
}

function showClusters() {
  const any = (test) => data.groups.some(test);
  const numbers = (title, value, format, more) => ({ title, numeric: true, value, show: (cluster) => format(value(cluster)), ...more });
  const label = (cluster) => [dot(cluster.colour), cluster.label ? el("b", {}, cluster.name) : small(cluster.name),
    below(leadingTerms(cluster).slice(1, 3).map(termName).join("; "))];
  const listed = new Set(data.highlighted.map((i) => data.proteins[i]));
  const conditions = [...new Set(data.groups.flatMap((cluster) => cluster.holds.map((hold) => hold.condition)))];
  const condition = ["edges-deleted", "seed", ...conditions].find((name) => conditions.includes(name));
  fill($("cluster-table"), new Table([
    numbers("Cluster", (cluster) => cluster.cluster, count, { rising: true }),
    data.annotated && { title: "Label", value: (cluster) => cluster.label, show: label },
    numbers("Size", (cluster) => cluster.size, count),
    any((cluster) => cluster.parent) && numbers("Part of", (cluster) => cluster.parent?.cluster, (number) => number, { rising: true }),
    data.annotated && numbers("Carriers", (cluster) => cluster.hits, (hits) => hits, { help: "Members that carry the label's term" }),
    data.annotated && !data.circular &&
      { title: data.significance, numeric: true, rising: true, value: labelChance, show: (cluster) => chance(labelChance(cluster)) },
    any((cluster) => cluster.complex) && {
      title: "Complex", value: ({ complex }) => complex && `${Object.keys(STATUS_COLOURS).indexOf(complex.status)} ${complex.complex_name}`,
      show: ({ complex }) => complex && [badge(complex.status), complex.status !== "new" && complex.complex_name],
      help: "known: half or more of a complex, and nothing else; extended: that, with further members; contains: most of one, among many others; part: it lies mostly within one",
    },
    any((cluster) => cluster.stability != null) && numbers("Stability", (cluster) => cluster.stability, fixed),
    condition && numbers(`Retention (${condition})`, (cluster) => cluster.holds.find((hold) => hold.condition === condition)?.stability, fixed,
      { help: `How well it holds under ${condition}, from 0 to 1` }),
    data.measure && [
      numbers(`Median ${data.measure.name}`, (cluster) => cluster.score?.median, rounded),
      numbers("Rank test q", (cluster) => cluster.score?.q, chance, { rising: true }),
    ],
    { title: "Members", value: (cluster) => cluster.members[0].symbol, show: (cluster) => small(some(symbols(cluster.members), 5)) },
    data.highlighted.length > 0 && numbers("Listed", (cluster) => cluster.members.filter((protein) => listed.has(protein)).length, count,
      { help: "Members that were highlighted when the report was made" }),
  ], data.groups, {
    open: openCluster, placeholder: "Filter by term, complex or member",
    words: (cluster) => [clusterWords(cluster), cluster.complex?.status, cluster.members.map((protein) => protein.keys)],
  }).element);
}

function showPredictions() {
  if (!$("prediction-table")) return;
  const unknown = data.predictions.filter((row) => row.unknown);
  const only = el("input", {
    type: "checkbox", checked: unknown.length > 0, onchange: () => table.replace(only.checked ? unknown : data.predictions),
  });
  const table = new Table([
    { title: "Protein", value: (row) => row.protein.symbol, show: (row) => el("b", {}, row.protein.symbol) },
    { title: "Predicted term", value: termName, show: (row) => [termName(row), " ", small(termKind(row))] },
    scoreColumns(),
    { title: "From", value: (row) => row.sources.join(", "), show: (row) => small(row.sources.join(", ")) },
    { title: "Partners", numeric: true, value: (row) => row.protein.partners.length },
    { title: "Partners with the term", value: (row) => String(row.n_partners), show: (row) => small(some(row.partners, 4, row.n_partners)) },
    data.predictions.some((row) => row.n_publications) && { title: "Publications", numeric: true, value: (row) => row.n_publications },
  ], only.checked ? unknown : data.predictions, {
    open: (row) => openProtein(row.protein), placeholder: "Filter by protein or term", pageSize: 10,
    words: (row) => [row.protein.keys, row.term, termName(row)],
    tools: [el("label", {}, only, " Only proteins of unknown function")],
  });
  fill($("prediction-table"), table.element);
}

function showLeftOut() {
  const text = (title, key) => ({ title, value: (row) => shown([row[key]]).join(", ") });
  const list = (id, columns, rows) =>
    $(id)?.append(new Table(columns, rows, { words: Object.values, placeholder: "Filter" }).element);
  list("unmatched-table", [text("Name", "name"), text("Reason", "reason"), text("Gene products that it fits", "candidates")], data.unmatched);
  list("rejected-table", [
    text("Input", "input"), { title: "Line", numeric: true, rising: true, value: (row) => row.line }, text("Reason", "reason"), text("Row", "text"),
  ], data.rejected);
}

async function showPlots() {
  for (const place of document.querySelectorAll("[data-figure]")) {
    await new Promise((resume) => setTimeout(resume)); // lets the page answer between plots
    const { data: traces, layout } = data.figures[place.dataset.figure];
    await Plotly.newPlot(place, traces, layout, {
      responsive: true, displaylogo: false, modeBarButtons: [["toImage", "resetScale2d"]],
      toImageButtonOptions: { format: "svg", filename: `${data.run}-${place.dataset.figure}` },
    });
  }
}

async function copyMethods(event) {
  const button = event.target;
  getSelection().selectAllChildren($("methods-text"));
  try {
    await navigator.clipboard.writeText($("methods-text").innerText);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected: press Ctrl+C";
  }
}

unpack().then(async () => {
  $("waiting").remove();
  setUpMap();
  setUpSearch();
  showClusters();
  showPredictions();
  showLeftOut();
  $("copy-methods").onclick = copyMethods;
  await showPlots();
  document.body.dataset.ready = "true";
});
