"""The quiz: a few of the merges, chosen for what they teach."""

import numpy as np

from w2v_viz.engine.steps.huffman import Building
from w2v_viz.scenes.huffman.forest import Forest
from w2v_viz.scenes.huffman.style import mention
from w2v_viz.scenes.scene import Question
from w2v_viz.scenes.typeset import Rich

MOST = 6  # questions


def worth_asking(building: Building) -> list[int]:
    """The first events of the merges to ask about.

    After the first merge, the best join a word to an inner node, and have only one right answer.
    One that repeats the counts of the merge before is left out, and so is the last.
    """
    tree, merges = building.tree, building.merges
    counts = tree.nodes.counts[tree.children]
    tied = np.append(counts[1:, 0] == counts[:-1, 1], False)[merges]  # with the next one to go
    mixed = (tree.children[merges] < tree.leaves).sum(axis=1) == 1
    fresh = np.diff(counts[merges], axis=0).any(axis=1) & (merges[1:] < len(counts) - 1)
    later = 1 + np.flatnonzero(fresh)
    best = later[np.lexsort((tied[later], ~mixed[later]))][: MOST - 1]
    return building.firsts[[0, *np.sort(best)]].tolist()


def question(forest: Forest, merge: int) -> Question:
    """Which two trees merge next. Any tied pair is right."""
    roots, counts, panel = forest.arrangement(merge).trees, forest.counts, forest.panel
    children = panel.tree.children[merge].tolist()
    first, second = (
        [f"tree:{root}" for root in roots if counts[root] == counts[child]] for child in children
    )
    named: list[Rich] = [[mention(panel, child), f" ({counts[child]:,})"] for child in children]
    explanation: list[Rich] = [
        "word2vec takes the two smallest: ",
        named[0],
        " and ",
        named[1],
        ".",
    ]
    if len({*first, *second}) > 2:
        explanation.append(
            " Any tied tree is as good; it prefers inner nodes, oldest first, then later "
            f"{panel.noun}s."
        )
    among = [f"tree:{root}" for root in roots]
    prompt = "Which two trees merge next? Click both of their roots."
    return Question(prompt, first, explanation, second=second, among=among)
