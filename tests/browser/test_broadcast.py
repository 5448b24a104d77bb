"""The broadcasting view in Chromium."""

import numpy as np
import pytest
from playwright.sync_api import expect

import w2v_viz as w2v
from tests.browser.shots import layout_problems

NOISE = np.random.default_rng(0).normal(size=(5, 300, 2000)) * 1e-5
CASES = {
    "column and row": ((3, 1), (4,)),
    "five axes": ((2, 5, 3, 7, 10), (3, 1, 10)),
    "no fit": ((1, 1, 3), (2, 6)),
    "suspect": ((1000,), (1000, 1), np.maximum),
    "in place": ((3, 1), (2, 1, 4), "+="),
    "scalars": (2, 3.5, "**"),
    "empty": ((2, 0, 1), (1, 3)),
    "long numbers": (NOISE, np.array([1.5e-7 - 2.5j]), "/"),
    "huge": ((10**18, 1, 10**18, 10**9), (10**17, 1, 1)),
    "huge, no fit": ((7, 10**18, 3), (2 * 10**18, 5)),
    "many axes": ((2, 1) * 6, (3, 1, 3)),
}


@pytest.mark.parametrize("case", CASES)
def test_layout(browser, case):
    assert not layout_problems(browser, w2v.broadcast(*CASES[case], quiz=True))


def test_pointing_at_a_result_cell_lights_its_sources(exported):
    player = exported(w2v.broadcast((3, 1), (4,)))
    player.point_at("result[2,3]")
    assert player.ringed("lit") == {"result[2,3]", "a[2,0]", "b[0,3]"}
    assert player.read(".w2v-tip") == "result[2, 3] = a[2, 0] + b[3] = 43.0"


def test_quiz(exported):
    player = exported(w2v.broadcast((3, 1), (4,), quiz=True))
    player.click("right").click("Continue").press("ArrowRight")
    player.click("no fit")
    assert "The answer is “4”" in player.read(".w2v-prompt")
    player.click("Continue").click("3").click("Continue").press(*["ArrowRight"] * 3)
    assert "result[0, 3]" in player.read(".w2v-prompt")
    player.point_at("b[0,3]", click=True)
    player.point_at("a[0,0]", click=True)
    assert player.read(".w2v-score") == "Score 3 / 4"


def test_in_jupyterlab(lab):
    player = lab.run("import w2v_viz as w2v\ns = w2v.broadcast([[1], [2]], [3, 4], '*'); s")
    assert player.texts()["result[1,1]"] == "8"
    player.press("Home").click("Forward").press("ArrowRight")
    assert "becomes (1, 2)" in player.caption
    lab.wait_until("s.step == 2")

    player.click("Your own input")
    box, error = lab.field("b: shape or values")
    box.fill("<b>$x$")
    box.press("Enter")
    expect(error).to_contain_text("Type a shape")
    box.fill("3, 5")
    box.press("Enter")
    player.wait_for_text("The shapes do not fit")
    assert lab.value("s.result.shape") is None
    lab.field("Examples")[0].select_option("Five axes")
    player.wait_for_text("2,100 cells")
