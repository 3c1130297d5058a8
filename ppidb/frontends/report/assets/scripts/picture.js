// A scene as SVG: the same for the screen, a file and paper.

import { isMarked, state } from "./address.js";
import { clusterColour, INK, LINE, MARK, valueColour } from "./colours.js";
import { svg } from "./elements.js";
import { FONT, labelsOf } from "./labels.js";
import { legendOf } from "./legend.js";
import { wrapped } from "./placing.js";

const LONGEST_UNIT = 60; // pixels, before any zoom
const PLAIN_UNIT = 22; // pixels, below which discs show a label in place of their proteins
const MOST_LINKS = 300; // between discs
const SMALLEST_DRAWN_APART = 3; // pixels; smaller dots of one colour are one path

const coordinates = ({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const segments = (pairs) => pairs.map(([a, b]) => `M${coordinates(a)}L${coordinates(b)}`).join("");

function edgesOf(scene, toScreen) {
  if (!scene.isNetwork && scene.edges.length > MOST_LINKS) return null;
  const path = (pairs, stroke, width) =>
    svg("path", {
      d: segments(pairs.map((ends) => ends.map(toScreen))),
      stroke,
      "stroke-width": width,
      fill: "none",
    });
  const isDense = !scene.isNetwork || scene.edges.length > 4 * scene.points.length;
  const chosen = state.protein ?? state.picked;
  const own = chosen ? scene.edges.filter((ends) => ends.some((end) => end.protein === chosen)) : [];
  return [path(scene.edges, isDense ? "#dde2e8" : "#b4bcc6", isDense ? 0.7 : 1), path(own, "#5d6977", 1.2)];
}

function discsOf(scene, toScreen, isPlain) {
  return [...scene.discs.values()].map((disc) => {
    const isTop = disc.cluster === disc.top;
    if (isPlain && !isTop) return null;
    const { x: cx, y: cy, r } = toScreen(disc);
    const fill = clusterColour(isPlain ? disc.top : disc.lead);
    const look = isPlain ? { "fill-opacity": 0.3, stroke: fill } : { "fill-opacity": 0.16 };
    const tint = svg("circle", { cx, cy, r, fill, ...look, "data-disc": disc.top.cluster });
    return [isTop && svg("circle", { cx, cy, r, fill: "#fff" }), tint];
  });
}

function shapeOf({ x, y, r, colour, isLinker, isCarrier, isFaded }) {
  const rim = {
    stroke: isCarrier || isLinker ? INK : LINE,
    "stroke-width": isCarrier ? Math.min(2.2, r / 2) : 0.6,
  };
  const style = {
    fill: colour,
    ...rim,
    opacity: isFaded ? 0.35 : null,
    "data-carrier": isCarrier ? "" : null,
  };
  const reach = 1.25 * r;
  return isLinker
    ? svg("path", {
        d: `M${x} ${y - reach}l${reach} ${reach}l${-reach} ${reach}l${-reach} ${-reach}z`,
        ...style,
      })
    : svg("circle", { cx: x, cy: y, r, ...style });
}

// Tens of thousands of dots would be too many elements, so the small ones are the round ends of paths.
function smallDotsOf(spots) {
  const paths = new Map();
  for (const spot of spots) {
    const look = `${spot.colour}|${Math.round(4 * spot.r) / 2}|${spot.isFaded ? 0.3 : 1}`;
    paths.set(look, `${paths.get(look) ?? ""}M${coordinates(spot)}h0`);
  }
  return [...paths].map(([look, d]) => {
    const [stroke, width, opacity] = look.split("|");
    return svg("path", { d, stroke, opacity, "stroke-width": width, "stroke-linecap": "round" });
  });
}

function proteinsOf(spots) {
  const isApart = (spot) => spot.r >= SMALLEST_DRAWN_APART || spot.isCarrier;
  const others = spots.filter((spot) => !spot.isMarked);
  const halo = ({ x: cx, y: cy, r }) =>
    svg("circle", { cx, cy, r: r + 3.5, fill: MARK, stroke: INK, "data-mark": "" });
  const marks = spots.filter((spot) => spot.isMarked);
  return {
    plain: [smallDotsOf(others.filter((spot) => !isApart(spot))), others.filter(isApart).map(shapeOf)],
    marked: [marks.map(halo), marks.map((spot) => shapeOf({ ...spot, isFaded: false }))],
  };
}

function spotOf(scene, point, { x, y }, scale) {
  const { protein } = point;
  const room = point.unit * scale;
  const isCarrier = state.carriers?.has(protein);
  const r = Math.min(
    Math.max(room * (scene.isNetwork || !point.top ? 0.3 : 0.55), isCarrier ? 2.2 : 0.6),
    10,
  );
  const colour = state.colouring === "measure" ? valueColour(protein.value) : clusterColour(point.lead);
  const isLinker = (point.lead ?? scene.cluster).linkers?.has(protein);
  return {
    protein,
    symbol: protein.symbol,
    holder: point.holder,
    x,
    y,
    r,
    room,
    colour,
    isLinker,
    isCarrier,
    isFaded: isCarrier === false,
    isMarked: isMarked(protein),
    isTwice: scene.times.get(protein) > 1,
  };
}

// Whether the proteins within discs have nothing to show that the discs do not.
const isAllAlike = (scene) =>
  !scene.isNetwork &&
  !state.term &&
  (state.colouring === "cluster" || (state.colouring === "complex" && !scene.hasRegions));

const titleLines = (title, width) =>
  title.flatMap((text, i) => wrapped(text, width / (i ? 6.5 : 8)).map((line) => [line, i ? 12 : 15]));

// `view` has the centre and the zoom. With a `title` it is for a file, and grows to hold that and a key.
// Also returns where each protein is, and the scale.
export function pictureOf(scene, view, width, height, title) {
  const free = title ? height : height - legendOf(scene, width, scene.points).height;
  const margin = scene.isNetwork ? 56 : 8;
  const scale = view.zoom * Math.min((Math.min(width, free) - margin) / 2 / scene.radius, LONGEST_UNIT);
  const toScreen = ({ x, y, r = 0 }) => ({
    x: width / 2 + (x - view.x) * scale,
    y: free / 2 + (y - view.y) * scale,
    r: r * scale,
  });
  const isPlain = isAllAlike(scene) && (scale < PLAIN_UNIT || view.zoom === 1);
  const isNear = ({ x, y }) => x > -20 && y > -20 && x < width + 20 && y < free + 20;
  const points = scene.points.filter((point) => !(isPlain && point.top) || isMarked(point.protein));
  const spots = points.map((point) => spotOf(scene, point, toScreen(point), scale)).filter(isNear);
  const { plain, marked } = proteinsOf(spots);
  const room = { width, height: free, isPlain, hasKey: Boolean(title) };
  const { leads, tags, numbered } = labelsOf(scene, spots, toScreen, room);
  const layers = [edgesOf(scene, toScreen), discsOf(scene, toScreen, isPlain), plain, leads, marked, tags];
  const content = svg("g", {}, layers);
  const lines = titleLines(title ?? [], width);
  const legend = legendOf(scene, width, points, title && numbered);
  const top = 19 * lines.length;
  const whole = title ? top + free + legend.height : height;
  legend.element.setAttribute("transform", `translate(0 ${top + free})`);
  const element = svg(
    "svg",
    { width, height: whole, viewBox: `0 0 ${width} ${whole}`, "font-family": FONT },
    svg("rect", { width, height: whole, fill: "#fff" }),
    lines.map(([line, size], i) => svg("text", { x: 4, y: 16 + 18 * i, "font-size": size, fill: INK }, line)),
    svg("svg", { y: top, width, height: free }, content),
    legend.element,
  );
  return { element, content, spots, scale, zoom: view.zoom, middle: [width / 2, free / 2] };
}
