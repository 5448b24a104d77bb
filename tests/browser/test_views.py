"""What holds for every view of a stage: as an exported quiz, and side by side in a notebook."""

from itertools import islice

import pytest
from nbconvert import HTMLExporter
from playwright.sync_api import expect

import w2v_viz as w2v
from w2v_viz.scenes.typeset import plain

VIEWS = ["hashing", "unigram", "windows", "huffman"]
LINES = [["ox", "</script>", "ox", "<b>", "ox", "$x$", "国王"], ["ox", "ملك", '"', "long" * 15]]


def answer(player, question):
    """Give the right answer with the mouse."""
    if question.choices:
        return player.click(question.accepted[0])
    first = question.accepted[0]
    for name in [first, *[name for name in question.second if name != first][:1]]:
        key = player.root.evaluate(
            """({ player }, name) => player.frame.marks.findLast(
                (mark) => mark.key === name || (mark.kind === "shape" && mark.tags?.includes(name))
            ).key""",
            name,
        )
        player.point_at(key, click=True)
    return player


@pytest.mark.parametrize("view", VIEWS)
def test_an_exported_quiz_is_small_and_can_be_won(exported, tmp_path, view):
    stepper = getattr(w2v, view)(LINES, quiz=True)
    player = exported(stepper, reduced_motion="reduce")
    assert (tmp_path / "page0.html").stat().st_size < 500_000
    frames = enumerate(map(stepper.frame, range(len(stepper))))
    asked = islice(((step, frame.question) for step, frame in frames if frame.question), 4)
    for count, (step, question) in enumerate(asked, 1):
        assert player.go(step).press("ArrowRight").step == step
        assert player.read(".w2v-prompt").endswith(plain(question.prompt))
        assert answer(player, question).read(".w2v-score") == f"Score {count} / {count}"
        assert not player.layout_problems()
    assert count == 4
    steps = range(len(stepper))
    hostile = next(step for step in steps if "</script>" in plain(stepper.frame(step).caption))
    assert "</script>" in player.go(hostile).caption


def test_one_notebook_is_stepped_reopened_darkened_and_converted(lab, browser):
    lab.execute("import w2v_viz as w2v", *(f"{view} = w2v.{view}(); {view}" for view in VIEWS))
    steppers = [getattr(w2v, view)() for view in VIEWS]
    for i, (view, stepper) in enumerate(zip(VIEWS, steppers, strict=True)):
        assert lab.player(i).step == stepper.step  # the earlier ones' keys have not moved it
        lab.player(i).press("ArrowRight")
        lab.wait_until(f"{view}.step == {stepper.step + 1}")

    saved = lab.reopen()
    try:
        lab.set_theme("Dark")
        for i, stepper in enumerate(steppers):
            player = lab.player(i).wait_for_step(stepper.step + 1)
            assert player.press("End").caption == plain(stepper.frame(-1).caption)
            card = player.root.locator(".w2v-card")
            expect(card).to_have_css("background-color", "rgb(22, 24, 29)")
            assert not player.layout_problems()
    finally:
        lab.set_theme("Light")
    player.click("Your own input")
    lab.field("Examples")[0].select_option("Abracadabra")
    player.wait_for_text("4 merges made 5 codes")

    with browser.new_page(offline=True, java_script_enabled=False) as page:
        page.set_content(HTMLExporter().from_notebook_node(saved)[0])
        for stepper in steppers:
            expect(page.get_by_alt_text(plain(stepper.frame().caption))).to_be_visible()
