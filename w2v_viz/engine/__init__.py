"""The algorithms: arrays in, arrays and events out.

Read it in this order:

    hashing, vocabulary         words to indices
    huffman, unigram, noise     the tree, and the tables that negatives are drawn from
    chance, sampling, batch     text to examples; `sampler` drives them
    sigmoid, update, softmax    examples to changed weights, which `network` holds
    layers, sharing             the same weights for many threads
    worker, trainer             a run
    tape, visits, watch         writing the numbers down; `steps/` reads them back as events

`broadcasting/` and `evolution/` are lessons of their own. `simd`, `desk` and `rule` are plumbing.

A glossary, in the order of the work:

    word      an index into the vocabulary, which is sorted by descending count
    position  an index into the corpus
    pivot     the word at the middle of a window; the others in the window are its context
    example   input words from which the model should predict one target word
    h         the mean (or sum) of the inputs' rows of syn0
    output    one yes-or-no question about h: a row u of syn1 or syn1neg, and the right label
    f, g, e   the score h.u; the step (label - sigmoid(f)) x alpha; the sum of g u, for the inputs
    batch     examples in flat arrays, as the sampler writes them and the update reads them
    tape      the numbers that a compiled function wrote down as it worked
    event     one step, read off a tape
"""
