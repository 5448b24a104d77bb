"""`check` on the exercises before the update, each written in several ways."""

import heapq
import math
from collections import Counter
from functools import reduce
from random import Random  # noqa: F401 (an edit below uses it)

import numpy as np
import pytest

import w2v_viz as w2v
from tests.course.students import edited


def hash_loop(word, size):
    h = 0
    for byte in word.encode():
        h = (h * 257 + byte) & 0xFFFFFFFFFFFFFFFF
    return h % size


def hash_in_uint64(word: Text, size):  # noqa: F821 (Python lets a student leave it undefined)
    data = np.frombuffer(word.encode(), np.uint8)
    return reduce(lambda h, byte: h * np.uint64(257) + byte, data, np.uint64(0)) % np.uint64(size)


def hash_as_polynomial(text, slots):
    return sum(byte * 257**i for i, byte in enumerate(text.encode()[::-1])) % 2**64 % slots


def vocabulary(tokens, min_count):
    counts = {}
    for token in tokens:
        counts[token] = counts.get(token, 0) + 1
    kept = [word for word in counts if counts[word] >= min_count]
    return sorted(kept, key=lambda word: -counts[word])


def vocabulary_with_counts(tokens, min_count):
    return {word: n for word, n in Counter(tokens).most_common() if n >= min_count}


def huffman_heap(counts):
    ties = iter(range(1000))
    heap = [(count, next(ties), word) for word, count in counts.items()]
    heapq.heapify(heap)
    while len(heap) > 1:
        a, b = heapq.heappop(heap), heapq.heappop(heap)
        heapq.heappush(heap, (a[0] + b[0], next(ties), (a[2], b[2])))

    def walk(node, code):
        if isinstance(node, str):
            return {node: code}
        return walk(node[0], code + "0") | walk(node[1], code + "1")

    return walk(heap[0][2], "")


def huffman_by_sorting(counts):
    """Gives lists of bits, in the words' order."""
    codes = {word: [] for word in counts}
    trees = [[word] for word in counts]
    while len(trees) > 1:
        trees.sort(key=lambda tree: sum(counts[word] for word in tree), reverse=True)
        small, large = trees.pop(), trees.pop()
        for word in small + large:
            codes[word].insert(0, int(word in small))
        trees.append(small + large)
    return list(codes.values())


def keep(count, total, sample):
    if not sample:
        return 1
    share = count / total
    return min((math.sqrt(share / sample) + 1) * sample / share, 1)


def keep_in_float32(count, total, sample):
    ratio = np.float32(sample * total / count if sample else 1)
    return np.clip(ratio**0.5 + ratio, 0, 1)


def keeps(probability, draw, limit):
    return probability > draw / limit


def context_loop(words, position, radius):
    found = []
    for i in range(position - radius, position + radius + 1):
        if i != position and 0 <= i < len(words):
            found.append(words[i])
    return found


def context_by_mask(words, position, radius):
    distance = abs(np.arange(len(words)) - position)
    return words[(distance > 0) & (distance <= radius)]


def context_nearest_first(words, position, radius):
    for distance in range(1, radius + 1):
        yield from (
            words[i] for i in (position - distance, position + distance) if 0 <= i < len(words)
        )


def random(state):
    return (state * 25214903917 + 11) % (1 << 64)


NO_WRAP = " & 0xFFFFFFFFFFFFFFFF", ""
CODE_POINTS = "word.encode()", "map(ord, word)"
OTHER_CODE = ["Another optimal code"]
DIVISION = "Integer division in the keep test"


@pytest.mark.parametrize(
    ("exercise", "function", "changes", "variants"),
    [
        ("hash", hash_loop, [], []),
        ("hash", hash_in_uint64, [], []),
        ("hash", hash_as_polynomial, [], []),
        ("hash", hash_loop, [NO_WRAP, CODE_POINTS], ["Code points, not bytes", "No 64-bit wrap"]),
        ("hash", hash_loop, [(NO_WRAP[0], " % size")], ["No 64-bit wrap"]),
        ("vocabulary", vocabulary, [], []),
        ("vocabulary", vocabulary_with_counts, [], []),
        ("huffman", huffman_heap, [], OTHER_CODE),
        ("huffman", huffman_heap, [("range(1000)", "range(0, -1000, -1)")], OTHER_CODE),
        ("huffman", huffman_by_sorting, [], OTHER_CODE),
        *(
            (
                "huffman",
                huffman_heap,
                [("range(1000)", f"Random({n}).sample(range(99), 99)")],
                OTHER_CODE,
            )
            for n in range(3)
        ),
        ("keep", keep, [], []),
        ("keep", keep_in_float32, [], []),
        ("keep", keep, [(" + 1)", ")")], ["The paper's formula"]),
        ("subsample", keeps, [], []),
        (
            "subsample",
            keeps,
            [("probability > draw / limit", "int(draw < probability * limit)")],
            [],
        ),
        ("context", context_loop, [], []),
        ("context", context_by_mask, [], []),
        ("context", context_nearest_first, [], ["Another order"]),
        ("random", random, [], []),
        ("random", random, [("(state *", "(np.uint64(state) *"), (" % (1 << 64)", "")], []),
    ],
)
def test_right_solutions_pass_and_variants_are_named(exercise, function, changes, variants):
    result = w2v.check(edited(function, *changes), exercise)
    assert result.passed and result.variants == variants, result


@pytest.mark.parametrize(
    ("function", "change", "mistake"),
    [
        (hash_loop, ("257", "31"), "The multiplier is not 257"),
        (hash_loop, ("h * 257 + byte", "(h + byte) * 257"), "The byte is added before multiplying"),
        (hash_loop, ("h % size", "h"), "The hash is not reduced to a slot"),
        (hash_loop, ("0xFFFFFFFFFFFFFFFF", "0xFFFFFFFF"), "Cut to the wrong size"),
        (hash_loop, ("word.encode()", "memoryview(word.encode()).cast('b')"), "Signed bytes"),
        (vocabulary, (">=", ">"), "count > min_count"),
        (vocabulary_with_counts, (">=", ">"), "count > min_count"),
        (vocabulary, (" if counts[word] >= min_count", ""), "min_count is ignored"),
        (vocabulary, ("-counts[word]", "counts[word]"), "Not commonest first"),
        (vocabulary, ("-counts[word]", "(-counts[word], word)"), "Ties are reordered"),
        (huffman_by_sorting, ("insert(0, ", "append("), "The codes are backwards"),
        (keep, ("count / total", "count // total"), DIVISION),
        (keep_in_float32, ("total / count", "total // count"), DIVISION),
        (keeps, ("draw / limit", "draw // limit"), DIVISION),
        (keeps, (">", "<"), "Keeping and dropping are swapped"),
        (keeps, ("draw / limit", "draw"), "The draw is not made a fraction"),
        (keep, ("return min(", "return 1 - min("), "Keeping and dropping are swapped"),
        (keep, ("share, 1)", "share, math.inf)"), "A probability above 1"),
        (keep, ("not sample", "False"), "sample=0 is not handled"),
        (keep, ("count / total", "count"), "sample is not scaled by the total"),
        (context_loop, ("i != position and ", ""), "The pivot is part of its own context"),
        (
            context_by_mask,
            ("distance > 0", "words != words[position]"),
            "Every copy of the pivot word is left out",
        ),
        (context_loop, (" + 1)", ")"), "One word short on the right"),
        (context_loop, ("0 <= ", ""), "The window starts at a negative index"),
        (random, (" % (1 << 64)", ""), "Random state never cut to 64 bits"),
        (random, ("64", "32"), "Cut to the wrong size"),
    ],
)
def test_mistakes_are_named(function, change, mistake):
    result = w2v.check(edited(function, change))
    assert not result.passed and result.mistakes == [mistake], result


def test_huffman_codes_must_be_a_prefix_code_and_optimal():
    def fixed_width(counts):
        width = math.ceil(math.log2(len(counts)))
        return {word: f"{i:0{width}b}" for i, word in enumerate(counts)}

    assert "longer than it need be" in repr(w2v.check(fixed_width))
    short = w2v.check(lambda counts: {word: f"{i:b}" for i, word in enumerate(counts)})
    assert not short and "begins with that of" in repr(short)
