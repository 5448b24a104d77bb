"""w2v_viz beside gensim, file to vectors: same settings, same threads, alternately.

    python -m benchmarks.training CORPUS            CBOW and skip-gram x negatives and tree
    python -m benchmarks.training CORPUS --threads 1 --epochs 1 --size 300
    python -m benchmarks.training CORPUS --modes sg-negatives --share-negatives

Each run has a process of its own, timed from after its imports. gensim uses whichever of its two
input modes is faster on the start of the corpus. Quality is measured if W2V_VIZ_DATA names a
folder with eval/questions-words.txt and eval/wordsim353.tsv.
"""

import argparse
import os
import resource
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import geometric_mean, median
from tempfile import TemporaryDirectory

MODES = {
    "cbow-negatives": {"sg": 0, "hs": 0, "negative": 5, "alpha": 0.05},
    "sg-negatives": {"sg": 1, "hs": 0, "negative": 5, "alpha": 0.025},
    "cbow-tree": {"sg": 0, "hs": 1, "negative": 0, "alpha": 0.05},
    "sg-tree": {"sg": 1, "hs": 1, "negative": 0, "alpha": 0.025},
}
TESTS = ("questions-words.txt", "wordsim353.tsv")


def run(trainer, path, settings, judge=True):
    """Seconds, peak megabytes, analogy accuracy and WordSim-353 correlation."""
    if trainer == "w2v_viz":
        from w2v_viz import train

        start = time.perf_counter()
        vectors = train(Path(path), progress=False, **settings).vectors
        words, matrix = vectors.words, vectors.matrix
    else:
        from gensim.models.word2vec import LineSentence, Word2Vec

        start = time.perf_counter()
        source = str(path) if trainer == "corpus_file" else LineSentence(str(path))
        vectors = Word2Vec(**{trainer: source}, **settings).wv
        words, matrix = vectors.index_to_key, vectors.vectors
    seconds, megabytes = time.perf_counter() - start, peak_megabytes()

    if not (judge and (data := os.environ.get("W2V_VIZ_DATA"))):
        return seconds, megabytes, float("nan"), float("nan")
    from w2v_viz import Vectors

    scores = [Vectors(words, matrix).evaluate(Path(data, "eval", name)).score for name in TESTS]
    return seconds, megabytes, *scores


def peak_megabytes():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024  # Linux counts in kB


def apart(function, *arguments):
    """The result of a call made in a new process."""
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def faster_gensim_input(path, settings):
    """Also compiles w2v_viz for these settings, which startup.py times separately."""
    with TemporaryDirectory() as folder, Path(path).open("rb") as file:
        start = Path(folder, "start.txt")
        start.write_bytes(b"".join(file.readlines(4_000_000)))
        trial = settings | {"epochs": 5}  # with fewer, noise can pick the slower mode
        apart(run, "w2v_viz", start, trial, False)
        tries = ("corpus_file", "sentences") * 2
        return min((apart(run, name, start, trial, False)[0], name) for name in tries)[1]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", help="uncompressed text, tokens separated by spaces")
    parser.add_argument("--modes", nargs="+", choices=MODES, default=list(MODES))
    for name, default in {"threads": 2, "size": 100, "epochs": 5, "repeats": 3}.items():
        parser.add_argument(f"--{name}", type=int, default=default, help=f"default {default}")
    parser.add_argument("--share-negatives", action="store_true", help="which gensim cannot do")
    given = parser.parse_args()

    print(f"D = {given.size}, {given.epochs} epochs, {given.threads} threads.", end=" ")
    print(f"Medians of {given.repeats}; each pair is w2v_viz / gensim.\n")
    print("| Mode | Seconds | Speed (range) | Peak MB | Analogies, % | WordSim-353 | Input |")
    print("|---" * 7 + "|")
    ratios = []
    for mode in given.modes:
        settings = MODES[mode] | {"vector_size": given.size, "epochs": given.epochs}
        settings |= {"workers": given.threads, "min_alpha": settings["alpha"] * 1e-4}
        peer = faster_gensim_input(given.corpus, settings)
        pair = ("w2v_viz", settings | {"share_negatives": given.share_negatives}), (peer, settings)
        rounds = [
            [apart(run, trainer, given.corpus, own | {"seed": seed}) for trainer, own in pair]
            for seed in range(1, given.repeats + 1)  # gensim would otherwise repeat its seed
        ]
        ours, theirs = (
            [median(column) for column in zip(*runs, strict=True)]
            for runs in zip(*rounds, strict=True)
        )
        each = [b[0] / a[0] for a, b in rounds]
        ratios.append(theirs[0] / ours[0])
        print(
            f"| {mode} | {ours[0]:.1f} / {theirs[0]:.1f} "
            f"| {ratios[-1]:.1f}x ({min(each):.1f}-{max(each):.1f}) "
            f"| {ours[1]:.0f} / {theirs[1]:.0f} | {100 * ours[2]:.1f} / {100 * theirs[2]:.1f} "
            f"| {ours[3]:.3f} / {theirs[3]:.3f} | {peer} |",
            flush=True,
        )
    print(f"\nGeometric mean {geometric_mean(ratios):.1f}x, slowest {min(ratios):.1f}x")


if __name__ == "__main__":
    main()
