"""The exercises on words: their hash, and which of them make the vocabulary."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise, product
from random import Random
from typing import Any

import numpy as np

from w2v_viz.course import solutions
from w2v_viz.course.exercises.base import (
    Case,
    Difference,
    Exercise,
    Keys,
    contrast_words,
    items,
    whole_number,
    word_list,
)
from w2v_viz.engine.hashing import BASE, HashTable
from w2v_viz.engine.vocabulary import Vocabulary
from w2v_viz.text.reading import read

# What people write in place of % 2**64.
NARROW_CUTS = (
    lambda n: n % 2**32,
    lambda n: n % 2**48,
    lambda n: n % 2**63,
    lambda n: n % (2**64 - 1),
    lambda n: (n + 2**63) % 2**64 - 2**63,
)


class Hash(Exercise):
    name, quantity = "hash", "slot"
    solution = staticmethod(solutions.word_hash)
    deviations = (
        *("code_points", "no_wrap"),
        *("signed_bytes", "other_base", "add_first", "no_modulo", "narrow"),
    )

    def make_cases(self) -> Iterator[Case]:
        for title, word, size in [
            ("one letter", "a", 1009),
            ("two letters", "at", 100_003),
            ("a small table", "cat", 13),
            ("a capital letter", "King", 101),
            ("a hash above 2**32", "palace", 1009),
            ("a hash that wraps at 2**64", "hierarchical", 1009),
            ("a long word", "internationalisation", 100_003),
            ("a size that is not prime", "subsampling", 30_000),
            ("a letter of two bytes", "café", 1009),
            ("letters of three bytes", "国王", 1009),
            ("a long word outside ASCII", "королева", 100_003),
            ("a letter of four bytes", "ok🙂", 101),
        ]:
            tape = HashTable([word], size).inserts
            hashes, slot = [0, *tape.hashes.tolist()], int(tape.homes[0])
            working = [
                f"h = {BASE} × {old} + {byte} = {new}" + " (mod 2**64)" * (new < BASE * old)
                for byte, (old, new) in zip(word.encode(), pairwise(hashes), strict=True)
            ]
            working.append(f"slot = {hashes[-1]} mod {size} = {slot}")
            yield self.case(title, (word, size), slot, working)

    def read(self, returned: Any, given: dict[str, Any], case: Case) -> int:
        return whole_number(returned)

    def imitate(self, case: Case, keys: Keys) -> list[int]:
        word, size = case.arguments.values()
        units = np.frombuffer(word.encode(), np.int8 if "signed_bytes" in keys else np.uint8)
        bases = (1, 31, 33, 255, 256) if "other_base" in keys else (BASE,)
        cuts = NARROW_CUTS if "narrow" in keys else (lambda n: n % 2**64,)
        answers = []
        for base, cut in product(bases, cuts):
            h = 0
            for unit in map(ord, word) if "code_points" in keys else units.tolist():
                h = base * (h + unit) if "add_first" in keys else base * h + unit
                h = h if "no_wrap" in keys else cut(h)
            answers.append(h if "no_modulo" in keys else h % size)
        return answers


class VocabularyCut(Exercise):
    name = "vocabulary"
    solution = staticmethod(solutions.build_vocabulary)
    deviations = ("strict_min_count", "no_cut", "unsorted", "tie_order")

    def make_cases(self) -> Iterator[Case]:
        many = Random(0).choices([f"w{n}" for n in range(40)], k=120)
        for title, text, min_count in [
            ("no word is cut", "cat the the sat the sat cat the sat", 1),
            ("a rare word", "one the cat the cat the cat the", 2),
            ("a word at the threshold", "the cat sat the cat the dog dog dog the", 2),
            ("equal counts", "sat cat the mat the cat mat sat the ant ant", 1),
            ("capitals and other scripts", "zoë The 国王 the 国王 The the é zoë 国王 the a", 2),
            ("many ties", " ".join(many), 3),
        ]:
            tokens = text.split()
            corpus = read([tokens])
            words = Vocabulary.select(corpus.words, corpus.counts, min_count).words
            counts = ", ".join(map("{} {}".format, corpus.words, corpus.counts, strict=True))
            yield self.case(title, (tokens, min_count), words, [f"counts: {counts}"])

    def read(self, returned: Any, given: dict[str, Any], case: Case) -> list[str]:
        """A dict's keys and (word, count) pairs count as words too."""
        found = list(returned) if isinstance(returned, Mapping) else items(returned, "a list")
        return word_list([x[0] if isinstance(x, tuple | list) and x else x for x in found])

    def imitate(self, case: Case, keys: Keys) -> list[list[str]]:
        tokens, min_count = case.arguments.values()
        counts = Counter(tokens)
        least = 0 if "no_cut" in keys else min_count + ("strict_min_count" in keys)
        kept = [word for word in counts if counts[word] >= least]
        orders = [kept[::-1], sorted(kept), sorted(kept)[::-1]] if "tie_order" in keys else [kept]
        signs = (0, 1) if "unsorted" in keys else (-1,)
        return [
            sorted(order, key=lambda word: sign * counts[word])
            for order, sign in product(orders, signs)
        ]

    def contrast(self, case: Case, expected: Any, answer: Any) -> Difference:
        return contrast_words(case, expected, answer)
