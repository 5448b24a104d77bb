"""What is said about a child, stage by stage, and about a generation."""

import numpy as np

from w2v_viz.engine.evolution.search import Search
from w2v_viz.engine.evolution.steps import Breed, Child, Generation
from w2v_viz.scenes.summary.genes import example
from w2v_viz.scenes.summary.shared import score
from w2v_viz.scenes.typeset import Rich, sup
from w2v_viz.scenes.wording import apart, bold, figures, many

Said = tuple[Rich, Rich]  # a caption, and a formula with its numbers


def generation(event: Generation, search: Search) -> Said:
    formula = _fitness(search.scores[event.number, event.fittest], search)
    if not event.number:
        return (
            f"Start with {search.plan.population} random chromosomes, one a row. Each gives every "
            f"sentence one of {search.k} cluster labels, shown as colours. A good one has alike "
            "sentences within its clusters (high F1) and unlike ones between them (low F2)."
        ), formula
    best = search.fitness[: event.number].max(axis=1)
    rows = search.plan.population
    told = f"Generation {event.number:,}: {event.wins} of {rows} children beat their parents. "
    if event.fitness > best.max() + 1e-9:
        told += "The best fitness rises to a new peak."
    elif event.fitness < best.max() - 1e-9:
        told += f"The best is below the peak of generation {best.argmax():,}: "
        told += "inversion scrambles good rows too."
    elif search.plan.published:
        told += "The best fitness is at its peak so far."
    else:
        level = np.count_nonzero(search.fitness[event.number] > event.fitness - 1e-9)
        told += f"The best fitness holds, in {many(int(level), 'row')}."
        told += " The same clusters may have other colours in another row." * bool(level > 1)
    return told, formula


def stage(event: Breed, search: Search, sample: np.ndarray) -> Said:
    child, published, rates = event.child, search.plan.published, search.rates
    match event.stage:
        case "donors":
            a, b, c = child.donors
            return (
                f"Generation {child.generation}: every row gets a child. Follow that of row "
                f"{child.row}. Three other rows, {a}, {b} and {c}, are drawn as its donors."
            ), f"mutant = (a + 0.5 × (b − c)) mod {search.k}"
        case "mutate":
            return (
                "Mutation, gene by gene: take donor a, and add half of the difference b − c. Where "
                "b and c agree, that changes nothing. A half, in grey, is no cluster's label."
            ), mutation(child, search)
        case "cross":
            halves = "stay as they are" if published else f"are rounded up, and {search.k} is 0"
            return (
                f"Crossover: the child takes {many(child.taken.sum(), 'gene')} (ringed) from the "
                f"mutant, and the rest from its parent. Halves {halves}."
            ), f"the mutant's gene where a random u from 0 to 1 is < {figures(rates.crossover, 2)}"
        case "invert":
            return _inversion(child, search)
        case "settle":
            moved = np.flatnonzero(child.settled != child.inverted)
            return (
                "Settling: in turn, some sentences join the cluster that is most like them on "
                f"average. Chance picks {child.asked.sum():,}, and that moves {len(moved):,}"
                f"{' (ringed)' * bool(len(moved))}. This stage is not in the published algorithm."
            ), "   ".join(
                f"sentence {sample[i]}: cluster {child.inverted[i]} → {child.settled[i]}"
                for i in moved[:3]
            )
        case "refill":
            empty = np.setdiff1d(child.stored, child.settled)
            return (
                "An empty cluster would give the summary no sentence. Each takes a random sentence "
                "(ringed) from a cluster that can spare one."
            ), "empty: cluster " + ", ".join(map(str, empty[:12]))
        case "judge":
            how = (
                "It is scored with its halves, each as a cluster of its own. More clusters "
                "make more pairs for F2, which this fitness rewards."
                if published
                else "Cohesion F1 counts for it. Separation F2, averaged over the pairs of "
                "clusters, counts against."
            )
            return f"Score the child. {how}", _fitness(child.scores, search)
    return selection(child, search)


def mutation(child: Child, search: Search) -> Rich:
    gene = example(child, search)
    a, b, c = search.populations[child.generation - 1][list(child.donors), gene]
    return [f"({a} + 0.5 × ({b} − {c})) mod {search.k} = ", bold(f"{child.mutant[gene]:g}")]


def selection(child: Child, search: Search) -> Said:
    pair = float(child.scores[-1]), float(search.fitness[child.generation - 1, child.row])
    ours, theirs = map(score, pair)
    if child.won and ours == theirs:
        ours, theirs = apart(pair, 4)
    formula = f"child {ours} {'>' if child.won else '≤'} parent {theirs}"
    if not child.won:
        return "Selection: the child is not strictly fitter, so its parent stays.", formula
    told = "Selection: the child is strictly fitter, so it takes its parent's row."
    if search.plan.published and (child.crossed % 1).any():
        stored = score(search.score([child.stored])[0, -1])
        told += f" But it is stored without its halves, and that chromosome scores {stored}."
    return told, formula


def _inversion(child: Child, search: Search) -> Said:
    chosen = many(child.flipped.sum(), "gene")
    if search.plan.published:
        after = score(search.fitness[child.generation, child.row])
        return (
            f"Inversion: chance picks {chosen} (ringed), and their labels are put in reverse "
            "order. It hits every survivor, and nothing checks the outcome: this row's fitness "
            f"is now {after}."
        ), "picked where u < σ(label), which is at least 0.5"
    what = (
        "their labels are put in reverse order"
        if child.flipped.sum() > 1
        else "reversing that changes nothing"
    )
    return (
        f"Inversion: chance picks {chosen}{' (ringed)' * bool(child.flipped.any())}, and {what}. "
        "It is gentle, and comes before selection, so it cannot spoil a good parent."
    ), f"picked where u < {figures(search.rates.inversion, 2)} × σ(label)"


def _fitness(scores: np.ndarray, search: Search) -> Rich:
    cohesion, separation, fitness = map(score, scores)
    if search.plan.published:
        return [
            "fitness = (1 + σ(F1))",
            sup("F2"),
            f" = (1 + σ({cohesion}))",
            sup(separation),
            " = ",
            bold(fitness),
        ]
    pairs = search.k * (search.k - 1) // 2
    taken = f"({separation})" if scores[1] < 0 else separation
    return [
        f"fitness = F1 − F2 / pairs of clusters = {cohesion} − {taken} / {pairs:,} = ",
        bold(fitness),
    ]
