// Which proteins and clusters are labelled in a picture, and where. `ppidb figure` runs this file too,
// so it imports nothing and uses nothing of a browser. Lengths are in pixels.
//
// A box is a centre (x, y), with half its width (w) and half its height (h). A circle has r in their place.
// No label covers a protein, another label or another cluster's disc.

export const FONT_SIZE = 11;
const SMALL_FONT = 9.5; // within a disc that has no room for more
const MOST_NAMED = 600;
const MOST_MARKS_NAMED = 40; // on a map, which more names would bury
const MOST_LABELS = 60;
const MOST_LED = 12; // labels at the end of a long line
const MOST_RANKED = 10;
const RINGED = 28; // a ranked cluster of a smaller radius gets a ring
const CELL = 32; // of the grid in which things are looked up
const TURNS = [90, 270, 0, 180, 45, 135, 315, 225, 20, 160, 200, 340, 65, 115, 245, 295].map((degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
]);

export function clipped(text, most) {
  const characters = [...text];
  return characters.length > most ? `${characters.slice(0, most - 1).join("")}…` : text;
}

export const numberOf = (cluster) => (cluster < 0 ? `R${-cluster}` : `${cluster}`); // R for a region

// Lines of at most so many characters, but for a longer word.
export function wrapped(text, width) {
  const lines = [""];
  for (const word of text.split(/(?<= |[a-z]{3}[-/])(?!…)/)) {
    if (lines.at(-1) && (lines.at(-1) + word).trim().length > width) lines.push("");
    lines[lines.length - 1] += word;
  }
  return lines.map((line) => line.trim());
}

const within = (value, reach) => Math.max(-reach, Math.min(value, reach));

// The point of a box that is nearest to another point.
const nearest = (box, { x, y }) => ({
  x: box.x + within(x - box.x, box.w),
  y: box.y + within(y - box.y, box.h),
});
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const gapTo = (box, circle) => apart(nearest(box, circle), circle) - circle.r;
const touches = (box, other) =>
  "r" in other
    ? gapTo(box, other) < 0.5
    : Math.abs(box.x - other.x) < box.w + other.w && Math.abs(box.y - other.y) < box.h + other.h;

// Points along a line, as circles.
function along([from, to]) {
  const n = Math.ceil(apart(from, to) / 4);
  return Array.from({ length: Math.max(n - 1, 0) }, (_, i) => ({
    x: from.x + ((to.x - from.x) * (i + 1)) / n,
    y: from.y + ((to.y - from.y) * (i + 1)) / n,
    r: 0.5,
  }));
}

// Boxes and circles, by the cells that they reach into.
class Layer {
  constructor({ width, height }, things = []) {
    Object.assign(this, { width, height, cells: new Map() });
    for (const thing of things) this.add(thing);
  }

  keys({ x, y, r, w = r, h = r }, margin) {
    const keys = [];
    const [left, top] = [x - w, y - h].map((edge) => Math.floor(Math.max(edge - margin, 0) / CELL));
    const [right, bottom] = [Math.min(x + w + margin, this.width), Math.min(y + h + margin, this.height)];
    for (let i = left; i * CELL <= right; i++)
      for (let j = top; j * CELL <= bottom; j++) keys.push(1000 * i + j);
    return keys;
  }

  add(thing) {
    for (const key of this.keys(thing, 0)) {
      if (this.cells.has(key)) this.cells.get(key).push(thing);
      else this.cells.set(key, [thing]);
    }
  }

  some(place, test, margin = 1) {
    return this.keys(place, margin).some((key) => this.cells.get(key)?.some(test));
  }

  meets(box, besides) {
    return this.some(box, (other) => other !== besides && touches(box, other));
  }
}

// What a picture holds so far.
class Space {
  constructor(view) {
    const reach = (spot) => (spot.isMarked ? spot.r + 4 : spot.r * (spot.isLinker ? 1.25 : 1) + 0.5);
    this.view = view;
    this.dots = new Layer(
      view,
      view.spots.map((spot) => ({ x: spot.x, y: spot.y, r: reach(spot), spot })),
    );
    this.discs = new Layer(
      view,
      view.parts.map((part) => view.discs[part.cluster]),
    );
    this.labels = new Layer(view);
    this.leaders = new Layer(view);
  }

  holds({ x, y, w = 0, h = 0 }) {
    return x >= w && y >= h && x + w <= this.view.width && y + h <= this.view.height;
  }

  measured(lines, { weight = "normal", size = FONT_SIZE, padding = 0 } = {}) {
    const widths = lines.map((line) => (this.view.textWidth(line, weight) * size) / FONT_SIZE);
    const half = { w: Math.max(...widths) / 2 + 1 + padding, h: 0.58 * size * lines.length + padding };
    return { lines, weight, size, half };
  }

  isFree(box) {
    return this.holds(box) && ![this.dots, this.labels, this.leaders].some((layer) => layer.meets(box));
  }

  take(tag) {
    this.labels.add(tag.box);
    for (const point of tag.leader ? along(tag.leader) : []) this.leaders.add(point);
    return tag;
  }

  // The first free box around a circle, at the least of the gaps. `isClear(box)` says if it needs no line.
  beside(anchor, text, gaps, { fits = () => true, isClear = () => false }) {
    const { w, h } = text.half;
    for (const gap of gaps) {
      for (const [dx, dy] of TURNS) {
        const [x, y] = [anchor.x + (anchor.r + gap) * dx, anchor.y + (anchor.r + gap) * dy];
        const box = { x: x + w * within(3 * dx, 1), y: y + h * within(3 * dy, 1), w, h };
        if (!this.isFree(box) || !fits(box)) continue;
        if (isClear(box)) return this.take({ ...text, anchor, box });
        if (gap < 6) continue; // a line would be too short to see
        const end = nearest(box, anchor);
        const share = anchor.r / apart(anchor, end);
        const start = { x: anchor.x + share * (end.x - anchor.x), y: anchor.y + share * (end.y - anchor.y) };
        const isCrossing = along([start, end]).some(({ x, y }) =>
          this.labels.meets({ x, y, w: 0.5, h: 0.5 }),
        );
        if (!isCrossing) return this.take({ ...text, anchor, box, leader: [start, end] });
      }
    }
    return null;
  }

  // In a disc that shows no protein.
  inside(anchor, text) {
    const { w, h } = text.half;
    const isWithin = text.lines.every((line, i) => {
      const reach = (Math.abs(i - (text.lines.length - 1) / 2) + 0.4) * 1.16 * text.size;
      return Math.hypot(this.measured([line], text).half.w - 1, reach) <= anchor.r;
    });
    const box = { x: anchor.x, y: anchor.y, w, h };
    const fits = isWithin && this.isFree(box) && !this.discs.meets(box, anchor);
    return fits ? this.take({ ...text, anchor, box }) : null;
  }
}

// A name has a line to its protein unless that is clearly the nearest.
function placeName(space, spot) {
  const name = clipped(spot.symbol, 24) + (spot.isTwice ? "*" : "");
  const text = space.measured([name], { weight: spot.isMarked ? "bold" : "normal" });
  const gaps = spot.isMarked ? [5, 14, 28, 45, 70, 100] : [1.5, 8, 16, 26];
  const isClear = (box) => {
    const own = gapTo(box, spot);
    return own < 7 && !space.dots.some(box, (dot) => dot.spot !== spot && gapTo(box, dot) < own + 2, 9);
  };
  return space.beside(spot, text, gaps, { isClear });
}

function wholeInside(space, anchor, { name }) {
  for (const size of [FONT_SIZE, SMALL_FONT]) {
    const widest = Math.floor((3.6 * anchor.r) / size);
    for (const width of [widest, widest - 2, widest - 4]) {
      const tag = space.inside(anchor, space.measured(wrapped(name, width), { size }));
      if (tag) return tag;
    }
  }
  return null;
}

// Its number, where a key will name it; or else as many of its first words as fit.
function shortInside(space, anchor, { cluster, name }) {
  const words = name.split(" ");
  for (let n = space.view.hasKey ? 0 : Math.min(words.length - 1, 5); n > 0; n--) {
    const tag = wholeInside(space, anchor, { name: `${words.slice(0, n).join(" ").replace(/,$/, "")}…` });
    if (tag) return tag;
  }
  const tag = space.inside(anchor, space.measured([numberOf(cluster)], { size: SMALL_FONT }));
  return tag && { ...tag, isNumber: true };
}

// Outside every disc.
function ledOut(space, anchor, name) {
  const text = { ...space.measured(wrapped(clipped(name, 90), 22), { padding: 3.5 }), isFramed: true };
  const gaps = [6, 14, 26, 40, 58, 80, 105, 135, 170, 210, 255, 305, 360, 420];
  return space.beside(anchor, text, gaps, { fits: (box) => !space.discs.meets(box) });
}

function placeClusters(space, chosen) {
  const { isPlain } = space.view;
  const isOwn = ({ cluster }) => isPlain && space.view.discs[cluster.cluster];
  const inside = (place, own) => isOwn(own) && place(space, own.anchor, own.cluster);
  const tags = chosen.map(
    (own) => inside(wholeInside, own) || (own.cluster.cluster < 0 && inside(shortInside, own)),
  );
  let nLed = 0;
  chosen.forEach(({ cluster, anchor }, i) => {
    const isWorthALine = !isPlain || (cluster.cluster > 0 && cluster.label);
    if (!tags[i] && isWorthALine && nLed++ < MOST_LED) tags[i] = ledOut(space, anchor, cluster.name);
  });
  return chosen.map((own, i) => {
    const tag = tags[i] || inside(shortInside, own);
    return tag && { ...tag, cluster: own.cluster };
  });
}

// Its disc; or, for a part of a cluster that is drawn as a network, its members' centre.
function anchorOf({ discs, spots }, cluster) {
  if (discs[cluster.cluster]) return discs[cluster.cluster];
  const holder = cluster.path.findLast((above) => discs[above.cluster]).cluster;
  const own = spots.filter((spot) => spot.holder === holder && cluster.members.includes(spot.protein));
  const mean = (axis) => own.reduce((sum, spot) => sum + spot[axis], 0) / own.length;
  return { x: mean("x"), y: mean("y"), r: 0 };
}

// The first that are `enriched`; or else `ranked`; or else the parts, of which those with a label come first.
function chosenClusters(view) {
  const isDrawn = (cluster) => cluster.path.some((above) => view.discs[above.cluster]);
  const leading = [view.enriched, view.ranked].map((own) => own.filter(isDrawn)).find((own) => own.length);
  const parts = [true, false].flatMap((has) => view.parts.filter((part) => Boolean(part.label) === has));
  const chosen = leading?.slice(0, MOST_RANKED) ?? parts;
  return chosen.map((cluster) => ({ cluster, anchor: anchorOf(view, cluster) }));
}

// Marked proteins are named first. Then come clusters, and other proteins if they have room. The `view` has:
//   width, height, textWidth(text, weight)
//   isNetwork    whether it shows proteins with their edges, and not discs
//   isPlain      whether its discs show only their marked proteins
//   isLabelled   false to name only the marked proteins
//   hasKey       whether a key will name the discs that show a number
//   spots        the proteins, in the order of naming: x, y, r, room, symbol, isMarked, isTwice, protein, holder
//   discs        x, y and r, by the cluster's number, which for a region is negative
//   parts, ranked, enriched   clusters, in order: cluster, name, label, members, path
// A tag has its `lines`, `size`, `weight` and `box`, its `anchor` or `cluster`, and perhaps a `leader` line.
export function placeLabels(view) {
  const { isNetwork, isLabelled } = view;
  const space = new Space(view);
  const seen = view.spots.filter((spot) => space.holds(spot));
  const chosen = (isLabelled ? chosenClusters(view) : []).filter(({ anchor }) => space.holds(anchor));
  const rings = chosen
    .filter(
      ({ cluster, anchor }) =>
        view.ranked.some((own) => own.cluster === cluster.cluster) && anchor.r < RINGED,
    )
    .map(({ anchor }) => ({ ...anchor, r: anchor.r + 3 }));
  const marked = seen.filter((spot) => spot.isMarked).slice(0, MOST_NAMED);
  const named = isNetwork || marked.length <= MOST_MARKS_NAMED ? marked : [];
  const tags = named.map((spot) => placeName(space, spot));
  for (const ring of rings) space.discs.add(ring);
  tags.push(...placeClusters(space, chosen.slice(0, MOST_LABELS)));
  const roomy = seen.filter((spot) => isLabelled && !spot.isMarked && spot.room >= (isNetwork ? 10 : 16));
  for (const spot of roomy.slice(0, MOST_NAMED)) tags.push(placeName(space, spot));
  return { tags: tags.filter(Boolean), rings };
}
