from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

import w2v_viz as w2v
from w2v_viz.engine.sampler import Sampler
from w2v_viz.engine.unigram import alias_table

LINES = st.lists(st.lists(st.sampled_from("aaaabbcdef"), max_size=40), max_size=6).map(
    lambda lines: [list("aabb"), *lines]
)
SHARED = {"sg": True, "share_negatives": True}


def sampler_of(lines, **settings):
    model = w2v.Model(lines, vector_size=2, **settings)
    return Sampler(model.network, model.corpus, key=7)


def examples(batch):
    return [
        (
            int(batch.positions[n]),
            batch.inputs[slice(*batch.input_starts[n : n + 2])].tolist(),
            int(batch.targets[n]),
            batch.outputs[slice(*batch.output_starts[n : n + 2])].tolist(),
            float(batch.alphas[n]),
        )
        for n in range(len(batch.targets))
    ]


@given(LINES, st.booleans(), st.integers(1, 20), st.sampled_from([0, 0.02]), st.booleans())
def test_examples_follow_from_the_draws(lines, sg, window, sample, shrink):
    sampler = sampler_of(
        lines, sg=sg, window=window, sample=sample, min_count=2, shrink_windows=shrink
    )
    made = examples(sampler.batch(0, 0, sampler.corpus.size))

    expected, position = [], 0
    for line in filter(None, lines):
        tokens = [sampler.token(position + i) for i in range(len(line))]
        position += len(line) + 1
        assert [token.text for token in tokens] == line
        kept = [token for token in tokens if token.kept]
        for i, pivot in enumerate(kept):
            seen = sampler.window(pivot.position)
            assert 1 <= seen.radius <= window and (shrink or seen.radius == window)
            context = kept[max(0, i - seen.radius) : i] + kept[i + 1 : i + 1 + seen.radius]
            assert list(seen.context) == context
            if sg:
                expected += [(pivot.position, [pivot.word], token.word) for token in context]
            elif context:
                expected += [(pivot.position, [token.word for token in context], pivot.word)]
    assert [example[:3] for example in made] == expected


@given(LINES, st.sampled_from([{}, {"sg": True}, SHARED]), st.lists(st.integers(0, 250)))
def test_cutting_the_text_anywhere_gives_the_same_examples(lines, kind, cuts):
    sampler = sampler_of(lines, hs=True, negative=2, sample=0.02, min_count=2, **kind)
    size = sampler.corpus.size
    whole = examples(sampler.batch(1, 0, size))
    edges = sorted({0, size, *(cut % size for cut in cuts)})
    assert [e for edge in pairwise(edges) for e in examples(sampler.batch(1, *edge))] == whole


@pytest.mark.parametrize("gap", [1, 2, 5, 10])
def test_draws_are_independent_within_an_example_a_pivot_and_the_text(gap):
    others = [
        [word] * count for word, count in zip("bcdef", [9000, 3000, 900, 300, 90], strict=True)
    ]
    sampler = sampler_of([["a"] * 20_000, *others], sg=True, window=1, sample=0)
    outputs = sampler.batch(0, 0, 20_000).outputs.reshape(-1, 6)
    drawn = np.maximum(outputs[:, 1:].ravel() >> 1, 0)  # "a" is word 0, and is skipped
    pairs = np.bincount(6 * drawn[:-gap:3] + drawn[gap::3], minlength=36)
    chances = np.outer(sampler.network.noise, sampler.network.noise).ravel()
    assert chisquare(pairs, chances * pairs.sum()).pvalue > 0.001


@pytest.mark.parametrize("window", [1, 5])
def test_shared_negatives_are_the_same_for_all_pairs_of_one_target(window):
    lines = [[f"w{line}_{i}" for i in range(length)] for line, length in enumerate([2, 3, 2, 500])]
    plain, shared = (
        examples(sampler_of(lines, window=window, min_count=1, sample=0, **kind).batch(0, 0, 999))
        for kind in ({"sg": True}, SHARED)
    )
    assert [example[:3] for example in shared] == [example[:3] for example in plain]
    for made, sets in (plain, len(plain)), (shared, 507):
        assert len({tuple(example[3][1:]) for example in made}) == sets
    assert len({(example[2], *example[3]) for example in shared}) == 507


@pytest.mark.parametrize("kind", [{}, {"sg": True, "hs": True}], ids=str)
def test_only_skip_gram_with_negatives_can_share_them(kind):
    with pytest.raises(w2v.InputError, match="skip-gram with negatives"):
        sampler_of([list("aabb")], share_negatives=True, **kind)


def test_a_window_closes_up_over_a_long_gap_beyond_its_job():
    line = ["a", "b", *(f"rare{i}" for i in range(5000)), "b", "a"]
    sampler = sampler_of([line], window=1, sample=0, min_count=2)
    assert examples(sampler.batch(0, 1, 2))[0][1:3] == ([0, 1], 1)
    assert examples(sampler.batch(0, 5002, 5003))[0][1:3] == ([1, 0], 1)


def test_the_rate_falls_linearly_over_all_epochs():
    sampler = sampler_of([list("ab" * 500)], alpha=0.5, min_alpha=0.1, epochs=4, sample=0)
    rates = np.concatenate([sampler.batch(epoch, 0, 1001).alphas.copy() for epoch in range(4)])
    np.testing.assert_allclose(rates, np.linspace(0.5, 0.1, 4000), atol=3e-4)


@given(st.lists(st.integers(1, 10**6), min_size=2, max_size=60))
def test_the_alias_table_holds_exactly_the_chances(weights):
    chances = np.array(weights) / sum(weights)
    columns, _ = alias_table(chances)
    held = columns["own"].astype(np.float64)
    np.add.at(held, columns["alias"], 1 - columns["own"])
    assert held / len(held) == pytest.approx(chances, abs=1e-7)
