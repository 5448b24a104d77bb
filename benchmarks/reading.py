"""Time reading a text beside gensim's build_vocab, and on texts of awkward shapes.

    python -m benchmarks.reading corpus.txt [--repeats 3] [--shapes]

The corpus is plain UTF-8. Each run is a new process, timed after its imports and after the
compiled code has loaded. Memory is the rise in peak RSS during the run.
"""

import argparse
import os
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from io import BytesIO
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import numpy as np


def ours():
    from w2v_viz import read

    read(BytesIO(b"load the code\n" * 200_000))
    return lambda path: read(path).tokens


def gensim():
    from gensim.models import Word2Vec

    def run(path):
        model = Word2Vec()
        model.build_vocab(corpus_file=str(path))
        return model.corpus_total_words

    return run


def peak_mb():
    unit = 1e6 if sys.platform == "darwin" else 1e3
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit


def measure(reader, path):
    run = reader()
    before, start = peak_mb(), perf_counter()
    tokens = run(path)
    return perf_counter() - start, tokens, peak_mb() - before


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()


def report(name, runs):
    seconds, tokens, memory = map(median, zip(*runs, strict=True))
    print(f"{name:<26}{seconds:6.2f} s{seconds / tokens * 1e9:6.0f} ns/token{memory:6.0f} MB")
    return seconds


def write_shapes(corpus, folder):
    """The same text in other shapes, and one with far more words."""
    text = corpus.read_bytes()
    line = np.frombuffer(text.replace(b"\n", b" "), np.uint8)
    short = line.copy()
    short[np.flatnonzero(line == ord(" "))[2::3]] = ord("\n")
    random = np.random.default_rng(0)
    prose = np.frombuffer(text, np.uint8).copy()
    marked = random.choice(np.flatnonzero(prose[:-1] == ord(" ")), len(prose) // 50)
    prose[marked - 1] = random.choice(list(b",.;"), len(marked))  # in place of a last letter
    numbers = random.permutation(5_000_000) % 1_000_000
    shapes = {
        "one line": line,
        "three-word lines": short,
        "with punctuation": prose,
        "a million distinct words": " ".join(map("w{}".format, numbers.tolist())).encode(),
        "ten times the text": text * 10,
    }
    for name, content in shapes.items():
        (folder / name).write_bytes(content)
    os.sync()  # or the disk is still busy with these while the clock runs
    return list(shapes)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--shapes", action="store_true", help="time other shapes, not gensim")
    args = parser.parse_args()
    in_new_process(measure, ours, args.corpus)  # fills the compile cache and the disk cache
    if args.shapes:
        with TemporaryDirectory() as folder:
            names = in_new_process(write_shapes, args.corpus, Path(folder))
            for path in [args.corpus, *(Path(folder, name) for name in names)]:
                report(
                    path.name, [in_new_process(measure, ours, path) for _ in range(args.repeats)]
                )
        return
    rounds = [
        [in_new_process(measure, reader, args.corpus) for reader in (ours, gensim)]
        for _ in range(args.repeats)
    ]
    mine, theirs = map(
        report, ("w2v_viz read", "gensim build_vocab"), zip(*rounds, strict=True), strict=True
    )
    print(f"{theirs / mine:.1f} times as fast")


if __name__ == "__main__":
    main()
