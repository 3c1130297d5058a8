// Clusters on a canvas: all of them for the map, or one for its own drawing.

const INK = "#1c2530";
const MARK = "#ffd21f";
const FONT = 'system-ui, "Segoe UI", Helvetica, Arial, sans-serif';
const NAMES_FROM = 13; // pixels to a unit of the map, from which proteins are named
const EDGES_FROM = 3.5; // and from which edges within clusters are drawn
const MOST_LABELS = 30; // of clusters on the map at once
const MOST_LINKS = 400; // between clusters; beyond this, only the open cluster's are drawn

class Drawing {
  constructor(canvas, clusters, { whole = false } = {}) {
    Object.assign(this, { canvas, clusters, whole, emphasis: null, stretch: whole ? 1 : 1.3 });
    const ranked = (logP) => [...clusters].sort((a, b) => (logP(a) ?? 0) - (logP(b) ?? 0));
    this.byTerm = ranked((cluster) => cluster.log10_p).filter((cluster) => cluster.colour !== data.grey);
    this.byScore = ranked((cluster) => cluster.score?.log10_p).filter((cluster) => cluster.score);
    this.observer = new ResizeObserver(() => this.fit());
    this.observer.observe(canvas);
    this.listen();
  }

  fit() {
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    const extent = (axis, sign) => this.clusters.reduce((most, c) => Math.max(most, sign * c[axis] + c.r), -Infinity);
    const [left, right, top, bottom] = [-extent("x", -1), extent("x", 1), -extent("y", -1), extent("y", 1)];
    [this.x, this.y] = [(left + right) / 2, (top + bottom) / 2];
    this.scale = this.fitted = Math.min((this.width - 16) / (right - left) / this.stretch, (this.height - 16) / (bottom - top), 56);
    this.redraw();
  }

  zoom(factor, px = this.width / 2, py = this.height / 2) {
    const [x, y] = this.toMap(px, py);
    this.scale = Math.min(Math.max(this.scale * factor, this.fitted), 80);
    [this.x, this.y] = [x - (px - this.width / 2) / this.scale / this.stretch, y - (py - this.height / 2) / this.scale];
    this.redraw();
  }

  zoomIn() {
    if (state.cluster) [this.x, this.y] = [state.cluster.top.x, state.cluster.top.y];
    this.zoom(1.7);
  }

  // Bring a cluster into view, if the reader has zoomed away from it.
  reveal(cluster) {
    if (!this.sees(cluster)) [this.x, this.y] = [cluster.x, cluster.y];
    this.redraw();
  }

  toMap = (px, py) => [this.x + (px - this.width / 2) / this.scale / this.stretch, this.y + (py - this.height / 2) / this.scale];
  toScreen = ({ x, y }) => [(x - this.x) * this.scale * this.stretch + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  sees = ({ x, y, r = 0 }) =>
    (Math.abs(x - this.x) - r) * this.scale * this.stretch < this.width / 2 && (Math.abs(y - this.y) - r) * this.scale < this.height / 2;

  at(event) {
    const [x, y] = this.toMap(event.offsetX, event.offsetY);
    const distance = (thing) => Math.hypot(thing.x - x, thing.y - y);
    const cluster = this.clusters.find((candidate) => distance(candidate) < candidate.r);
    const close = !this.whole || this.scale >= NAMES_FROM || cluster?.size === 1;
    const seat = cluster?.seats.find((candidate) => distance(candidate) < (cluster.size === 1 ? cluster.r : 0.6));
    return { cluster: this.whole ? cluster : null, seat, target: close ? seat?.protein : null };
  }

  listen() {
    const { canvas } = this;
    let start = null;
    canvas.onpointerdown = (event) => {
      start = { px: event.clientX, py: event.clientY, x: this.x, y: this.y, moved: false };
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.onpointermove = (event) => {
      if (!start) return this.hover(event);
      const [dx, dy] = [event.clientX - start.px, event.clientY - start.py];
      start.moved ||= Math.hypot(dx, dy) > 4;
      if (!start.moved) return;
      [this.x, this.y] = [start.x - dx / this.scale / this.stretch, start.y - dy / this.scale];
      $("tip").hidden = true;
      this.redraw();
    };
    canvas.onpointerup = (event) => {
      const clicked = start && !start.moved;
      start = null;
      if (!clicked) return;
      const { cluster, target } = this.at(event);
      $("tip").hidden = true;
      if (target) openProtein(target);
      else if (cluster) openCluster(cluster);
    };
    canvas.onpointercancel = () => (start = null);
    canvas.onpointerleave = () => ($("tip").hidden = true);
    canvas.ondblclick = (event) => this.zoom(2, event.offsetX, event.offsetY);
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.zoom(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 120), event.offsetX, event.offsetY);
    }, { passive: false });
  }

  hover(event) {
    const { cluster, seat } = this.at(event);
    const protein = seat?.protein;
    const lines = shown([
      cluster?.size > 1 && [titleOf(cluster), `Cluster ${cluster.cluster} · ${several(cluster.size, "protein")}`],
      protein && `${protein.symbol} · ${several(protein.partners.length, "partner")}`,
      protein?.value != null && `${data.measure.name}: ${rounded(protein.value)}`,
    ]);
    const tip = Object.assign($("tip"), { hidden: !lines.length, textContent: lines.join("\n") });
    tip.style.left = `${Math.min(event.clientX + 14, innerWidth - tip.offsetWidth - 20)}px`;
    tip.style.top = `${event.clientY + 16}px`;
    this.canvas.style.cursor = lines.length ? "pointer" : "grab";
  }

  redraw() {
    cancelAnimationFrame(this.frame);
    this.frame = requestAnimationFrame(() => this.paint(this.canvas, devicePixelRatio));
  }

  save(name) {
    const canvas = el("canvas");
    this.paint(canvas, 3, "#fff");
    el("a", { download: `${name}.png`, href: canvas.toDataURL() }).click();
  }

  paint(canvas, ratio, background) {
    if (!this.width) return;
    Object.assign(canvas, { width: this.width * ratio, height: this.height * ratio });
    const pen = (this.pen = canvas.getContext("2d"));
    pen.scale(ratio, ratio);
    if (background) Object.assign(pen, { fillStyle: background }).fillRect(0, 0, this.width, this.height);
    const clusters = this.clusters.filter(this.sees);
    const seats = clusters.flatMap((cluster) => cluster.seats).filter(this.sees);
    const radius = Math.min(Math.max(this.scale * (this.scale < 2 * EDGES_FROM ? 0.68 : this.whole ? 0.5 : 0.38), 1), 12);
    if (this.whole) this.paintDiscs(clusters);
    if (!this.whole || this.scale >= EDGES_FROM) this.paintEdges(clusters);
    for (const seat of seats) {
      const faded = this.emphasis ? !this.emphasis.has(seat.protein)
        : this.whole && seat.cluster === state.cluster?.top && !seat.protein.clusters.includes(state.cluster);
      const rim = state.colouring === "measure" ? "#8893a0" : "#fff";
      this.circle(seat, radius, faded ? "#e1e6ec" : seatColour(seat), radius > 2.5 && rim, 0.8);
    }
    const chosen = this.whole && state.protein ? state.protein.seats : [];
    for (const seat of chosen) {
      const ends = seat.protein.partners.map((partner) => partner.seats[0]);
      this.lines(ends.map((end) => [seat, end]), INK, 0.45, 1);
      for (const end of ends) this.circle(end, radius + 1, seatColour(end), INK, 1);
    }
    const marked = [...chosen, ...seats.filter((seat) => state.marked.has(seat.protein))];
    for (const seat of marked) {
      this.circle(seat, radius + 3, MARK, INK, 1.2);
      if (radius > 2.5) this.circle(seat, radius - 0.5, seatColour(seat));
    }
    this.paintLabels(seats, marked, radius);
  }

  paintDiscs(clusters) {
    const links = data.links.map((ends) => ends.map((i) => data.tops[i]));
    if (links.length <= MOST_LINKS) this.lines(links, "#8893a0", 0.4, 1);
    if (!state.protein) this.lines(links.filter((ends) => ends.includes(state.cluster?.top)), INK, 0.6, 1.2);
    for (const cluster of clusters) {
      if (cluster.size === 1) continue;
      this.circle(cluster, cluster.r * this.scale, "#fff");
      this.pen.globalAlpha = 0.16;
      this.circle(cluster, cluster.r * this.scale, clusterColour(cluster));
      this.pen.globalAlpha = 1;
    }
    if (state.cluster) this.circle(state.cluster.top, state.cluster.top.r * this.scale + 2, null, INK, 2);
  }

  paintEdges(clusters) {
    for (const { edges, size } of clusters) {
      const alpha = Math.min(Math.max(1.1 * (size / (edges.length || 1)), 0.14), 0.6);
      this.lines(edges, "#5d6977", this.whole ? alpha * 0.8 : alpha, this.whole ? 0.6 : 1);
    }
  }

  // Labels are placed in order of importance, and left out where they would collide.
  paintLabels(seats, marked, radius) {
    const { pen } = this;
    const taken = [];
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    const place = (lines, x, y, font, margin, rim) => {
      pen.font = `${font} ${FONT}`;
      const w = Math.max(...lines.map((line) => pen.measureText(line).width)) / 2 + (rim ? 4 : 0);
      const h = 6 * lines.length + (rim ? 2 : 0);
      x = Math.min(Math.max(x, w + 1), this.width - w - 1);
      y = Math.min(Math.max(y, h + 1), this.height - h - 1);
      if (taken.some((box) => Math.abs(box.x - x) < box.w + w + margin && Math.abs(box.y - y) < box.h + h + margin)) return false;
      taken.push({ x, y, w, h });
      if (rim) {
        pen.beginPath();
        pen.roundRect(x - w, y - h, 2 * w, 2 * h, 4);
        Object.assign(pen, { fillStyle: "#ffffffeb", strokeStyle: rim, lineWidth: 1.2 }).fill();
        pen.stroke();
      }
      Object.assign(pen, { strokeStyle: "#ffffffe6", fillStyle: INK, lineWidth: 3 });
      for (const draw of rim ? ["fillText"] : ["strokeText", "fillText"]) {
        lines.forEach((line, i) => pen[draw](line, x, y + 0.5 + 12 * (i - (lines.length - 1) / 2)));
      }
      return true;
    };
    const name = (seat, font, gap) => {
      const [x, y] = this.toScreen(seat);
      const text = [clipped(seat.protein.symbol, 28)];
      return place(text, x, y + radius + gap, font, 0) || place(text, x, y - radius - gap, font, 0);
    };
    for (const seat of marked.filter(this.sees).slice(0, 300)) name(seat, "bold 11px", 10);
    const named = !this.whole || this.scale >= NAMES_FROM;
    let left = MOST_LABELS;
    const ranked = state.colouring === "measure" ? this.byScore : this.byTerm;
    for (const cluster of this.whole && $("labels").checked ? new Set(shown([state.cluster?.top, ranked])) : []) {
      if (!left || cluster.size === 1 || !this.sees({ x: cluster.x, y: cluster.y })) continue;
      // A label stands on the top of its disc, and has its colour. It may not hide a far larger one.
      const [x, y] = this.toScreen(cluster);
      const r = cluster.r * this.scale;
      const lines = wrapped(titleOf(cluster), 22);
      const lift = r + 6 * lines.length - Math.min(r / 3, 12) + 2;
      const rim = state.colouring === "measure" ? "#5d6977" : clusterColour(cluster);
      const hides = (other) => other.size > 4 * cluster.size &&
        Math.hypot(other.x - cluster.x, other.y - cluster.y + lift / this.scale) < other.r + 14 / this.scale;
      if (cluster !== state.cluster?.top && this.clusters.slice(0, MOST_LABELS).some(hides)) continue;
      if (!place(lines, x, y - lift, "10.5px", r > 15 ? 1 : 7, rim)) continue;
      const foot = taken.at(-1).y + taken.at(-1).h;
      Object.assign(pen, { fillStyle: INK }).fill(new Path2D(`M${x - 4} ${foot}h8l-4 5z`));
      if (!named) taken.push({ x, y, w: r / 2, h: r / 2 });
      left--;
    }
    if (!named) return;
    const done = new Set(marked);
    for (const seat of seats.slice(0, 1500)) if (!done.has(seat)) name(seat, "10.5px", 7);
  }

  circle(place, radius, colour, rim, width) {
    const { pen } = this;
    pen.beginPath();
    pen.arc(...this.toScreen(place), radius, 0, 2 * Math.PI);
    if (colour) Object.assign(pen, { fillStyle: colour }).fill();
    if (rim) Object.assign(pen, { strokeStyle: rim, lineWidth: width }).stroke();
  }

  lines(pairs, colour, alpha, width) {
    const pen = Object.assign(this.pen, { strokeStyle: colour, globalAlpha: alpha, lineWidth: width });
    for (const [from, to] of pairs) {
      pen.beginPath();
      pen.moveTo(...this.toScreen(from));
      pen.lineTo(...this.toScreen(to));
      pen.stroke();
    }
    pen.globalAlpha = 1;
  }
}

const clipped = (text, most) => (text.length > most ? `${text.slice(0, most - 1)}…` : text);

function wrapped(text, width) {
  if (text.length <= width) return [text];
  const space = text.lastIndexOf(" ", width) > 0 ? text.lastIndexOf(" ", width) : text.indexOf(" ");
  return space < 0 ? [clipped(text, width + 6)] : [clipped(text.slice(0, space), width + 6), clipped(text.slice(space + 1), width + 4)];
}
