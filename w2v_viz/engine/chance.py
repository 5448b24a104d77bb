"""Random numbers that are looked up, not drawn in turn (SplitMix64).

What happens at a position depends on the seed, the epoch and that position alone. So threads share
no random state, and no way of cutting up the work can change the examples.
"""

from typing import Any

import numpy as np

from w2v_viz.compiled import inlined

# What a stream is for.
START, RUN, TRIAL, KEEP, WINDOW, NEGATIVES, ORDER = range(7)


def stream(seed: int, *purpose: int) -> np.uint64:
    """The key of an independent stream of random numbers."""
    return np.random.SeedSequence(seed, spawn_key=purpose).generate_state(1, np.uint64)[0]


@inlined
def random_bits(key: np.uint64, n: int) -> np.uint64:
    """The n-th 64 bits of a stream. They can serve as the key of another."""
    z = key + np.uint64(n) * np.uint64(0x9E3779B97F4A7C15)
    z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return z ^ (z >> np.uint64(31))


@inlined
def next_bits(bits: np.uint64) -> np.uint64:
    """Bits for the next draw at the same position: a step of Knuth's congruential generator."""
    return bits * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)


@inlined
def below(bits: np.uint64, n: int) -> Any:
    """An integer uniform in 0..n-1, from the high half of the bits."""
    return np.int64(((bits >> np.uint64(32)) * np.uint64(n)) >> np.uint64(32))


@inlined
def fraction(bits: np.uint64) -> np.float32:
    """A number uniform in [0, 1), from the low 24 bits."""
    return np.float32(np.int32(bits & np.uint64(0xFFFFFF))) * np.float32(2.0**-24)
