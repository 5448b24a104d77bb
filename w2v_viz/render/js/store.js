// The frames that the browser has, and which to ask for next.

const AHEAD = 24; // a page is fetched when fewer stops than this are ready in front
const BEHIND = 12;
const PAGE = 60;
const WHOLE = 600; // a scene this short is fetched whole once it is used, to outlive the kernel
const MOST = 4000;

export class Store {
  /** `ask(request)` resolves when the kernel has answered. An exported page has none. */
  constructor(outline, ask) {
    Object.assign(this, { outline, ask, frames: new Map() });
    for (const page of outline.pages) this.add(page);
  }

  /** Turns a page of differences into whole frames, which share their unchanged marks. */
  add(page) {
    const start = "base" in page[0] ? this.frames.get(page[0].base)?.marks : [];
    if (!start) return; // it was made for another view of the same widget
    const marks = new Map(start.map((mark) => [mark.key, mark]));
    let keys = [...marks.keys()];
    for (const { put = [], order, ...frame } of page) {
      for (const patch of put) {
        const mark = { ...marks.get(patch.key), ...patch };
        for (const name in patch) if (patch[name] === null) delete mark[name];
        marks.set(patch.key, mark);
      }
      if (order) {
        const [at, count, inserted] = order;
        const kept = new Set(inserted);
        for (const key of keys.slice(at, at + count)) if (!kept.has(key)) marks.delete(key);
        keys = keys.toSpliced(at, count, ...inserted);
      }
      this.frames.delete(frame.step);
      this.frames.set(frame.step, { ...frame, marks: keys.map((key) => marks.get(key)) });
    }
    if (!this.ask) return;
    for (const oldest of this.frames.keys()) {
      if (this.frames.size <= MOST) break;
      this.frames.delete(oldest);
    }
  }

  /** The first frame that is missing within `reach` stops of `frame`, as a request for a page. */
  gap(frame, level, forward, reach, count) {
    for (let i = 0; i < reach; i++) {
      const [base, step] = [frame.step, frame.stops[level][Number(forward)]];
      frame = this.frames.get(step);
      if (!frame) return { step, base, level, forward, count };
    }
    return null;
  }

  wanted({ frame, level, used, roaming }) {
    if (roaming) return this.gap(frame, level, true, 2, 3) || this.gap(frame, level, false, 1, 2);
    const { first, last, levels } = this.outline;
    const missing = (step) => !this.frames.has(step) && { step, level: 0, forward: true, count: 1 };
    return (
      this.gap(frame, level, true, 4, PAGE) ||
      this.gap(frame, level, false, 2, BEHIND) ||
      this.gap(frame, level, true, AHEAD, PAGE) ||
      this.gap(frame, level, false, BEHIND, PAGE) ||
      missing(first) ||
      missing(last) ||
      levels
        .map(
          (_, other) => this.gap(frame, other, true, 1, 4) || this.gap(frame, other, false, 1, 2),
        )
        .find(Boolean) ||
      (used && last < WHOLE && this.gap(this.frames.get(first), 0, true, last, PAGE))
    );
  }

  /**
   * Fetches what is needed most: the `awaited` step alone, or else a page near `frame`. One
   * request of each kind is in flight at most, so a jump never queues behind more than one page.
   * While the player is `roaming`, another jump is likely, so only the nearest steps are fetched.
   */
  fetch(player, then) {
    const { awaited, level } = player;
    const lane = awaited === null ? "page" : "jump";
    if (!this.ask || this[lane] || (lane === "page" && this.failed)) return;
    const request =
      lane === "jump" ? { step: awaited, level, forward: true, count: 1 } : this.wanted(player);
    if (!request) return;
    this[lane] = true;
    const base = request.base ?? player.frame?.step;
    this.ask({ type: "fetch", ...request, base: this.frames.has(base) ? base : null }).then((reply) => {
      this[lane] = false;
      this.failed ||= !reply.page;
      then(reply);
    });
  }
}
