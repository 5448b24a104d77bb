"""Each command, and each call that has no other benchmark, at three sizes.

    python -m benchmarks.features BOOK [--only PATTERN]

BOOK is a novel in plain text. The small text is the built-in story, and the large one is BOOK ten
times over. The models have 200, 70,000 and 700,000 words, 100 dimensions and random weights.
A call is timed once its code is loaded; a command is a new process. A "!" marks a wait of well over
a second before anything shows on stderr. `site` builds one lesson.
"""

import argparse
import os
import re
import shlex
import subprocess
import sys
import termios
import time
import warnings
from contextlib import chdir, redirect_stderr, suppress
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import w2v_viz as w2v
from w2v_viz.api.lab import lessons_folder
from w2v_viz.course import solutions
from w2v_viz.text import grammar
from w2v_viz.text.prose import read_text
from w2v_viz.text.sentences import without_licence

WORDS = (200, 70_000, 700_000)
# {text}, {model}, {vectors} and {lesson} are the names of files, and `model` is the model itself.
ROWS = [
    "w2v.read('{text}', paragraphs=True)",
    "w2v.read('{text}', tokenizer='characters')",
    "w2v.read('{text}', tokenizer=str.split)",
    "w2v.Model('{text}', hs=True)",
    "w2v.summarize('{text}')",
    "w2v.huffman('{text}').save('out.html')",
    "w2v.huffman('{text}').save('out.png')",
    "w2v.windows('{text}').save('out.pdf', steps=slice(10))",
    "w2v.updates('{text}').save('out.gif', steps=slice(10))",
    "w2v.worksheet('{text}').save('out.pdf')",
    "w2v.compare('{text}', {{'window': [2, 5]}}, epochs=1)",
    "model.save('out.npz')",
    "w2v.load('{model}').vectors",
    "model.snapshot()",
    "model.predict(['king', 'man'], topn=10)",
    "model.step(['king'], 'man')",
    "model.vectors.save('out.bin')",
    "model.vectors.save('out.txt')",
    "w2v.load_vectors('{vectors}')",
    "model.vectors.evaluate('grammar')",
    "model.vectors.evaluate([('king', 'man', 1), ('king', 'queen', 2)])",
    "w2v.builtin('grammar')",
    "w2v.broadcast((3, 1), (4,)).save('out.html')",
    "w2v.check(solutions.update)",
    "w2v.bug_hunt(mistakes='early_u')._repr_html_()",
    "w2v-viz --help",
    "w2v-viz train {text} --paragraphs -o out.bin",
    "w2v-viz similar {vectors} king",
    "w2v-viz similar {model} king",
    "w2v-viz evaluate {vectors} grammar",
    "w2v-viz summarize {text}",
    "w2v-viz export huffman {text} -o out.html",
    "w2v-viz export updates {text} -o out.png",
    "w2v-viz export worksheet {text} -o out.pdf --key key.pdf",
    "w2v-viz site {lesson} -o site",
]


class Stopwatch:
    """Stands in for stderr, and notes when something is first shown."""

    def __init__(self):
        self.start, self.first = time.perf_counter(), None

    def write(self, text):
        self.first = self.first or time.perf_counter()

    def flush(self):
        pass

    def cell(self):
        seconds = time.perf_counter() - self.start
        silent = self.first - self.start if self.first else seconds
        return f"{seconds:.2f}" + " !" * (silent > 1.25)  # a bar waits for a second


@cache
def text_file(book, size):
    story = "\n".join(" ".join(line) + "." for line in w2v.builtin("story"))
    novel, path = without_licence(read_text(book)), Path(f"text-{size}.txt")
    path.write_text([story, novel, novel * 10][size], "utf-8", newline="")
    return path


@cache
def model_of(size):
    asked = sorted({word for part in grammar.questions().values() for q in part for word in q})
    words = [*asked, *(f"word{n}" for n in range(WORDS[size] - len(asked)))]
    counts = 10**7 // np.arange(1, len(words) + 1)
    return w2v.Model(dict(zip(words, counts.tolist(), strict=True)), seed=0)


@cache
def saved(name, size):
    model = model_of(size)
    (model if name.endswith(".npz") else model.vectors).save(name := f"{size}-{name}")
    return name


def run_in_terminal(arguments, watch):
    screen, stderr = os.openpty()
    termios.tcsetwinsize(stderr, (24, 80))
    command = [sys.executable, "-m", "w2v_viz", *arguments]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=stderr) as process:
        os.close(stderr)
        with os.fdopen(screen, "rb", 0) as shown, suppress(OSError):  # Linux's end of a terminal
            while text := shown.read(4096):
                watch.write(text)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)


def measure(row, book, size):
    makers = {
        "text": partial(text_file, book),
        "model": partial(saved, "model.npz"),
        "vectors": partial(saved, "vectors.bin"),
        "lesson": lambda _: shlex.quote(str(lessons_folder() / "03-huffman.ipynb")),
    }
    with redirect_stderr(Stopwatch()):
        code = row.format(**{key: makers[key](size) for key in re.findall(r"{(\w+)}", row)})
        model = model_of(size) if row.startswith("model") else None
    with redirect_stderr(watch := Stopwatch()):
        if row.startswith("w2v-viz"):
            run_in_terminal(shlex.split(code)[1:], watch)
        else:
            eval(code, {"w2v": w2v, "model": model, "solutions": solutions})
    return watch.cell()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("book", type=Path)
    parser.add_argument("--only", default="", metavar="PATTERN", help="the rows that match it")
    given = parser.parse_args()
    book = given.book.resolve()
    warnings.simplefilter("ignore")
    os.environ["PYTHONPATH"] = str(Path(w2v.__file__).parents[1])  # for the commands
    print("| Seconds | Small | Real | Ten times |\n|---|---|---|---|")
    with TemporaryDirectory() as folder, chdir(folder):
        for row in filter(re.compile(given.only).search, ROWS):
            measure(row, book, 0)  # loads or compiles its code
            sizes = 3 if re.search("text|model|vectors", row) else 1
            cells = [measure(row, book, size) if size < sizes else "" for size in range(3)]
            name = row.format(text="TEXT", model="MODEL", vectors="VECTORS", lesson="LESSON")
            print(f"| `{name}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
