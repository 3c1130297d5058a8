// The map on the page: it follows the open view, and can be moved, zoomed and saved.

import { addressOf, inView, state } from "./address.js";
import { $, fill, shown } from "./elements.js";
import { rounded, several } from "./format.js";
import { data, factsOf } from "./model.js";
import { pictureOf } from "./picture.js";
import { savePng, saveSvg } from "./saving.js";
import { sceneOf } from "./scene.js";

const WHOLE_VIEW = { x: 0, y: 0, zoom: 1 };
const mapped = { scene: null, view: WHOLE_VIEW, picture: null, frame: null };

// The zoom stays for as long as the cluster does.
export function drawMap() {
  const box = $("map");
  if (mapped.scene?.cluster !== inView())
    Object.assign(mapped, { scene: sceneOf(inView()), view: WHOLE_VIEW });
  if (matchMedia("print").matches && mapped.picture) return;
  const focused = box.contains(document.activeElement) && document.activeElement.dataset.label;
  mapped.picture = pictureOf(mapped.scene, mapped.view, box.clientWidth, box.clientHeight);
  fill(box, mapped.picture.element);
  if (focused) (box.querySelector(`[data-label="${focused}"]`) ?? box).focus({ preventScroll: true });
}

export const mapHas = (protein) => mapped.scene.times.has(protein);

function look(change) {
  mapped.view = { ...mapped.view, ...change };
  cancelAnimationFrame(mapped.frame);
  mapped.frame = requestAnimationFrame(drawMap);
}

const scaleNow = () => (mapped.picture.scale / mapped.picture.zoom) * mapped.view.zoom;
const moveBy = (dx, dy) => look({ x: mapped.view.x - dx / scaleNow(), y: mapped.view.y - dy / scaleNow() });

// The point under the pointer stays where it is.
function zoomBy(factor, [px, py] = mapped.picture.middle) {
  const zoom = Math.min(Math.max(mapped.view.zoom * factor, 1), 60);
  const [mx, my] = mapped.picture.middle;
  const share = mapped.view.zoom / zoom - 1;
  moveBy((px - mx) * share, (py - my) * share);
  look(zoom === 1 ? WHOLE_VIEW : { zoom });
}

function pointOf({ clientX, clientY }) {
  const { left, top } = $("map").getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// A protein can be clicked once it is large enough to aim at, or lies in no disc.
function under(event) {
  const [x, y] = pointOf(event);
  const label = event.target.closest("[data-label]")?.dataset.label;
  const disc = document.elementsFromPoint(event.clientX, event.clientY).find((node) => node.dataset.disc);
  const spot = label
    ? null
    : mapped.picture.spots.findLast((own) => Math.hypot(own.x - x, own.y - y) < own.r + 2);
  const cluster = data.clusterByNumber.get(Number(label ?? disc?.dataset.disc));
  return {
    cluster,
    protein: spot?.protein,
    isProtein: spot && (!cluster || spot.room >= 10 || spot.isMarked),
  };
}

function showTip(event) {
  const { cluster, protein } = under(event);
  const lines = shown([
    cluster && [cluster.name, factsOf(cluster).join(" · ")],
    protein && `${protein.symbol} · ${several(protein.partners.length, "partner")}`,
    mapped.scene.times.get(protein) > 1 &&
      `Drawn ${mapped.scene.times.get(protein)} times, once in each of its clusters`,
    protein?.value != null && `${data.measure.name}: ${rounded(protein.value)}`,
  ]);
  const tip = Object.assign($("tip"), { hidden: !lines.length, textContent: lines.join("\n") });
  tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
  tip.style.top = `${event.clientY + 16}px`;
  $("map").style.cursor = lines.length ? "pointer" : "grab";
}

function openUnder(event) {
  const { cluster, protein, isProtein } = under(event);
  if (isProtein) location.hash = addressOf({ cluster: state.cluster, protein });
  else if (cluster) location.hash = addressOf({ cluster, term: state.term });
}

// A drag only shifts what is drawn, and the picture is made again when it ends.
function followPointer(box) {
  let drag = null;
  const shift = (event) => [event.clientX - drag.x, event.clientY - drag.y];
  box.onpointerdown = (event) => {
    drag = { x: event.clientX, y: event.clientY, isDown: true };
  };
  box.onpointermove = (event) => {
    if (!drag?.isDown) return showTip(event);
    drag.hasMoved ||= Math.hypot(...shift(event)) > 4;
    if (!drag.hasMoved) return;
    box.setPointerCapture(event.pointerId);
    mapped.picture.content.setAttribute("transform", `translate(${shift(event)})`);
  };
  box.onpointerup = box.onpointercancel = (event) => {
    if (drag?.isDown && drag.hasMoved) moveBy(...(event.type === "pointerup" ? shift(event) : [0, 0]));
    drag = { ...drag, isDown: false };
  };
  box.onclick = (event) => {
    $("tip").hidden = true;
    if (!drag?.hasMoved && !event.target.closest("a")) openUnder(event);
  };
  box.onpointerleave = () => {
    $("tip").hidden = true;
  };
  box.ondragstart = (event) => event.preventDefault();
}

function onWheel(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  event.preventDefault();
  zoomBy(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 120), pointOf(event));
}

function onMapKey(event) {
  const moves = { ArrowLeft: [60, 0], ArrowRight: [-60, 0], ArrowUp: [0, 60], ArrowDown: [0, -60] };
  const zooms = { "+": 1.7, "=": 1.7, "-": 1 / 1.7 };
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key in zooms) zoomBy(zooms[event.key]);
  else if (event.key in moves && mapped.view.zoom > 1) moveBy(...moves[event.key]);
  else return;
  event.preventDefault();
}

// As it is on the screen, but of a fixed size, with a title and without links.
function savePicture(write) {
  const { cluster } = mapped.scene;
  const tops = data.clusters.filter((own) => !own.parent);
  const regions = data.regions.length ? `, in ${several(data.regions.length, "region")}` : "";
  const title = cluster.cluster
    ? [cluster.name, [...factsOf(cluster), `run ${data.run}`].join(" · ")]
    : [data.run, `${several(tops.length, "cluster")} at the top${regions}`];
  const side = mapped.scene.isNetwork ? Math.min(Math.max(110 * mapped.scene.radius, 480), 860) : 800;
  const width = mapped.scene.isNetwork ? side : 1100;
  const { element } = pictureOf(mapped.scene, mapped.view, width, side, title);
  for (const link of element.querySelectorAll("a")) link.replaceWith(...link.childNodes);
  const name = cluster.cluster
    ? `${cluster.isRegion ? "region" : "cluster"}-${Math.abs(cluster.cluster)}`
    : "map";
  write(`${data.run}-${name}`, element);
}

export function setUpMap() {
  const box = $("map");
  followPointer(box);
  box.addEventListener("wheel", onWheel, { passive: false });
  box.addEventListener("keydown", onMapKey);
  $("zoom-in").onclick = () => zoomBy(1.7);
  $("zoom-out").onclick = () => zoomBy(1 / 1.7);
  $("zoom-all").onclick = () => look(WHOLE_VIEW);
  $("save-svg").onclick = () => savePicture(saveSvg);
  $("save-png").onclick = () => savePicture(savePng);
  new ResizeObserver(() => look({})).observe(box);
}
