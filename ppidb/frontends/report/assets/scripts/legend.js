// The key beneath a picture. It is part of the SVG, so it is saved and printed with it.

import { isMarked, state } from "./address.js";
import { clusterColour, INK, LINE, MARK, STATUS_COLOURS } from "./colours.js";
import { shown, svg } from "./elements.js";
import { rounded } from "./format.js";
import { textWidth } from "./labels.js";
import { data } from "./model.js";
import { FONT_SIZE, numberOf, wrapped } from "./placing.js";

const KEY_ROW = 18;
const widthOf = (text) => textWidth(text) + 2;
const keyText = (x, text, down = 0) => svg("text", { x, y: 4 + down }, text);

function key(text, style, isSquare) {
  const sign = isSquare
    ? svg("path", { d: "M5 -6l6 6l-6 6l-6 -6z", ...style })
    : svg("circle", { cx: 5, r: 4.5, ...style });
  return { text, sign };
}

// Text that is wider than the picture runs on below.
function measured({ text, sign, ...own }, most) {
  if (!sign) return { ...own, below: 0 };
  const lines = wrapped(text, (most - 30) / 6.2);
  const parts = [sign, lines.map((line, i) => keyText(14, line, 13 * i))];
  return { width: 26 + Math.max(...lines.map(widthOf)), below: 13 * (lines.length - 1), parts };
}

function colourBar() {
  const { name, low, high, stops } = data.measure;
  const [before, after] = [`${name}: ≤ ${rounded(low)}`, `≥ ${rounded(high)}`];
  const x = widthOf(before) + 4;
  const ramp = stops.map((colour, i) => svg("stop", { offset: i / 2, "stop-color": colour }));
  const parts = [
    svg("linearGradient", { id: "colour-scale" }, ramp),
    keyText(0, before),
    svg("rect", { x, y: -5, width: 90, height: 10, fill: "url(#colour-scale)" }),
    keyText(x + 94, after),
  ];
  return { width: x + 108 + widthOf(after), parts };
}

function colourKeys({ cluster, isNetwork, parts, hasRegions }) {
  const plain = (text, colour) => key(text, { fill: colour });
  if (state.colouring === "measure") return [colourBar(), key("no value", { fill: "#fff", stroke: LINE })];
  if (state.colouring === "complex") return Object.entries(STATUS_COLOURS).map((entry) => plain(...entry));
  if (isNetwork && !parts.length) return [plain("member", cluster.colour)];
  if (isNetwork)
    return [parts.map((part) => plain(part.name, part.colour)), plain("other members", data.grey)];
  const coloured = cluster.layout.parts.find((part) => part.colour !== data.grey);
  return [
    coloured &&
      plain(`a ${hasRegions && !state.term ? "region" : "cluster"} (colours repeat)`, coloured.colour),
    plain("no label, or in no cluster here", data.grey),
  ];
}

// `points` are the proteins that are drawn, and `numbered` the discs that show only their numbers.
export function legendOf(scene, width, points, numbered = []) {
  const hasTwice = points.some(({ protein }) => scene.times.get(protein) > 1);
  const keys = shown([
    colourKeys(scene),
    scene.cluster.linkers?.size > 0 && key("linker", { fill: "#fff", stroke: INK }, true),
    state.term && key(`carries ${state.term.name}`, { fill: "#fff", stroke: INK, "stroke-width": 2 }),
    points.some(({ protein }) => isMarked(protein)) && key("highlighted", { fill: MARK, stroke: INK }),
    hasTwice && key("* drawn in each of its clusters", { fill: "none" }),
    numbered
      .toSorted((a, b) => Math.abs(a.cluster) - Math.abs(b.cluster))
      .map((own) => key(`${numberOf(own.cluster)} ${own.name}`, { fill: clusterColour(own) })),
  ]).map((own) => measured(own, width));
  let [x, y, below] = [4, KEY_ROW / 2, 0];
  const placed = keys.map((own) => {
    if (x > 4 && x + own.width > width) [x, y, below] = [4, y + below + KEY_ROW, 0];
    [x, below] = [x + own.width, Math.max(below, own.below)];
    return svg("g", { transform: `translate(${x - own.width} ${y})` }, own.parts);
  });
  const element = svg("g", { "font-size": FONT_SIZE, fill: "#48535f" }, placed);
  return { height: y + below + KEY_ROW / 2, element };
}
