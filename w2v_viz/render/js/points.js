// A map of points on a canvas, with zoom, pan, and as many labels as fit.

import { clamp, html, svg, unpack } from "./dom.js";
import { LabelLayout } from "./labels.js";
import { measure, update } from "./shapes.js";

const TOOLS = [
  ["Zoom in", "M6 10h8M10 6v8", 1.6],
  ["Zoom out", "M6 10h8", 1 / 1.6],
  ["Show all", "M6 6h8v8H6z", 0],
];

export class PointsMark {
  constructor(node, look) {
    this.look = look;
    this.canvas = html("canvas", { class: "w2v-map" });
    this.holder = svg("foreignObject", {}, this.canvas);
    this.tools = svg("g", { class: "w2v-zoom" }, ...TOOLS.map((tool, i) => this.tool(i, ...tool)));
    node.append(this.holder, this.tools);
    this.canvas.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    this.canvas.addEventListener("pointerdown", (event) => this.drag(event));
    this.canvas.addEventListener("dblclick", () => this.zoomBy(0));
  }

  tool(i, label, glyph, factor) {
    const click = (event) => {
      event.stopPropagation();
      this.zoomBy(factor);
    };
    const attributes = {
      transform: `translate(-22 ${2 + 22 * i})`,
      role: "button",
      "aria-label": label,
      click,
    };
    const box = svg("rect", { width: 20, height: 20, rx: 5 });
    return svg("g", attributes, svg("title", {}, label), box, svg("path", { d: glyph }));
  }

  style(mark) {
    const xy = unpack(mark.data, Float32Array);
    const glides = xy.length === this.xy?.length && xy.length <= 4000;
    this.from = glides ? { xy: this.xy, arrows: this.arrows } : null;
    this.to = xy;
    this.colorOf = unpack(mark.colorOf);
    this.strong = new Map(mark.strong);
    // The user's zoom lasts for as long as the axes hold still.
    if (String(mark.view) !== this.view)
      Object.assign(this, { zoom: 1, pan: [0, 0], view: String(mark.view) });
    this.glides = glides;
  }

  place([x, y, width, height], progress = 1) {
    const from = progress < 1 && this.from;
    const mix = (to, start) =>
      to.map((n, i) => (i in start && !isNaN(n) ? start[i] + (n - start[i]) * progress : n));
    this.xy = from ? mix(this.to, from.xy) : this.to;
    this.arrows = (this.mark.arrows ?? []).map((arrow, i) =>
      from?.arrows?.[i] ? mix(arrow, from.arrows[i]) : arrow,
    );
    update(this.holder, { x, y, width, height });
    update(this.tools, { transform: `translate(${x + width} ${y})` });
    this.repaint();
  }

  bounds() {
    return this.at;
  }

  /** Where in the box a point is drawn, given where it is without zoom, from the centre. */
  spot(x, y) {
    return [
      this.at[2] / 2 + this.pan[0] + x * this.zoom,
      this.at[3] / 2 + this.pan[1] + y * this.zoom,
    ];
  }

  /** Zooms about a point given from the centre of the box. A factor of 0 starts afresh. */
  zoomBy(factor, about = [0, 0]) {
    const zoom = factor ? clamp(this.zoom * factor, 0.5, 2000) : 1;
    this.pan = this.pan.map((pan, i) =>
      factor ? about[i] + ((pan - about[i]) * zoom) / this.zoom : 0,
    );
    this.zoom = zoom;
    this.repaintSoon();
  }

  /** The wheel scrolls the notebook as usual until the player has been clicked. */
  wheel(event) {
    if (!event.ctrlKey && !this.node.closest(".w2v-player").matches(":focus-within")) return;
    event.preventDefault();
    const box = this.canvas.getBoundingClientRect();
    const offset = [event.clientX - box.x - box.width / 2, event.clientY - box.y - box.height / 2];
    this.zoomBy(
      Math.exp(-event.deltaY / 300),
      offset.map((n) => (n * this.at[2]) / box.width),
    );
  }

  drag(down) {
    const start = this.pan;
    const scale = this.at[2] / this.canvas.getBoundingClientRect().width;
    this.dragged = false;
    this.canvas.setPointerCapture(down.pointerId);
    this.canvas.onlostpointercapture = () => (this.canvas.onpointermove = null);
    this.canvas.onpointermove = (move) => {
      const moved = [move.clientX - down.clientX, move.clientY - down.clientY];
      if (!(this.dragged ||= Math.hypot(...moved) > 4)) return;
      this.pan = start.map((pan, i) => pan + moved[i] * scale);
      this.repaintSoon();
    };
  }

  repaintSoon() {
    cancelAnimationFrame(this.request);
    this.request = requestAnimationFrame(() => this.repaint());
  }

  repaint() {
    const [, , width, height] = this.at;
    const sharp = this.look.scale * devicePixelRatio;
    update(this.canvas, { width: Math.round(width * sharp), height: Math.round(height * sharp) });
    const pen = this.canvas.getContext("2d");
    pen.setTransform(sharp, 0, 0, sharp, 0, 0);
    pen.clearRect(0, 0, width, height);
    const plain = [];
    const strong = new Map();
    for (let i = 0; i < this.xy.length / 2; i++) {
      const [x, y] = this.spot(this.xy[2 * i], this.xy[2 * i + 1]);
      if (!(x >= 0 && x <= width && y >= 0 && y <= height)) continue;
      if (this.strong.has(i)) strong.set(i, { i, x, y });
      else plain.push({ i, x, y });
    }
    const first = [...this.strong.keys()].map((i) => strong.get(i)).filter(Boolean);
    this.shown = first.concat(plain);
    this.drawDots(pen, plain, first);
    for (const arrow of this.arrows) this.drawArrow(pen, arrow);
    if (this.mark.labels) this.drawLabels(pen, width, height);
  }

  drawDots(pen, plain, strong) {
    const { colors, radius = 0 } = this.mark;
    const crowded = plain.length > 3000; // squares are ten times quicker, and too small to tell
    const dot = (x, y, r) => {
      pen.beginPath();
      pen.arc(x, y, r, 0, 2 * Math.PI);
      pen.fill();
    };
    pen.globalAlpha = plain.length > 200 ? 0.6 : 1;
    colors?.forEach((color, index) => {
      pen.fillStyle = this.look.colors[color];
      for (const { i, x, y } of plain) {
        if ((this.colorOf[i] ?? 0) !== index) continue;
        if (crowded) pen.fillRect(Math.round(x - 1), Math.round(y - 1), 2, 2);
        else dot(x, y, radius);
      }
    });
    pen.globalAlpha = 1;
    for (const { i, x, y } of strong.toReversed()) {
      pen.fillStyle = this.look.colors[this.strong.get(i)];
      dot(x, y, radius + 2);
    }
  }

  drawArrow(pen, [x0, y0, x1, y1, color]) {
    const [from, to] = [this.spot(x0, y0), this.spot(x1, y1)];
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    const head = Math.min(9, length);
    pen.save();
    pen.translate(...to);
    pen.rotate(Math.atan2(to[1] - from[1], to[0] - from[0]));
    pen.fillStyle = this.look.colors[color];
    pen.fillRect(-length, -1, length - 0.8 * head, 2);
    pen.fill(new Path2D(`M0 0L${-head} ${0.45 * head}V${-0.45 * head}z`));
    pen.restore();
  }

  drawLabels(pen, width, height) {
    const { labels } = this.mark;
    const layout = new LabelLayout(width, height);
    TOOLS.forEach((_, i) => layout.take(width - 24, width, 12 + 22 * i));
    for (const { i, x, y } of this.shown) if (this.strong.has(i)) layout.take(x - 1, x + 1, y);
    Object.assign(pen, { strokeStyle: this.look.colors.paper, lineWidth: 3, lineJoin: "round" });
    this.labelled = [];
    for (const { i, x, y } of this.shown.slice(0, 4000)) {
      const strong = this.strong.has(i);
      if (!labels[i] || !(strong || layout.isFree(x, x, y, 0))) continue;
      const letters = [...labels[i]];
      const label = letters.length > 20 ? `${letters.slice(0, 19).join("")}…` : labels[i];
      const font = `${strong ? "bold " : ""}12px ${this.look.fonts.sans}`;
      const rows = !strong ? 0 : this.labelled.length ? 1 : 4; // the first must not be boxed in
      const spot = layout.place(x, y, measure(label, font), rows);
      if (!spot) continue;
      Object.assign(pen, { font, fillStyle: this.look.colors[this.strong.get(i) ?? "muted"] });
      // A label above or below its dot would otherwise seem to name one that is nearer.
      const away = spot.middle - y;
      if (away) pen.fillRect(x - 0.75, y, 1.5, away - 6 * Math.sign(away));
      pen.strokeText(label, spot.left, spot.middle + 4);
      pen.fillText(label, spot.left, spot.middle + 4);
      this.labelled.push({ i, ...spot });
    }
    this.node.setAttribute("aria-label", this.labelled.map(({ i }) => labels[i]).join(", "));
  }

  /** The label under a place, or else the point nearest to it. */
  probe(px, py) {
    const [x, y] = [px - this.at[0], py - this.at[1]];
    let index = this.labelled?.find(
      (l) => x >= l.left && x <= l.left + l.w && Math.abs(y - l.middle) < 7,
    )?.i;
    let nearest = index === undefined ? 10 : 4;
    for (const point of this.shown) {
      const distance = Math.abs(point.x - x) + Math.abs(point.y - y);
      if (distance < nearest) [nearest, index] = [distance, point.i];
    }
    return { index, tip: this.mark.labels?.[index], missed: index === undefined };
  }
}
