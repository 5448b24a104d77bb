// A matrix as an image with one pixel for each cell, which the browser scales up. A canvas would
// be a layer of its own, and would split all that is drawn around it into more layers.

import { clamp, paint, svg, unpack } from "./dom.js";
import { update } from "./shapes.js";

/** ARGB pixels as the address of a BMP file, the one format that needs no encoder. */
function bitmap(width, height, pixels) {
  const start = 122;
  const file = new Uint8Array(start + pixels.byteLength);
  const header = new Uint32Array(30);
  header.set([file.length, 0, start, 108, width, -height, 1 | (32 << 16), 3]); // top row first
  header.set([0xff0000, 0xff00, 0xff, 0xff000000, 0x73524742], 13); // the channels, and "sRGB"
  file.set([0x42, 0x4d]);
  file.set(new Uint8Array(header.buffer), 2);
  file.set(new Uint8Array(pixels.buffer), start);
  let text = "";
  for (let i = 0; i < file.length; i += 8192)
    text += String.fromCharCode.apply(null, file.subarray(i, i + 8192));
  return `data:image/bmp;base64,${btoa(text)}`;
}

export class HeatmapMark {
  constructor(node, look) {
    this.look = look;
    this.image = svg("image", { class: "w2v-cells", preserveAspectRatio: "none" });
    this.grid = svg("path", { stroke: paint("paper") });
    this.border = svg("rect", { fill: "none", "stroke-width": 1.5, rx: 1 });
    node.append(this.image, this.grid, this.border);
  }

  style(mark) {
    update(this.border, { stroke: paint(mark.stroke) });
    this.repaint();
  }

  repaint() {
    const {
      shape: [height, width],
      scale,
      limit,
      data,
    } = this.mark;
    const ramp = this.look.ramps[scale];
    const inputs = [data, width, ramp, limit];
    if (inputs.every((input, i) => input === this.painted?.[i])) return;
    this.painted = inputs;
    this.values = unpack(data, Float32Array);
    const pixels = new Uint32Array(this.values.length);
    this.values.forEach((value, i) => {
      if (Number.isNaN(value)) return;
      const share = scale === "amount" ? value / limit : (value / limit + 1) / 2;
      const at = 3 * Math.round(254 * clamp(share, 0, 1));
      pixels[i] = (255 << 24) | (ramp[at] << 16) | (ramp[at + 1] << 8) | ramp[at + 2];
    });
    update(this.image, { href: pixels.some(Boolean) ? bitmap(width, height, pixels) : null });
  }

  place([x, y, width, height]) {
    const [rows, columns] = this.mark.shape;
    let d = "";
    if (Math.min(width / columns, height / rows) >= 8) {
      for (let i = 1; i < columns; i++) d += `M${x + (i * width) / columns} ${y}v${height}`;
    }
    if (height / rows >= 8) {
      for (let i = 1; i < rows; i++) d += `M${x} ${y + (i * height) / rows}h${width}`;
    }
    update(this.grid, { d });
    for (const node of [this.image, this.border]) update(node, { x, y, width, height });
  }

  bounds(row) {
    const [x, y, width, height] = this.at;
    const pitch = height / this.mark.shape[0];
    return row === undefined ? this.at : [x, y + row * pitch, width, pitch];
  }

  /** The cell under a point: its value as a tooltip, and its row's tag. */
  probe(px, py) {
    const [x, y, width, height] = this.at;
    const { shape, name = "", rows, columns, flat, rowTags } = this.mark;
    const row = clamp(Math.floor(((py - y) / height) * shape[0]), 0, shape[0] - 1);
    const column = clamp(Math.floor(((px - x) / width) * shape[1]), 0, shape[1] - 1);
    const value = this.values[row * shape[1] + column];
    const where = [rows?.[row] ?? row, columns?.[column] ?? column].slice(flat && !rows ? 1 : 0);
    const exact = String(Number(value?.toPrecision(7))).replaceAll("-", "−");
    const tip = `${name}[${where.join("\u200e, ")}\u200e] = ${exact}`;
    return { tip: Number.isNaN(value) ? "" : tip, tag: rowTags?.[row] };
  }
}
