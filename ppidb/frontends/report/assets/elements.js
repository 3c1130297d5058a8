// Elements, numbers and tables. Text only ever enters the page as text nodes.

const $ = (id) => document.getElementById(id);
const collator = new Intl.Collator("en", { numeric: true });

function el(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...shown(children));
  return node;
}

const shown = (parts) => parts.flat(Infinity).filter((part) => part != null && part !== false);
const fill = (node, ...children) => node.replaceChildren(...shown(children));
const small = (text) => el("small", {}, text);
const below = (text) => el("small", { className: "below" }, text);
const hint = (...text) => el("p", { className: "hint" }, text);
const badge = (kind) => el("span", { className: `badge ${kind}` }, kind);
const dot = (colour) => el("span", { className: "dot", style: `background: ${colour}` });
const link = (text, onclick) => el("button", { className: "link", onclick }, text);

const count = (n) => n.toLocaleString("en");
const several = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
const fixed = (x) => (x == null ? "" : x.toFixed(2));
const percent = (x) => (x == null ? "" : `${Math.round(100 * x)}%`);
const rounded = (x) => (x == null ? "" : String(Number(x.toPrecision(3))));
const some = (names, most, n = names.length) =>
  names.slice(0, most).join(", ") + (n > most ? ` +${count(n - most)}` : "");

function chance(p) {
  if (p == null) return "";
  if (p < 1e-300) return "<1e-300";
  return p < 0.001 ? p.toExponential(1) : p.toPrecision(2);
}

function whenChosen(row, action) {
  row.tabIndex = 0;
  row.onclick = (event) => event.target.closest("button") || action(row);
  row.onkeydown = (event) => event.key === "Enter" && event.target === row && action(row);
  return row;
}

// A table that sorts, filters and pages. A column has a `title` and a `value` to sort by, and may
// have `show` (what a cell holds), `numeric`, `rising` (sort upwards first) and `help`.
class Table {
  constructor(columns, rows, { open, words, placeholder, tools = [], pageSize = 15 } = {}) {
    Object.assign(this, { columns: shown(columns), rows, open, words, pageSize, page: 0, query: [] });
    this.headings = this.columns.map((column) =>
      el("th", { className: column.numeric ? "n" : "", title: column.help ?? "" },
        link(column.title, () => this.sort(column))));
    this.body = el("tbody");
    this.pager = el("div", { className: "pager" });
    const oninput = (event) => {
      this.query = event.target.value.toLowerCase().split(/\s+/).filter(Boolean);
      this.show(0);
    };
    const filter = words && el("input", { type: "search", placeholder, ariaLabel: placeholder, oninput });
    this.element = el("div", {},
      filter && el("div", { className: "tools" }, filter, tools),
      el("div", { className: "scroll" }, el("table", {}, el("thead", {}, el("tr", {}, this.headings)), this.body)),
      this.pager);
    this.texts = new Map();
    this.show(0);
  }

  replace(rows) {
    this.rows = rows;
    this.order();
  }

  sort(column) {
    const first = column.numeric && !column.rising ? -1 : 1;
    this.sign = this.column === column ? -this.sign : first;
    this.column = column;
    this.headings.forEach((heading, i) => {
      heading.ariaSort = this.columns[i] !== column ? null : this.sign > 0 ? "ascending" : "descending";
    });
    this.order();
  }

  order() {
    if (this.column) {
      const compare = this.column.numeric ? (a, b) => a - b : collator.compare;
      this.rows = this.rows
        .map((row) => [this.column.value(row), row])
        .sort(([a], [b]) => (a == null) - (b == null) || (a == null ? 0 : this.sign * compare(a, b)))
        .map(([, row]) => row);
    }
    this.show(0);
  }

  matches(row) {
    if (!this.texts.has(row)) this.texts.set(row, shown(this.words(row)).join(" ").toLowerCase());
    return this.query.every((word) => this.texts.get(row).includes(word));
  }

  show(page) {
    const rows = this.query.length ? this.rows.filter((row) => this.matches(row)) : this.rows;
    const start = page * this.pageSize;
    const end = Math.min(start + this.pageSize, rows.length);
    fill(this.body, rows.slice(start, end).map((row) => {
      const line = el("tr", {}, this.columns.map((column) =>
        el("td", { className: column.numeric ? "n" : "" }, (column.show ?? column.value)(row))));
      return this.open ? whenChosen(line, () => this.open(row, line)) : line;
    }));
    const turn = (text, to, disabled) => el("button", { disabled, onclick: () => this.show(to) }, text);
    fill(this.pager, !rows.length && "No rows.", rows.length > this.pageSize && [
      `${count(start + 1)}–${count(end)} of ${count(rows.length)}`,
      turn("Previous", page - 1, page === 0),
      turn("Next", page + 1, end === rows.length),
    ]);
  }
}
