// Draw the names of proteins and the labels of clusters. Each is a link to its own view.

import { addressOf, state } from "./address.js";
import { clusterColour, INK, LINE } from "./colours.js";
import { el, svg } from "./elements.js";
import { data, strongerFirst } from "./model.js";
import { FONT_SIZE, placeLabels } from "./placing.js";

export const FONT = "Helvetica, Arial, sans-serif";
const ruler = el("canvas").getContext("2d");

export function textWidth(text, weight = "normal") {
  ruler.font = `${weight} ${FONT_SIZE}px ${FONT}`;
  return ruler.measureText(text).width;
}

const leaderLine = ({ leader: [from, to] }) =>
  svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, stroke: INK, "stroke-width": 0.7 });
const ring = ({ x, y, r }) => svg("circle", { cx: x, cy: y, r, fill: "none", stroke: INK });
const frame = ({ x, y, w, h }, style) =>
  svg("rect", { x: x - w, y: y - h, width: 2 * w, height: 2 * h, rx: 3, fill: "#fff", ...style });

function written({ lines, box, weight, size }) {
  const top = box.y + 0.35 * size - 0.56 * size * (lines.length - 1);
  return lines.map((line, i) =>
    svg("text", { x: box.x, y: top + 1.12 * size * i, "font-size": size, "font-weight": weight }, line),
  );
}

function nameTag(tag) {
  const href = addressOf({ cluster: state.cluster, protein: tag.anchor.protein });
  const style = { "fill-opacity": tag.anchor.isMarked ? 0.9 : 0.6 };
  return svg("a", { href, tabindex: -1, "data-name": "" }, frame(tag.box, style), written(tag));
}

function clusterTag(tag) {
  const { cluster, box } = tag;
  const stroke = state.colouring === "measure" ? LINE : clusterColour(cluster);
  const href = addressOf({ cluster, term: state.term });
  return svg(
    "a",
    { href, "aria-label": cluster.name, "data-label": cluster.cluster },
    frame({ ...box, w: box.w - 1, h: box.h - 1 }, tag.isFramed ? { stroke } : { "fill-opacity": 0 }),
    written(tag),
  );
}

// `spots` are the proteins, in pixels. `view` has the width and height, isPlain and hasKey.
export function labelsOf(scene, spots, toScreen, view) {
  const tests = state.cluster ? [] : (state.term?.tests ?? []);
  const { tags, rings } = placeLabels({
    ...view,
    textWidth,
    spots,
    isNetwork: scene.isNetwork,
    isLabelled: state.isLabelled,
    discs: Object.fromEntries([...scene.discs].map(([{ cluster }, disc]) => [cluster, toScreen(disc)])),
    parts: scene.cluster.layout.parts,
    ranked: state.colouring === "measure" ? data.ranked : [],
    enriched: tests.toSorted(strongerFirst).map((test) => test.cluster),
  });
  return {
    leads: [...tags.filter((tag) => tag.leader).map(leaderLine), ...rings.map(ring)],
    numbered: tags.filter((tag) => tag.isNumber).map((tag) => tag.cluster),
    tags: svg(
      "g",
      { "text-anchor": "middle", fill: INK },
      tags.map((tag) => (tag.cluster ? clusterTag(tag) : nameTag(tag))),
    ),
  };
}
