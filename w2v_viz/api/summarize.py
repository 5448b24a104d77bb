"""`w2v.summarize`: an extractive summary by differential evolution, step by step."""

from dataclasses import replace
from typing import Any

from w2v_viz.api import forms
from w2v_viz.api.any_vectors import vectors_of
from w2v_viz.api.stepper import Stepper
from w2v_viz.engine.evolution.plan import VARIANTS, Plan
from w2v_viz.engine.evolution.summary import Summary
from w2v_viz.progress import sign_if
from w2v_viz.scenes.summary.scene import SummaryScene
from w2v_viz.text.prose import Prose, read_text
from w2v_viz.text.sources import Source

TEXT = """\
The island depends on one ferry, which crosses from the harbour to the mainland twice a day.
In winter, storms close the harbour and the ferry can stay on the mainland for a week.
Most families keep bees, and honey from their hives is the only export.
The bees feed on heather, which makes the honey dark.
A longer harbour wall would let the ferry land in all but the worst storms.
A wet summer keeps the bees in their hives, and then there is little honey to sell.
Older children help the teacher with the younger ones.
The village school has one teacher, one room and nineteen children.
Last year the hives gave four tonnes of heather honey.
Children of all ages share that room, and the teacher moves from desk to desk.
The mainland council has promised to pay for the wall and a new ferry.
If the school falls below ten children, it will lose its teacher."""

_PLAIN = {"text": TEXT, "sentences": 3, "variant": "repaired", "generations": 100, "cosine": False}
PRESETS: dict[str, dict[str, Any]] = {
    "Repaired": _PLAIN,
    "As published": _PLAIN | {"variant": "published"},
    "No evolution": _PLAIN | {"generations": 0},
    "Too many clusters": _PLAIN | {"sentences": 5},
}


def summarize(
    text: Source | None = None,
    sentences: int = 3,
    *,
    vectors: Any = None,
    language: str | None = None,
    encoding: str | None = None,
    quiz: bool = False,
    **settings: Any,
) -> Stepper:
    """Summarise a text or a file in some of its own sentences: `result.sentences`.

    vectors: a Model, Vectors or the path of either, to compare sentences by cosine, not Jaccard.
    language: a code such as "de", for stop words and stems; by default, found from the text.
    settings: variant="published", choice, population, generations, crossover, settling, seed.
    """
    plan = Plan.of({"sentences": sentences} | settings)
    given = [read_text(TEXT if text is None else text, encoding)]  # a list is never a path
    table = None if vectors is None else vectors_of(vectors)

    def build(text: Any, cosine: bool = False, **changed: Any) -> SummaryScene:
        now = replace(plan, **changed)
        with sign_if(plan.progress):
            prose = Prose.of(text[0] if text is given else read_text(text), language)
            return SummaryScene(Summary(prose, now, table if cosine else None))

    fields = [
        forms.Source("text", "Text", given, counts=False),
        forms.Number("sentences", "Sentences", plan.sentences),
        forms.Choice("variant", "Variant", plan.variant, VARIANTS),
        forms.Number("generations", "Generations", plan.generations),
        forms.Number("seed", "Seed", plan.seed),
    ]
    if table is not None:
        fields.append(
            forms.Choice("cosine", "Similarity", True, {"vectors": True, "Jaccard": False})
        )
    form = forms.Form(build, fields, PRESETS)
    return Stepper(form.scene(), quiz=quiz, form=form)
