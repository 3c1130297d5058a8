// A protein's partners, the best supported first, and those that are proposed for it.

import { isMarked, linkTo, state } from "./address.js";
import { valueColour } from "./colours.js";
import { dot, el, heading } from "./elements.js";
import { count, fixed, rounded } from "./format.js";
import { copyNames, nameList } from "./genes.js";
import { symbolsOf } from "./model.js";
import { Table } from "./table.js";

// Those with the fewest partners of their own come first.
function sharedWith(protein) {
  const own = new Set(protein.partners);
  return (other) =>
    other.partners.filter((third) => own.has(third)).sort((a, b) => a.partners.length - b.partners.length);
}

// As the macro supported_pairs has it.
function supported(protein) {
  const sharedOf = sharedWith(protein);
  const rows = protein.partners.map((partner, i) => {
    const shared = sharedOf(partner);
    const scale = Math.sqrt((protein.partners.length + 2) * (partner.partners.length + 2));
    const support = ((protein.percentiles[i] / 100) * (shared.length + 1)) / scale;
    return { partner, shared, support: Number(support.toFixed(9)) };
  });
  return rows.sort((a, b) => b.support - a.support || (a.partner.name < b.partner.name ? -1 : 1));
}

function partnerLink({ partner }) {
  const cluster = partner.clusters.includes(state.cluster) ? state.cluster : null;
  const link = linkTo(
    { cluster, protein: partner },
    partner.value != null && dot(valueColour(partner.value)),
    partner.symbol,
  );
  link.classList.toggle("marked", isMarked(partner));
  return link;
}

const PARTNER = [
  { title: "Partner", value: (row) => row.partner.symbol, show: partnerLink },
  { title: "Accession", value: (row) => row.partner.accession, fileOnly: true },
];

export function partnersOf(protein) {
  const rows = supported(protein);
  const help = "from 0 to 1, by the edge's weight and the share of partners that the two have in common.";
  const columns = [
    PARTNER,
    {
      title: "Support",
      numeric: true,
      value: (row) => row.support,
      show: (row) => rounded(row.support),
      help,
    },
    { title: "Shared", numeric: true, value: (row) => row.shared.length },
    { title: "Degree", numeric: true, value: (row) => row.partner.partners.length },
    { title: "Shared partners", value: (row) => symbolsOf(row.shared), fileOnly: true },
  ];
  const names = symbolsOf(rows.map((row) => row.partner));
  const table = new Table(`${protein.symbol}-partners`, columns, rows, { pageSize: 8 });
  return (
    rows.length > 0 &&
    el(
      "div",
      { id: "partners" },
      heading("Partners", count(rows.length), " · ", copyNames("copy", names)),
      table.element,
    )
  );
}

export function candidatesOf(protein) {
  const sharedOf = sharedWith(protein);
  const shared = (row) => symbolsOf(sharedOf(row.partner));
  const columns = [
    PARTNER,
    { title: "Shared partners", value: shared, show: (row) => nameList(shared(row), 2) },
    { title: "Score", numeric: true, value: (row) => row.score, show: (row) => fixed(row.score) },
  ];
  const table = () => new Table(`${protein.symbol}-proposed`, columns, protein.candidates, { pageSize: 5 });
  return (
    protein.candidates.length > 0 && [
      heading("Proposed partners", "not observed; the score only ranks"),
      table().element,
    ]
  );
}
