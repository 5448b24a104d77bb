"""How quick each view is in real JupyterLab, with Chromium on PATH.

    python -m benchmarks.views                 classroom sizes, twenty views, a new kernel, saving
    python -m benchmarks.views CORPUS          also each view on a real text, which has "king"
    python -m benchmarks.views --only huffman  the rows that match this pattern

Times are in milliseconds, and end when the browser has painted. Steps and jumps give their
median and their worst. A figure over its target has a "!".
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

from tests.browser.driver import chromium
from tests.browser.lab import jupyter_lab

CLASSROOM = [f"w2v.{view}()" for view in ("hashing", "unigram", "windows", "huffman", "updates")]
SMALL = [*CLASSROOM, "toy.inspect('king')"]
TOY = "toy = w2v.train(w2v.builtin('kingdom'), min_count=1, sample=0, seed=0, progress=False)"
LARGE = [
    *(
        f"w2v.{view}(corpus, min_count=5{focus})"
        for view in ("hashing", "unigram", "windows", "huffman", "updates")
        for focus in ("", ", focus='king'")
    ),
    "model.inspect('king', source=corpus)",
]
SAVED = [f"w2v.{view}(corpus, min_count=5)" for view in ("windows", "huffman")] + LARGE[-1:]
TRAINED = "w2v.train(corpus, hs=True, negative=5, epochs=1, progress=False)"
TIMED_SAVE = "from time import time; t = time(); s.save('s.html'); seconds = time() - t"
COLUMNS = ["View", "Steps", "Appears", "Up front, kB", "Step", "Worst step", "Frame of a glide"]
COLUMNS += ["Jump", "Worst jump"]

# Each time ends when the browser has laid out and painted the frame that shows the change.
HELPERS = """() => {
    window.frame = () => new Promise(requestAnimationFrame);
    window.painted = () => new Promise((resolve) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(performance.now());
        port2.postMessage(0);
    });
    window.until = async (test) => {
        do await frame(); while (!test());
        return painted();
    };
    window.pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
}"""
# Runs all cells. Gives the time until the first new player shows and until the last cell is done,
# and the size of all that the kernel sent, which includes still pictures and prefetched steps.
RUN = """async () => {
    const { anyMessage } = panel.sessionContext.session.kernel;
    const messages = [];
    const note = (_, { msg, direction }) => direction === "recv" && messages.push(msg);
    anyMessage.connect(note);
    const old = document.querySelector(".w2v-player");
    const start = performance.now();
    const running = jupyterapp.commands.execute("notebook:run-all-cells");
    const shown = await until(() => (document.querySelector(".w2v-player") ?? old) !== old);
    await running;
    const done = await until(() => true);
    await pause(200);
    anyMessage.disconnect(note);
    return [shown - start, done - start, new Blob([JSON.stringify(messages)]).size];
}"""
STEPS = """async (root) => {
    const { player } = root;
    const [steps, glides] = [[], []];
    let waits = 0;
    player.jump(Math.max(0, Math.min(player.frame.step, player.outline.last - 15)));
    await pause(300);
    for (let i = 0; i < Math.min(15, player.outline.last); i++) {
        await frame();
        let start = performance.now();
        root.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
        waits += player.awaited !== null;
        steps.push((await painted()) - start);
        if (player.stage.moves.length) {
            await new Promise((resolve) => {
                const { request } = player.stage;
                cancelAnimationFrame(request);
                requestAnimationFrame(() => resolve((start = performance.now())));
                player.stage.glide(start, 100);
            });
            glides.push((await painted()) - start);
        }
        await pause(130);
    }
    return [steps, glides, waits];
}"""
JUMPS = """async (root, targets) => {
    const times = [];
    for (const target of targets) {
        await pause(150);
        const start = performance.now();
        root.player.jump(target);
        times.push((await until(() => root.player.awaited === null)) - start);
    }
    return times;
}"""


def judged(value, target):
    return f"{value:,.{int(target < 100)}f}{' !' * (value > target)}"


def measure(lab, expression, within):
    """Print a view's row. It runs once untimed, so that its code is loaded."""
    lab.run(f"s = {expression}; s")
    shown, _, sent = lab.page.evaluate(RUN)
    root, total = lab.player().root, lab.value("len(s)")
    jumps = root.evaluate(JUMPS, np.random.default_rng(0).integers(total, size=6).tolist())
    steps, glides, waits = root.evaluate(STEPS)
    figures = [
        judged(shown, within),
        judged(sent / 1000, 2000),
        judged(median(steps), 16),
        judged(max(steps), 16) + f" ({waits} waited for the kernel)" * bool(waits),
        judged(median(glides), 16) if glides else "–",
        judged(median(jumps), 100),
        judged(max(jumps), 100),
    ]
    print(f"| `{expression}` | {total:,} | {' | '.join(figures)} |")


def twenty_views(lab):
    lab.execute(*CLASSROOM)
    lab.set_cells(*CLASSROOM * 4)
    _, done, sent = lab.page.evaluate(RUN)
    root = lab.player(-1).root
    step = median(root.evaluate(STEPS)[0])
    print(f"Twenty views: all run in {done:,.0f} ms and {sent / 1000:,.0f} kB;", end=" ")
    print(f"a step of the last takes {judged(step, 16)} ms")


def new_kernel(lab):
    for expression in ("w2v.huffman()", "w2v.updates()"):
        lab.restart_kernel()
        lab.set_cells(f"import w2v_viz as w2v; {expression}")
        shown, done, _ = lab.page.evaluate(RUN)
        print(
            f"New kernel: `{expression}` shows in {shown:,.0f} ms, and its cell ends in {done:,.0f}"
        )


def saving(lab, expressions):
    for expression in expressions:
        lab.execute(f"s = {expression}", TIMED_SAVE)
        print(f"Saving `{expression}` as HTML takes {lab.value('seconds'):.1f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", nargs="?", type=Path)
    parser.add_argument("--model", type=Path, help="a model of the corpus, to save training one")
    parser.add_argument(
        "--only", default="", help='a pattern for rows, "twenty", "kernel" or "saving"'
    )
    options = parser.parse_args()
    sys.stdout.reconfigure(line_buffering=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyter_lab(browser, Path(folder)) as lab,
    ):
        lab.page.evaluate(HELPERS)
        lab.execute("import w2v_viz as w2v", TOY)
        print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
        for expression in SMALL:
            if re.search(options.only, expression):
                measure(lab, expression, 500)
        if options.corpus:
            model = f"w2v.load({str(options.model.resolve())!r})" if options.model else TRAINED
            lab.execute(f"corpus = w2v.read({str(options.corpus.resolve())!r})", f"model = {model}")
            for expression in LARGE:
                if re.search(options.only, expression):
                    measure(lab, expression, 1000)
        print()
        if re.search(options.only, "saving"):
            saving(lab, ["w2v.updates()", *(SAVED if options.corpus else ())])
        for part in (twenty_views, new_kernel):  # the last forgets the corpus
            if re.search(options.only, part.__name__):
                part(lab)


if __name__ == "__main__":
    main()
