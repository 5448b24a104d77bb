// The canvas. It keeps one item for each key, and glides items to their places in a new frame.

import { assign, svg } from "./dom.js";
import { HeatmapMark } from "./heatmap.js";
import { PointsMark } from "./points.js";
import { LineMark, ShapeMark, TextMark, update } from "./shapes.js";

const KINDS = {
  text: TextMark,
  shape: ShapeMark,
  line: LineMark,
  heatmap: HeatmapMark,
  points: PointsMark,
};

export class Stage {
  constructor() {
    this.items = new Map();
    this.moves = [];
    this.rings = {};
    this.layer = svg("g", { class: "w2v-marks" });
    this.overlay = svg("g", { class: "w2v-rings" });
    this.node = svg("svg", { class: "w2v-stage", role: "group" }, this.layer, this.overlay);
  }

  setUp(outline, look) {
    this.look = look;
    assign(this.node, { viewBox: `0 0 ${outline.size.join(" ")}`, "aria-label": outline.title });
  }

  /** Draws marks, gliding for `duration` milliseconds. */
  draw(marks, duration) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) duration = 0;
    const old = this.items;
    const first = !old.size;
    const moving = new Set(this.moves.map(({ item }) => item));
    this.items = new Map();
    this.moves = [];
    for (const mark of marks) {
      let item = old.get(mark.key);
      const enters = item?.mark.kind !== mark.kind;
      if (enters) item = this.create(mark);
      else old.delete(mark.key);
      this.items.set(mark.key, item);
      if (item.mark === mark && !moving.has(item)) continue;
      if (item.mark !== mark) {
        item.mark = mark;
        item.style(mark);
      }
      const [from, to] = [item.at, mark.at ?? []];
      const glides =
        duration && from?.length === to.length && (item.glides || to.some((n, i) => n !== from[i]));
      const fades = enters && duration && !first;
      if (glides || fades) this.moves.push({ item, from, to, fades });
      update(item.node, { opacity: fades ? 0.2 * (mark.opacity ?? 1) : mark.opacity });
      if (glides) item.place(from, 0);
      else item.place((item.at = to));
    }
    for (const item of old.values()) item.node.remove();
    let next = this.layer.firstChild;
    for (const { node } of this.items.values()) {
      if (node === next) next = next.nextSibling;
      else this.layer.insertBefore(node, next);
    }
    this.glide(performance.now(), duration);
  }

  create(mark) {
    const node = svg("g", { "data-key": mark.key });
    return (node.item = Object.assign(new KINDS[mark.kind](node, this.look), { node }));
  }

  glide(start, duration) {
    cancelAnimationFrame(this.request);
    if (!this.moves.length) return;
    this.request = requestAnimationFrame(() => {
      const progress = 1 - (1 - Math.min(1, (performance.now() - start) / duration)) ** 3;
      for (const { item, from, to, fades } of this.moves) {
        if (fades) {
          update(item.node, { opacity: (0.2 + 0.8 * progress) * (item.mark.opacity ?? 1) });
          continue;
        }
        item.at = progress < 1 ? to.map((n, i) => from[i] + (n - from[i]) * progress) : to;
        item.place(item.at, progress);
      }
      if (progress === 1) this.moves = [];
      this.drawRings();
      this.glide(start, duration);
    });
  }

  /** Redraws heatmaps and maps, after a change of theme or of size. */
  repaint() {
    for (const item of this.items.values()) item.repaint?.();
  }

  /** The items under a pointer event, topmost first, and its place on the canvas. */
  under(event) {
    const { clientX, clientY } = event;
    const nodes = this.node.getRootNode().elementsFromPoint(clientX, clientY);
    const items = nodes
      .filter((node) => this.layer.contains(node))
      .map((node) => node.closest("[data-key]")?.item);
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      this.node.getScreenCTM().inverse(),
    );
    return { items: items.filter(Boolean), x, y };
  }

  /** Rings the marks that have one of `names` as key or tag. Each `kind` of ring has its style. */
  ring(kind, names) {
    this.rings[kind] = new Set(names);
  }

  drawRings() {
    const rings = [];
    for (const [kind, names] of Object.entries(this.rings)) {
      if (!names.size) continue;
      for (const item of this.items.values()) {
        if (nameOf(item.mark, names) !== undefined) rings.push(ringAround(item, kind));
        item.mark.rowTags?.forEach(
          (tag, row) => names.has(tag) && rings.push(ringAround(item, kind, row)),
        );
      }
    }
    if (rings.length || this.overlay.firstChild) this.overlay.replaceChildren(...rings);
  }
}

/** The first of a mark's key and tags that is in a set of names. */
export const nameOf = (mark, names) =>
  names.has(mark.key) ? mark.key : mark.tags?.find((tag) => names.has(tag));

function ringAround(item, kind, row) {
  const shared = { class: `w2v-${kind}`, "data-for": item.mark.key };
  if (item.probe) shared.style = "fill: none"; // a tint would falsify the colours
  if (item.trace) return svg("path", { ...shared, d: item.trace() });
  const [x, y, width, height, rx = 2, ry = 2] = item.bounds(row);
  return svg("rect", {
    ...shared,
    x: x - 1.5,
    y: y - 1.5,
    width: width + 3,
    height: height + 3,
    rx: rx + 1.5,
    ry: ry + 1.5,
  });
}
