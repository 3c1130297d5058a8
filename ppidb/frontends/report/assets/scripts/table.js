// A table that sorts, filters and pages, and gives all its filtered rows as a list.
//
// A column has a `title` and a `value`, by which it sorts and which files get. It may have `show` (what
// a cell holds, given the row and the names that were searched for), `numeric`, `rising` (sort upwards first), `help`, and `fileOnly`.

import { button, el, fill, shown } from "./elements.js";
import { collator, count } from "./format.js";
import { copy, delimited, saveCsv } from "./saving.js";

// A row passes by its exact value, or by what it shows of that, which `format` gives.
const bound =
  (sign) =>
  (label, value, format = (own) => own) => ({
    label,
    control: el("input", { type: "number", step: "any" }),
    passes: (row, limit) =>
      value(row) != null && [value(row), format(value(row), row)].some((own) => sign * own >= sign * limit),
  });
export const atLeast = bound(1);
export const atMost = bound(-1);

export function oneOf(label, choices, value) {
  const options = [...new Set(choices)]
    .filter(Boolean)
    .map((choice) => el("option", { value: choice }, choice));
  const control = el("select", {}, el("option", { value: "" }, "any"), options);
  return options.length > 1 && { label, control, passes: (row, choice) => value(row) === choice };
}

// One that starts ticked gives way to a search, until the reader sets it.
export function onlyIf(label, checked, passes) {
  const filter = { label, passes, givesWay: checked };
  const oninput = () => Object.assign(filter, { givesWay: false });
  return Object.assign(filter, { control: el("input", { type: "checkbox", checked, oninput }) });
}

export const onlyTheName = (name) =>
  `Only the name ${name}. Type ${name}* to find it within longer names too.`;

const printing = matchMedia("print");
const tables = new Set();

function printWhole(whole) {
  for (const table of tables) table.isWhole = whole;
  for (const table of tables) table.show(table.page);
}

export function setUpPrinting() {
  addEventListener("beforeprint", () => printWhole(true));
  addEventListener("afterprint", () => printWhole(printing.matches));
  printing.addEventListener("change", () => printWhole(printing.matches));
}

export class Table {
  // `find(text, isLoose)` gives the `rows` that a search leaves, and perhaps a `note` and the names that were
  // `wanted`. A search is loose if it ends in *. Without `find` there are no tools.
  constructor(name, columns, rows, { find, filters = [], placeholder = "Filter", pageSize = 15 } = {}) {
    Object.assign(this, { name, all: rows, find, pageSize, page: 0, filters: shown(filters) });
    this.fileColumns = shown(columns);
    this.columns = this.fileColumns.filter((column) => !column.fileOnly);
    this.headings = this.columns.map((column) =>
      el(
        "th",
        { className: column.numeric ? "n" : "" },
        button(column.title, () => this.sort(column), "link"),
      ),
    );
    for (const own of this.headings) own.dataset.title = own.textContent; // a button is not repeated in print
    this.body = el("tbody", { onclick: followRow });
    this.status = el("span", { role: "status" });
    this.note = el("p", { className: "hint" });
    this.printedFilter = el("p", { className: "hint printed" });
    this.turns = [-1, 1].map((step) =>
      button(step < 0 ? "Previous" : "Next", () => this.show(this.page + step)),
    );
    this.query = el("textarea", { rows: 1, placeholder, ariaLabel: placeholder, spellcheck: false });
    const helps = this.columns
      .filter((column) => column.help)
      .map((column) => `${column.title}: ${column.help} `);
    this.element = el(
      "div",
      { className: `listing${this.columns.length > 4 ? " wide" : ""}` },
      find && this.tools(),
      this.printedFilter,
      this.note,
      el("table", {}, el("thead", {}, el("tr", {}, this.headings)), this.body),
      el("div", { className: "pager" }, this.status, this.turns, !find && this.savers()),
      el("p", { className: "hint help" }, helps),
    );
    if (find) tables.add(this);
    this.narrow();
  }

  tools() {
    const controls = this.filters.map(({ label, control }) => el("label", {}, label, " ", control));
    return el(
      "div",
      { className: "tools", oninput: () => this.narrow() },
      this.query,
      controls,
      this.savers(),
    );
  }

  savers() {
    const cells = () => [
      this.fileColumns.map((column) => column.title),
      ...this.rows.map((row) => this.fileColumns.map((column) => column.value(row))),
    ];
    return [
      button("Copy", (event) => copy(event.target, delimited(cells(), "\t"))),
      button("Download CSV", () => saveCsv(this.name, cells())),
    ];
  }

  narrow() {
    const text = this.query.value.trim();
    const { rows, note, wanted } = this.find?.(text.replace(/\*$/, ""), text.endsWith("*")) ?? {
      rows: this.all,
    };
    for (const { control, givesWay } of this.filters) if (givesWay) control.checked = !text;
    const chosen = ({ control }) => (control.type === "checkbox" ? control.checked : control.value);
    const active = this.filters.filter(chosen);
    this.rows = rows.filter((row) => active.every((filter) => filter.passes(row, chosen(filter))));
    this.note.textContent = note ?? "";
    this.wanted = wanted;
    const named = active.map((own) => (chosen(own) === true ? own.label : `${own.label} ${chosen(own)}`));
    const conditions = shown([text !== "" && `“${text.replace(/\s+/g, " ")}”`, named]);
    this.printedFilter.textContent = conditions.length ? `Filtered by: ${conditions.join("; ")}.` : "";
    if (this.column) {
      const compare = this.column.numeric ? (a, b) => a - b : collator.compare;
      this.rows = this.rows
        .map((row) => [this.column.value(row), row])
        .sort(([a], [b]) => (a == null) - (b == null) || (a == null ? 0 : this.sign * compare(a, b)))
        .map(([, row]) => row);
    }
    this.show(0);
  }

  sort(column) {
    const first = column.numeric && !column.rising ? -1 : 1;
    this.sign = this.column === column ? -this.sign : first;
    this.column = column;
    this.headings.forEach((own, i) => {
      own.ariaSort = this.columns[i] !== column ? null : this.sign > 0 ? "ascending" : "descending";
    });
    this.narrow();
  }

  line(row) {
    const cells = this.columns.map((column) => {
      const cell = el(
        "td",
        { className: column.numeric ? "n" : "" },
        (column.show ?? column.value)(row, this.wanted),
      );
      cell.dataset.label = column.title;
      return cell;
    });
    return el("tr", {}, cells);
  }

  // The pager's buttons stay, and are never disabled outright, so that they keep the focus.
  show(page) {
    const n = this.rows.length;
    const last = Math.max(Math.ceil(n / this.pageSize) - 1, 0);
    this.page = Math.min(Math.max(page, 0), last);
    const start = this.isWhole ? 0 : this.page * this.pageSize;
    const end = this.isWhole ? n : Math.min(start + this.pageSize, n);
    fill(
      this.body,
      this.rows.slice(start, end).map((row) => this.line(row)),
    );
    const range = n > end - start ? `${count(start + 1)}–${count(end)} of ` : "";
    const total = this.all.length > n ? `, filtered from ${count(this.all.length)}` : "";
    this.status.hidden = n > 0 && !this.find && !last;
    this.status.textContent = n ? `${range}${count(n)}${total}` : "No rows.";
    this.turns.forEach((turn, i) => {
      Object.assign(turn, { hidden: !last, ariaDisabled: this.page === (i ? last : 0) });
    });
  }
}

// A row's link is what the keyboard reaches. The mouse may click anywhere in the row.
export function followRow({ target }) {
  if (target.closest("a, button") || !getSelection().isCollapsed) return;
  const link = target.closest("tr")?.querySelector("a");
  link?.focus({ preventScroll: true });
  link?.click();
}

// A table that is made when its heading is first opened.
export function whenOpened(details, make) {
  const add = async () => details.append(el("div", { className: "card" }, (await make()).element));
  details.addEventListener("toggle", add, { once: true });
}
