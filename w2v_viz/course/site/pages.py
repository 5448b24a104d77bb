"""Notebooks that have run, as pages that fetch nothing: maths is MathML, and images are inside."""

import mimetypes
import re
import warnings
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from html import escape, unescape
from itertools import pairwise
from pathlib import Path, PurePosixPath
from typing import Any
from urllib.parse import quote, unquote, urlsplit
from xml.etree.ElementTree import tostring

import jinja2
from bs4 import BeautifulSoup
from latex2mathml.converter import convert_to_element
from nbconvert import HTMLExporter
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath
from nbformat import NotebookNode
from pygments.formatters import HtmlFormatter

from w2v_viz.scenes.theme import MONO, THEMES, palette

_KEPT = ("text/html", "text/markdown", "image/svg+xml", "image/png", "image/jpeg", "text/plain")


@dataclass(frozen=True)
class Lesson:
    """A notebook's cells as HTML, with what the index says of it."""

    name: str
    title: str
    summary: str
    body: str

    @classmethod
    def of(cls, notebook: NotebookNode, path: Path, name: str, pages: Sequence[str]) -> Lesson:
        for cell in notebook.cells:
            if cell.cell_type == "code":
                cell.outputs = [output for output in cell.outputs if _is_kept(output)]
        exporter = _Exporter(template_name="basic", exclude_input_prompt=True)
        exporter.exclude_output_prompt = exporter.log.disabled = True
        soup = BeautifulSoup(exporter.from_notebook_node(notebook)[0], "html.parser")
        _settle_links(soup, pages)
        _embed_images(soup, path)
        heading, opening = soup.find("h1"), soup.select_one(".text_cell p")
        title = " ".join(heading.get_text().split()) if heading else path.stem
        sentences = re.split(
            r"(?<=[.?!]) ", " ".join(opening.get_text().split()) if opening else ""
        )
        return cls(name, title.removesuffix("#"), " ".join(sentences[:2]), str(soup))


def lesson_page(lessons: Sequence[Lesson], index: int, site: str) -> str:
    before, after = lessons[max(index - 1, 0) : index], lessons[index + 1 : index + 2]
    return _template().render(site=site, lesson=lessons[index], before=before, after=after)


def index_page(lessons: Sequence[Lesson], site: str) -> str:
    return _template().render(site=site, lessons=lessons)


@cache
def _template() -> jinja2.Template:
    loader = jinja2.FileSystemLoader(Path(__file__).parent)
    code = {
        theme: HtmlFormatter(style=style, nobackground=True).get_token_style_defs(".highlight")
        for theme, style in zip(THEMES, ("default", "github-dark"), strict=True)
    }
    shared = {"colors": {theme: palette(theme) for theme in THEMES}, "code": code, "mono": MONO}
    return jinja2.Environment(loader=loader, autoescape=True).get_template(
        "page.html", None, shared
    )


def _is_kept(output: NotebookNode) -> bool:
    """Not a progress bar, nor the still of a player. What needs a script library is cut, too."""
    if output.output_type == "stream":
        return not (output.name == "stderr" and "\r" in output.text)
    if "data" not in output:
        return True
    if "text/latex" in output.data:
        output.data.setdefault("text/markdown", output.data["text/latex"])
    output.data = {kind: output.data[kind] for kind in _KEPT if kind in output.data}
    is_still = output.data.get("text/html", "").startswith('<img class="w2v-still-')
    return bool(output.data) and not is_still


def _settle_links(soup: BeautifulSoup, pages: Sequence[str]) -> None:
    """Point links to notebooks at their pages. A link to any other local file would be dead."""
    for link in soup.select("a[href]"):
        url = urlsplit(str(link["href"]))
        if url.path and not (url.scheme or url.netloc):
            page = PurePosixPath(unquote(url.path)).name.removesuffix(".ipynb") + ".html"
            if page in pages:
                link["href"] = url._replace(path=quote(page)).geturl()
            else:
                link.unwrap()


def _embed_images(soup: BeautifulSoup, path: Path) -> None:
    """Done on the whole page: nbconvert's own way closes a <details> before its content."""
    for element in soup.select("[src]:not([src^='data:'])"):
        file = path.parent / unquote(source := str(element["src"]))
        kind = mimetypes.guess_type(file.name)[0] or ""
        if kind.startswith("image/") and "//" not in source and file.is_file():
            element["src"] = f"data:{kind};base64,{b64encode(file.read_bytes()).decode()}"
        else:
            problem = f"{path.name} shows {source}, which is not a local picture"
            warnings.warn(f"{problem}, so the page leaves it out.", stacklevel=2)
            element.replace_with(str(element.get("alt", "")))


class _Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return _mathml(body, "inline")

    def block_math(self, body: str) -> str:
        return _mathml(body, "block")

    def latex_environment(self, name: str, body: str) -> str:
        return _mathml(rf"\begin{{{name}}}{body}\end{{{name}}}", "block")


class _Exporter(HTMLExporter):
    @jinja2.pass_context
    def markdown2html(self, context: Any, source: str) -> str:
        attachments = context.get("cell", {}).get("attachments", {})
        renderer = _Renderer(escape=False, anchor_link_text="#", attachments=attachments)
        return MarkdownWithMath(renderer=renderer).render(source)


def _mathml(latex: str, display: str) -> str:
    known = re.sub(r"(?<=\{)align(ed)?(?=\})", "align*", latex)  # its one name for this layout
    try:
        math = convert_to_element(known, display=display)
    except Exception:  # the converter's errors have no common base
        math = None
    if math is None or any(re.match(r"\\\w", text) for text in math.itertext()):
        warnings.warn(f"The formula {latex:.80} is not understood, and stays text.", stacklevel=2)
        return f"<code>{escape(latex)}</code>"
    for element in math.iter():
        element.text = unescape(element.text or "")  # it holds signs as entities, but words raw
        if element.tag == "mi" and len(element.text) > 1:
            element.set("class", "function")
    for before, sign in (pair for element in math.iter() for pair in pairwise(element)):
        if sign.text == "−" and before.tag == "mo" and before.text in tuple("=(,<>≤≥≈←→"):
            sign.set("form", "prefix")  # or it would be spaced as a subtraction
    return tostring(math, encoding="unicode", method="html")
