// The page of a run: connects its controls, and shows whatever the address says.

import { addressOf, inView, linkTo, noteSettings, readAddress, state } from "./address.js";
import { showClusters } from "./clusters.js";
import { showDetails } from "./details.js";
import { $, fill, goTo } from "./elements.js";
import { count, several } from "./format.js";
import { setUpListings } from "./listings.js";
import { drawMap, mapHas, setUpMap } from "./map.js";
import { data, unpack } from "./model.js";
import { indexNames, isGene, proteinNamed, proteinsIn } from "./names.js";
import { showPredictions } from "./predictions.js";
import { showRanking } from "./ranking.js";
import { setUpSearch } from "./search.js";
import { setUpSections } from "./sections.js";
import { followInTree, setUpTree } from "./tree.js";

let origin = null; // where the focus returns when the panel closes

function applySettings() {
  const { proteins, misses } = proteinsIn($("highlight").value);
  Object.assign(state, {
    marked: proteins,
    misses,
    colouring: $("colouring").value,
    isLabelled: $("labels").checked,
  });
  showRanking();
}

// How many of the highlighted proteins the map shows.
function showMarks() {
  const { marked, misses } = state;
  const outside = inView() === data.whole ? 0 : [...marked].filter((own) => !mapHas(own)).length;
  const where = `, of which ${count(outside)} outside this ${inView().isRegion ? "region" : "cluster"}`;
  fill(
    $("highlighted"),
    marked.size > 0 && `${several(marked.size, "protein")} highlighted${outside ? where : ""}.`,
    outside > 0 && [" ", linkTo({}, "Show all")],
    misses && marked.size ? ` ${misses}` : misses || null,
  );
}

function rememberSettings() {
  const [marks, colouring] = [$("highlight"), $("colouring")];
  noteSettings({
    marks: marks.value === marks.defaultValue ? null : marks.value,
    colour: colouring.selectedIndex ? colouring.value : null,
  });
}

// The focus goes to a panel that opens, unless the reader is walking the tree; and back when it closes.
function moveFocus() {
  const panel = $("details");
  if (panel.hidden) return (origin?.isConnected ? origin : $("map")).focus();
  if (!$("tree").contains(document.activeElement)) panel.focus({ preventScroll: true });
  const { top, bottom } = $("map").getBoundingClientRect();
  if (top < 0 || bottom > innerHeight) $("explorer").scrollIntoView();
}

function showAddress(event) {
  const { marks, colouring, faults } = readAddress();
  Object.assign($("address-fault"), { hidden: !faults.length, textContent: faults.join(" ") });
  const [box, menu] = [$("highlight"), $("colouring")];
  const before = [box.value, menu.value].join();
  box.value = marks ?? box.value;
  if ([...menu.options].some((option) => option.value === colouring)) menu.value = colouring;
  if (!event || before !== [box.value, menu.value].join()) applySettings();
  if (!faults.length) rememberSettings();
  const hadFocus = $("path").contains(document.activeElement);
  const isNew = showDetails();
  followInTree();
  drawMap();
  showMarks();
  if (faults.length) $("address-fault").scrollIntoView({ block: "nearest" });
  if ((isNew || hadFocus) && (event || !$("details").hidden)) moveFocus();
}

function setUpControls() {
  const unique = (protein) => (proteinNamed(protein.symbol) === protein ? protein.symbol : protein.name);
  $("highlight").defaultValue = data.highlighted.map((i) => unique(data.proteins[i])).join(", ");
  $("settings").oninput = () => {
    applySettings();
    rememberSettings();
    showDetails();
    drawMap();
    showMarks();
  };
  $("to-tree").onclick = () => goTo($("tree").querySelector('[tabindex="0"]') ?? $("tree"), "nearest");
  $("to-panel").onclick = () => goTo($($("details").hidden ? "leaders" : "details"), "nearest");
  $("to-search").onclick = () => $("search").focus();
  addEventListener("click", ({ target }) => {
    const link = target.closest('a[href^="#"]');
    if (link && !link.closest("#details, #path, nav")) origin = link.closest("#found") ? $("search") : link;
  });
  addEventListener("keydown", (event) => {
    if (event.key === "Escape" && !$("details").hidden) location.hash = addressOf({});
  });
  addEventListener("hashchange", showAddress);
}

unpack().then(() => {
  $("waiting").remove();
  indexNames();
  setUpControls();
  setUpTree();
  setUpMap();
  setUpSearch();
  showAddress();
  showClusters();
  showPredictions();
  setUpListings();
  setUpSections(isGene);
  document.body.dataset.ready = "true";
});
