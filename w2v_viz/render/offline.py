"""One HTML page that plays steps of a scene with no kernel and no network."""

import base64
import gzip
import html
import json

from w2v_viz.render import assets, wire
from w2v_viz.render.encoding import Json
from w2v_viz.scenes.scene import Scene
from w2v_viz.scenes.theme import Theme

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<link rel="icon" href="data:,">
<style>body {{ margin: 0; }}
{style}</style>
</head>
<body>
<noscript>This player needs JavaScript.</noscript>
<script type="application/octet-stream" id="w2v-steps">{data}</script>
<script type="module">
{script}</script>
</body>
</html>
"""


def html_page(scene: Scene, page: list[Json], step: int, *, theme: Theme | None, quiz: bool) -> str:
    """HTML for a `wire.page`, opening at `step`. With no `theme` it follows the reader's."""
    steps = range(page[0]["step"], page[-1]["step"] + 1)
    opening = step if step in steps and not quiz else steps[0]
    outline = wire.describe(scene, steps, opening, quiz=quiz)
    outline |= {"theme": theme, "histories": _take_histories(page), "pages": [page]}
    # Compressed and in base64, the data is small, and no word in it can be read as markup.
    packed = gzip.compress(json.dumps(outline, separators=(",", ":")).encode(), 6, mtime=0)
    return _PAGE.format(
        title=html.escape(scene.title),
        style=assets.style(),
        data=base64.b64encode(packed).decode(),
        script=assets.script("offline.js"),
    )


def _take_histories(page: list[Json]) -> list[tuple[str, list[int], list[Json]]]:
    """Move a page's changes into (key, gaps between its steps, changes), one for each mark.

    A mark's changes resemble each other, so side by side they compress far better.
    """
    histories: dict[str, tuple[str, list[int], list[Json]]] = {}
    latest: dict[str, int] = {}
    for index, entry in enumerate(page):
        for patch in entry.pop("put", []):
            key = patch.pop("key")
            _, gaps, patches = histories.setdefault(key, (key, [], []))
            gaps.append(index - latest.get(key, 0))
            patches.append(patch)
            latest[key] = index
    return sorted(histories.values())
