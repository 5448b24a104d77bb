// The player: which step is on screen, and how it moves. It knows nothing about any lesson.

import { Bar, Footer } from "./controls.js";
import { clamp, html, styled } from "./dom.js";
import { handleKey } from "./keys.js";
import { Look } from "./look.js";
import { Pointer } from "./pointer.js";
import { Quiz } from "./quiz.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";

const PACE = 1500; // milliseconds a step, at speed 1
const GLIDE = 320;
const REST = 500; // after which a jump is taken to be the last
const PAINT = 30; // fetching ahead waits so long, or the kernel would compete with the drawing
const PATIENCE = 1200;
const NO_ANSWER = "Waiting for the kernel. If it has stopped or restarted, rerun this cell.";

export class Player {
  /**
   * `host` may have: `ask(request)`, which resolves to the kernel's reply; `moved(step)`;
   * `edit()`, to open the form; and `fills`, if the player has the window to itself.
   */
  constructor(parent, outline, host) {
    Object.assign(this, { host, level: 0, speed: 1, playing: false, drawnAt: 0 });
    this.stage = new Stage();
    this.quiz = new Quiz(
      this.stage,
      () => this.pointer.move(null),
      () => this.move(true),
      (step) => this.jump(step),
    );
    this.pointer = new Pointer(this.stage, this.quiz, (key, index) =>
      this.request({ type: "act", key, index }),
    );
    this.bar = new Bar(this);
    this.footer = new Footer(this);
    this.caption = html("div", {
      class: "w2v-caption",
      "aria-live": "polite",
      "aria-atomic": true,
    });
    this.notice = html("div", { class: "w2v-notice", role: "alert", hidden: "" });
    const rows = [this.bar.node, this.caption, this.quiz.node, this.stage.node, this.footer.node];
    this.card = html("div", { class: "w2v-card" }, ...rows, this.pointer.tip, this.notice);
    this.root = html(
      "div",
      {
        // MathJax would typeset a user's `$x$`, and JupyterLab would take the keys.
        class: "w2v-player tex2jax_ignore mathjax_ignore",
        "data-lm-suppress-shortcuts": true,
        tabindex: 0,
        role: "application",
        dir: "ltr",
        keydown: (event) => handleKey(this, event),
        keyup: ({ key }) => (this.clicked &&= key !== "Tab"),
        pointerdown: () => (this.clicked = true),
      },
      this.card,
    );
    this.root.player = this;
    parent.append(this.root);
    this.look = new Look(this.root, outline, () => this.stage.repaint());
    this.look.scale = 1;
    this.resizer = new ResizeObserver(() => this.fit());
    for (const node of [this.root, this.card]) this.resizer.observe(node);
    this.load(outline);
  }

  /** Starts on a scene, or replaces the one on screen. */
  load(outline) {
    this.level = outline.quiz
      ? 0
      : Math.max(0, outline.levels.indexOf(this.outline?.levels[this.level]));
    this.outline = outline;
    this.store = new Store(outline, this.host.ask);
    this.root.ariaLabel = outline.title;
    this.root.classList.toggle("w2v-bare", outline.bare);
    this.stage.setUp(outline, this.look);
    for (const part of [this.bar, this.footer, this.quiz]) part.setUp(outline);
    this.frame = null;
    this.play(false);
    this.go(outline.step);
  }

  /** Takes a page that the kernel has sent, asked for or not. */
  receive({ version, page }) {
    if (page && version === this.outline.version) this.store.add(page);
    if (this.awaited !== null && this.store.frames.has(this.awaited)) this.go(this.awaited);
  }

  go(step) {
    step = clamp(step, this.outline.first, this.outline.last);
    const frame = this.store.frames.get(step);
    const late = step === this.awaited; // it has been waited for, so it does not glide as well
    if (frame || this.awaited === null) this.expect(!frame);
    this.awaited = frame ? null : step;
    if (frame && frame !== this.frame) this.draw(frame, late || this.outline.jumps);
    this.bar.show(step);
    this.roam(late && !this.playing);
  }

  /** Fetches: sparingly just after a jump, and in full once the player rests or steps. */
  roam(roaming) {
    clearTimeout(this.resting);
    this.roaming = roaming;
    if (roaming) this.resting = setTimeout(() => this.roam(false), REST);
    if (this.awaited === null) setTimeout(() => this.fetch(), PAINT);
    else this.fetch();
  }

  fetch() {
    const { store } = this;
    store.fetch(this, (reply) => {
      if (store !== this.store) return;
      if (reply.page) return this.fetch();
      this.jump(this.frame.step);
      this.say(reply.error);
    });
  }

  draw(frame, atOnce) {
    const now = performance.now();
    const duration = atOnce ? 0 : Math.min(GLIDE, 0.8 * (now - this.drawnAt));
    Object.assign(this, { frame, drawnAt: now });
    this.stage.draw(frame.marks, duration < 60 ? 0 : duration);
    const caption = JSON.stringify(frame.caption);
    if (caption !== this.captioned) this.caption.replaceChildren(...styled(frame.caption));
    this.captioned = caption;
    this.footer.show(frame);
    this.quiz.show(frame);
    if (frame.question) this.pointer.cursor = null;
    this.pointer.refresh();
    this.root.dataset.step = frame.step;
    this.host.moved?.(frame.step);
    if (this.playing) this.play(frame.step < this.outline.last && !this.quiz.asking, true);
  }

  jump(step) {
    this.used = true;
    this.play(false);
    this.go(step);
  }

  /** One stop on or back. Single steps add up while a frame is on its way. */
  move(forward) {
    if (forward && this.quiz.asking) return this.quiz.nudge();
    const from = this.awaited ?? this.frame.step;
    if (!this.level && !this.outline.quiz) return this.jump(from + (forward ? 1 : -1));
    this.jump(this.frame.stops[this.level][Number(forward)]);
  }

  /** Starts or stops playing. While it plays, each frame that is drawn `continues` it. */
  play(on, continues = false) {
    clearTimeout(this.timer);
    if (on && this.quiz.asking) return this.quiz.nudge();
    this.playing = on && this.outline.last > this.outline.first;
    this.caption.ariaLive = this.playing && this.speed > 1 ? "off" : "polite";
    if (this.frame) this.bar.show(this.awaited ?? this.frame.step);
    if (!this.playing) return;
    this.used = true;
    const { step, stops } = this.frame;
    const next = () =>
      this.go(step === this.outline.last ? this.outline.first : stops[this.level][1]);
    this.timer = setTimeout(next, continues ? PACE / this.speed : 0);
  }

  setLevel(level) {
    this.level = level;
    if (this.playing) this.play(true, true);
    this.fetch();
  }

  /** Asks the kernel to do something at this step, and shows its error or its silence. */
  async request(request, working) {
    this.expect(!working);
    this.say(working);
    const reply = await this.host.ask({ ...request, step: this.frame.step });
    this.expect(false);
    this.say(reply.error);
    return reply;
  }

  async save(kind, many) {
    const working =
      "Making the file… If nothing comes and the kernel has stopped, rerun this cell.";
    const { name, buffers } = await this.request(
      { type: "save", kind, many, theme: this.look.name },
      working,
    );
    if (!name) return;
    const href = URL.createObjectURL(new Blob(buffers));
    html("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  expect(waiting) {
    clearTimeout(this.doubt);
    this.say();
    if (waiting) this.doubt = setTimeout(() => this.say(NO_ANSWER), PATIENCE);
  }

  say(message = "") {
    if (message === this.notice.textContent) return;
    this.notice.hidden = !message;
    this.notice.textContent = message;
  }

  async toggleFullScreen() {
    try {
      await (this.root.matches(":fullscreen")
        ? document.exitFullscreen()
        : this.root.requestFullscreen());
    } catch {
      this.say("Full screen is not allowed here. Save a web page and open that instead.");
    }
  }

  /** Scales the whole card to a full screen, or to the window of an exported page. */
  fit() {
    const { root, card } = this;
    const fills = Boolean(this.host.fills) || root.matches(":fullscreen");
    root.classList.toggle("w2v-fills", fills);
    const scale = fills
      ? Math.min(root.clientWidth / card.offsetWidth, root.clientHeight / card.offsetHeight)
      : 1;
    card.style.scale = fills ? scale : "";
    if (!(scale > 0) || scale === this.look.scale) return;
    this.look.scale = scale;
    this.stage.repaint();
  }

  dispose() {
    this.play(false);
    this.expect(false);
    clearTimeout(this.resting);
    this.look.dispose();
    this.resizer.disconnect();
  }
}
