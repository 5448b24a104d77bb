"""w2v-viz summarize."""

import json
from argparse import Namespace
from pathlib import Path

from w2v_viz.cli.parser import Parser, printable
from w2v_viz.cli.settings import add_settings, given_settings
from w2v_viz.engine.evolution.plan import Plan
from w2v_viz.progress import sign

EXAMPLES = """
w2v-viz summarize article.txt
w2v-viz summarize book.txt.gz -n 5 --vectors vectors.bin --json
"""


def declare(parser: Parser) -> None:
    command = parser.command(summarize, EXAMPLES, usage="%(prog)s FILE [OPTION ...]")
    command.add_argument(
        "file", type=Path, metavar="FILE", help="a text, compressed or not, or a folder"
    )
    command.add_argument(
        "--vectors", type=Path, metavar="FILE", help="a model or vector file, to compare by cosine"
    )
    command.add_argument("--language", metavar="CODE", help="such as de (default: from the text)")
    command.add_argument("--encoding", metavar="NAME", help="of the text (default: from its bytes)")
    command.add_argument(
        "--json", action="store_true", help="print JSON, with each sentence's index"
    )
    command.add_argument(
        "-n", dest="sentences", type=int, metavar="N", help="short for --sentences"
    )
    add_settings(command, Plan)


def summarize(options: Namespace) -> None:
    """Print the few sentences that best stand for a text."""
    plan = Plan(**given_settings(options, Plan))
    with sign("Summarising..."):
        from w2v_viz.api.any_vectors import vectors_of
        from w2v_viz.engine.evolution.summary import Summary
        from w2v_viz.text.prose import Prose, read_text

        prose = Prose.of(read_text(options.file, options.encoding), options.language)
        summary = Summary(prose, plan, options.vectors and vectors_of(options.vectors))
    if options.json:
        print(json.dumps([{"index": i, "sentence": summary.text[i]} for i in summary.indices]))
        return
    for sentence in summary.sentences:
        print(printable(sentence.replace("\t", " ")))
