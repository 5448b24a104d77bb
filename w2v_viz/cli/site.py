"""w2v-viz site."""

from argparse import Namespace
from pathlib import Path

from w2v_viz.cli.parser import Parser, say
from w2v_viz.progress import sign

EXAMPLES = """
w2v-viz site -o public
w2v-viz site ~/w2v-viz-lessons -o public --title "NLP, week 3" --no-solutions
w2v-viz site lessons/03-huffman.ipynb lessons/extra.ipynb -o public
"""


def declare(parser: Parser) -> None:
    command = parser.command(
        site, EXAMPLES, usage="%(prog)s [NOTEBOOKS ...] -o FOLDER [OPTION ...]"
    )
    command.add_argument(
        "notebooks",
        nargs="*",
        type=Path,
        metavar="NOTEBOOKS",
        help="notebooks, or folders of them, which are run (default: the course as shipped)",
    )
    command.add_argument(
        "-o",
        "--output",
        required=True,
        type=Path,
        metavar="FOLDER",
        help="where the pages go; other files there, and pages that you edited, are never replaced",
    )
    command.add_argument("--title", default="word2vec, step by step", help="default: %(default)s")
    command.add_argument(
        "--no-solutions", action="store_true", help="leave out the solutions to the exercises"
    )


def site(options: Namespace) -> None:
    """Build the course as web pages whose players need no kernel and no network."""
    with sign("Starting..."):
        from w2v_viz.course.site.build import build_site

    folder, given = options.output.expanduser(), [path.expanduser() for path in options.notebooks]
    index = build_site(given, folder, options.title, not options.no_solutions, say)
    say(f"Saved the site. Open {index}, or copy the folder to any web space.")
