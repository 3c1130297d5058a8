// What every page does with its written tables, pictures, menu and methods.

import { $, button, el, goTo, svg, unpacked } from "./elements.js";
import { rounded } from "./format.js";
import { nameList } from "./genes.js";
import { namesIn } from "./pasting.js";
import { copy, saveSvg } from "./saving.js";
import { atLeast, atMost, oneOf, onlyTheName, setUpPrinting, Table, whenOpened } from "./table.js";

const spaced = (text) => text.toLowerCase().replace(/[\s_-]+/g, " ");

let isKnownName = () => false; // whether a word is a gene's, even if no row has it

// The rows with that very name; or else those that hold the phrase; or else, those with any of several names.
function findWords(rows, text, isLoose) {
  if (!text) return { rows };
  for (const row of rows) {
    row.words ??= new Set(row.values.flat().map((value) => String(value).toLowerCase()));
    row.text ??= spaced(row.values.join(" "));
  }
  const isName = (name) => rows.some((row) => row.words.has(name.toLowerCase()));
  const holding = rows.filter((row) => row.text.includes(spaced(text)));
  const isExact = !isLoose && (isName(text) || isKnownName(text));
  if (holding.length && !isExact) return { rows: holding, within: spaced(text) };
  const names = isExact ? [text] : namesIn(text, isName);
  const wanted = new Set(names.map((name) => name.toLowerCase()));
  const found = rows.filter((row) => [...wanted].some((name) => row.words.has(name)));
  const absent = names.length > 1 ? names.filter((name) => !isName(name)) : [];
  const note = absent.length
    ? `In no row: ${absent.join(", ")}.`
    : holding.length > found.length
      ? onlyTheName(text)
      : "";
  return { rows: found, wanted, note };
}

// So that a list shows what a loose search matched in it.
function findAndShow(rows, text, isLoose) {
  const found = findWords(rows, text, isLoose);
  const matched = (row) => [...row.words].filter((word) => spaced(word).includes(found.within));
  return found.within ? { ...found, wanted: new Set(found.rows.flatMap(matched)) } : found;
}

// A cell's exact value is in data-value, as JSON, where its text is rounded or cut short.
function makeInteractive(table) {
  const rows = [...table.tBodies[0].rows].map(({ cells }) => {
    const values = [...cells].map((cell) =>
      cell.dataset.value ? JSON.parse(cell.dataset.value) : cell.textContent,
    );
    return { cells, values };
  });
  const filters = [];
  const columns = [...table.tHead.rows[0].cells].map(({ textContent: title, className, dataset }, i) => {
    const value = (row) => row.values[i];
    const asShown = (_, row) => row.cells[i].textContent;
    if (dataset.filter === "min") filters.push(atLeast(`${title} ≥`, value, asShown));
    if (dataset.filter === "max") filters.push(atMost(`${title} ≤`, value, asShown));
    if (dataset.filter === "one") filters.push(oneOf(title, rows.map(value), value));
    const show = (row, wanted) => {
      const { most, joiner } = row.cells[i].dataset;
      return most
        ? nameList(value(row), Number(most), wanted, joiner)
        : [...row.cells[i].cloneNode(true).childNodes];
    };
    return { title, value, show, numeric: className === "n", rising: dataset.filter === "max" };
  });
  const find = (...search) => findAndShow(rows, ...search);
  table.parentElement.replaceWith(new Table(table.dataset.listing, columns, rows, { find, filters }).element);
}

function cellText(value, wanted) {
  if (Array.isArray(value)) return nameList(value, 5, wanted);
  return typeof value === "number" && !Number.isInteger(value) ? rounded(value) : String(value ?? "");
}

// Each column has its `title`, `help` and `values`. Those that are empty are only in the table's files.
export function plainTable(name, given) {
  const rows = given[0].values.map((_, i) => ({ values: given.map((column) => column.values[i]) }));
  const columns = given.map(({ title, help, values }, i) => ({
    title,
    help,
    value: (row) => row.values[i],
    show: (row, wanted) => cellText(row.values[i], wanted),
    numeric: values.some((value) => typeof value === "number"),
    fileOnly: values.every((value) => value == null),
  }));
  return new Table(name, columns, rows, { find: (...search) => findAndShow(rows, ...search) });
}

// A dot plot's baits stay below the header while its rows scroll by.
function keepColumnsInView(picture) {
  const [backing, names] = [
    svg("rect", { fill: "#fff", width: "100%" }),
    picture.querySelectorAll("[data-column]"),
  ];
  if (!names.length) return;
  const strip = svg("g", { "data-columns": "" }, backing);
  const follow = () => {
    const { top, height } = picture.getBoundingClientRect();
    const hidden = Math.max(document.querySelector("header").getBoundingClientRect().bottom, 0) - top;
    const shift = hidden > 0 && hidden < height ? (hidden * picture.viewBox.baseVal.height) / height : 0;
    if (!shift) return strip.remove();
    if (!strip.children[1]) strip.append(...[...names].map((name) => name.cloneNode(true)));
    picture.append(strip);
    const { y, height: own } = strip.lastChild.getBBox();
    backing.setAttribute("height", y + own + 2);
    strip.setAttribute("transform", `translate(0 ${shift})`);
  };
  addEventListener("scroll", follow, { passive: true });
  addEventListener("beforeprint", () => strip.remove());
}

function asDrawn(picture) {
  const own = picture.cloneNode(true);
  own.querySelector("[data-columns]")?.remove();
  return own;
}

// On a narrow screen a row becomes a card, in which each cell shows its heading.
function labelCells(table) {
  const titles = [...table.tHead.rows[0].cells].map((cell) => cell.textContent);
  for (const cell of table.querySelectorAll("td")) cell.dataset.label ??= titles[cell.cellIndex];
}

export function setUpSections(isGene) {
  isKnownName = isGene ?? isKnownName;
  document.querySelectorAll("table[data-listing]").forEach(makeInteractive);
  document.querySelectorAll(".listing table").forEach(labelCells);
  for (const details of document.querySelectorAll("details[data-table]"))
    whenOpened(details, async () =>
      plainTable(details.dataset.table, await unpacked(details.querySelector("script"))),
    );
  for (const place of document.querySelectorAll("[data-figure]")) {
    const save = () => saveSvg(place.dataset.figure, asDrawn(place.querySelector("svg")));
    keepColumnsInView(place.querySelector("svg"));
    place.before(el("div", { className: "save" }, button("Save SVG", save)));
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.onclick = (event) => {
      event.preventDefault(); // so that the address stays that of the open view
      goTo($(link.hash.slice(1)));
    };
  }
  $("copy-methods").onclick = (event) => {
    const blocks = [...$("methods-text").querySelectorAll("p, h3, li")];
    copy(event.target, blocks.map((block) => block.textContent).join("\n\n"));
  };
  addEventListener("beforeprint", () => {
    for (const part of document.querySelectorAll("details.picture")) part.open = true;
  });
  // A pasted column shows its first name, not the empty line after its last.
  addEventListener("paste", ({ target }) =>
    requestAnimationFrame(() => target.rows && target.scrollTo(0, 0)),
  );
  setUpPrinting();
}
