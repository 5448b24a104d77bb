// The player as an anywidget: its line to the kernel.

import { html } from "./dom.js";
import { Player } from "./player.js";

const reveal = (node) => node.scrollIntoView({ block: "nearest" });

function render({ model, el }) {
  const waiting = new Map();
  const view = Math.random().toString(36).slice(2); // replies go to every view of the model
  let asked = 0;
  let reporting, polling;

  const ask = (request) =>
    new Promise((resolve) => {
      const id = `${view}:${asked++}`;
      waiting.set(id, resolve);
      try {
        model.send({ ...request, id, version: model.get("outline").version });
      } catch {
        // With the kernel gone there is no reply, and the player says so if it needs one.
      }
    });

  const tell = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };

  // Python hears of the step once it rests: each message makes JupyterLab redraw its toolbar.
  const moved = (step) => {
    clearTimeout(reporting);
    reporting = setTimeout(
      () => player.awaited === null && step !== model.get("step") && tell("step", step),
      200,
    );
  };

  const edit = () => {
    if (document.fullscreenElement) document.exitFullscreen();
    tell("editing", !model.get("editing"));
    opening.disconnect();
    if (model.get("editing")) opening.observe(el.parentNode);
  };
  // The kernel opens the form, which may lie below the edge of the window.
  const opening = new ResizeObserver(
    ([{ target }]) => player.footer.edit.matches(":focus") && reveal(target),
  );
  // Shift+Enter centres the next cell, which leaves the top of a new view above the window.
  const arriving = new IntersectionObserver(([{ boundingClientRect, isIntersecting }]) => {
    if (boundingClientRect.height) arriving.disconnect();
    if (isIntersecting) reveal(el.closest(".jp-OutputArea-output") ?? el);
  });

  const poll = async () => {
    const { every } = model.get("outline");
    if (every && el.isConnected) {
      const { error } = await ask({ type: "poll" });
      if (error) player.say(error);
    }
    if (every && polling !== false) polling = setTimeout(poll, 1000 * every);
    else polling &&= undefined;
  };

  const step = model.get("step");
  const player = new Player(el, model.get("outline"), { ask, moved, edit });
  const listeners = {
    "msg:custom": (reply, buffers) => {
      player.receive(reply);
      waiting.get(reply.id)?.({ ...reply, buffers });
      waiting.delete(reply.id);
    },
    "change:outline": () => {
      player.load(model.get("outline"));
      polling ??= setTimeout(poll);
    },
    "change:step": () => {
      const current = player.outline === model.get("outline");
      if (current && model.get("step") !== player.frame.step) player.jump(model.get("step"));
    },
    "change:editing": () => {
      player.footer.edit.hidden = model.get("editing") === null;
      player.footer.edit.ariaExpanded = model.get("editing");
    },
  };
  for (const name in listeners) model.on(name, listeners[name]);
  listeners["change:editing"]();
  player.go(step);
  polling = setTimeout(poll);
  arriving.observe(player.root);

  const still = `.${model.get("outline").still}`;
  el.append(
    html(
      "style",
      {},
      `${still}, .jp-OutputArea-child:has(${still}):not(:has(.w2v-player)) { display: none; }`,
    ),
  );

  return () => {
    for (const timer of [reporting, polling]) clearTimeout(timer);
    polling = false;
    for (const observer of [opening, arriving]) observer.disconnect();
    for (const name in listeners) model.off(name, listeners[name]);
    player.dispose();
  };
}

export default { render };
