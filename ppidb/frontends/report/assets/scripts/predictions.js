// Predictions: their table, and their rows in the panel.

import { linkTo, state } from "./address.js";
import { $, below, el, fill, heading, small } from "./elements.js";
import { count, fixed, percent, some } from "./format.js";
import { nameList } from "./genes.js";
import { data } from "./model.js";
import { isGene, proteinNamed, proteinsIn, proteinsLike, whyAbsent } from "./names.js";
import { atLeast, oneOf, onlyIf, onlyTheName, Table } from "./table.js";

const RATE = { Low: "share_low", High: "share_high", Tested: "n_tested", "By chance": "share_by_chance" };
const rateOf = (row) => [
  percent(row.share_right),
  below(`${percent(row.share_low)}–${percent(row.share_high)} of ${count(row.n_tested)}`),
  below(`chance ${percent(row.share_by_chance)}`),
  !row.beats_chance && below(el("b", {}, "no better"), el("br"), el("b", {}, " than chance")),
];
const hasRate = (row) => row.share_right != null;

function predictionColumns(showProtein, showTerm) {
  const hasRates = data.predictions.some(hasRate);
  const inFile = (title, value) => ({ title, value, fileOnly: true });
  return [
    { title: "Protein", value: (row) => row.protein.symbol, show: showProtein, fileOnly: !showProtein },
    inFile("Term id", (row) => row.term.id),
    { title: "Predicted term", value: (row) => row.term.name, show: showTerm },
    { title: "Score", numeric: true, value: (row) => row.score, show: (row) => fixed(row.score) },
    hasRates && [
      {
        title: "Confirmed",
        numeric: true,
        value: (row) => row.share_right,
        show: (row) => (hasRate(row) ? rateOf(row) : small("no rate")),
        help: "how often such predictions were confirmed in the back-test, with the 95% interval, their number and the rate by chance.",
      },
      Object.entries({ ...RATE, "Beats chance": "beats_chance" }).map(([title, name]) =>
        inFile(title, (row) => (hasRate(row) ? row[name] : null)),
      ),
    ],
  ];
}

const predictedTerm = ({ term }) => [term.name, below(`${term.id} · ${term.aspect}`)];

export function predictionsOf(proteins) {
  const rows = proteins.flatMap((protein) => protein.predictions);
  rows.sort((a, b) => b.unknown - a.unknown || b.score - a.score);
  const show = (row) => [
    proteins.length > 1 && [
      linkTo({ cluster: state.cluster, protein: row.protein }, row.protein.symbol),
      row.unknown && small(" (unknown)"),
      ": ",
    ],
    predictedTerm(row),
    row.sources.length > 0 && below(`From: ${row.sources.join(", ")}`),
    row.partners.length > 0 && below("Partners with it: ", nameList(row.partners, 8)),
    row.n_publications > 0 && below(some(row.publications, row.publications.length, row.n_publications)),
  ];
  const table = () =>
    new Table(
      `${data.run}-predictions`,
      [
        predictionColumns(null, show),
        { title: "Partners with the term", value: (row) => row.partners, fileOnly: true },
      ],
      rows,
      { pageSize: 5 },
    );
  return rows.length > 0 && [heading("Predicted functions"), table().element];
}

function findPredictions(text, isLoose) {
  if (!text) return { rows: data.predictions };
  if (isGene(text) && !isLoose) {
    const protein = proteinNamed(text);
    const why = protein ? `${protein.symbol} has no prediction. ${protein.silence}` : whyAbsent(text);
    const rows = protein?.predictions ?? [];
    return { rows, note: `${rows.length ? "" : why} ${onlyTheName(text)}`.trim() };
  }
  const [phrase, pasted] = [text.toLowerCase(), proteinsIn(text)];
  const proteins = pasted.proteins.size && !isLoose ? pasted.proteins : new Set(proteinsLike(text));
  const byTerm = (row) => row.term.text.includes(phrase);
  const isPhrase = data.predictions.some(byTerm);
  const rows = data.predictions.filter(
    (row) => byTerm(row) || (proteins.has(row.protein) && !(isPhrase && pasted.nNames > 1)),
  );
  return { rows, note: pasted.nNames > 1 && !isPhrase ? pasted.misses : "" };
}

export function showPredictions() {
  if (!$("prediction-table")) return;
  const aspect = (row) => row.term.aspect;
  const columns = [
    predictionColumns(
      (row) => linkTo({ protein: row.protein }, el("b", {}, row.protein.symbol)),
      predictedTerm,
    ),
    { title: "From", value: (row) => row.sources, show: (row) => small(row.sources.join(", ")) },
    { title: "Partners", numeric: true, value: (row) => row.protein.partners.length },
    {
      title: "Partners with the term",
      value: (row) => row.partners,
      show: (row) => small(nameList(row.partners, 4)),
    },
    data.predictions.some((row) => row.n_publications) && {
      title: "Publications",
      numeric: true,
      value: (row) => row.n_publications,
    },
  ];
  const filters = [
    atLeast("Score ≥", (row) => row.score, fixed),
    oneOf("Aspect", data.predictions.map(aspect).sort(), aspect),
    onlyIf(
      "Only proteins of unknown function",
      data.predictions.some((row) => row.unknown),
      (row) => row.unknown,
    ),
  ];
  const options = {
    find: findPredictions,
    filters,
    placeholder: "Filter by a term, or paste proteins",
    pageSize: 10,
  };
  fill(
    $("prediction-table"),
    new Table(`${data.run}-predictions`, columns, data.predictions, options).element,
  );
}
