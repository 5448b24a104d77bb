"""The Huffman view in real JupyterLab, and its layout in Chromium."""

import pytest
from playwright.sync_api import expect

import w2v_viz as w2v
from tests.browser.shots import layout_problems
from tests.render.sample import AWKWARD
from w2v_viz.api.given import builtin_text

ABC = 'import w2v_viz as w2v\ns = w2v.huffman({"a": 5, "b": 2, "c": 2}); s'


def test_steps_forward_and_back_by_button_and_key(lab):
    player = lab.run(ABC).press("Home")
    start = player.texts()
    assert [start[f"tree:{i}"] for i in range(3)] == ["a 5", "b 2", "c 2"]

    player.click("Forward")
    assert player.step == 1 and "first pick is c (2)" in player.caption
    player.press("ArrowRight", "ArrowRight")
    merged = player.texts()
    assert merged["formula"] == "count[n0] = 2 + 2 = 4"
    assert merged["tree:3"] == merged["cell:3"] == "4"
    lab.wait_until("s.step == 3")

    player.click("Back")
    assert player.step == 2 and "tree:3" not in player.texts()
    player.press("ArrowLeft", "ArrowLeft")
    assert player.texts() == start

    end = player.press("End").texts()
    drawn = {end[f"row:{i}:0"]: end[f"row:{i}:2"] for i in range(3)}
    assert drawn == {"a": "1", "b": "01", "c": "00"}
    assert drawn == lab.value("{word: s.result.code(word) for word in 'abc'}")
    assert end["size:Huffman:bits"] == "1.44 bits"


def test_a_leaf_shows_its_path_code_and_rows(lab):
    player = lab.run(ABC).press("End")
    player.point_at("tree:1")
    assert {"tree:4", "tree:3", "tree:1", "row:1"} <= player.ringed("lit")
    assert "tree:2" not in player.ringed("lit")
    assert "code 01" in player.read(".w2v-tip")
    player.point_at("tree:1", click=True)
    texts = player.wait_for_text("syn1 rows").wait_for_text("b has 22.2%").texts()
    assert [texts[f"path:{kind}:{i}"] for kind in ("row", "bit") for i in (0, 1)] == list("1001")


def test_the_form_takes_awkward_words_and_shows_mistakes(lab):
    player = lab.run(ABC)
    player.click("Your own input")
    box, _ = lab.field("Text or counts")
    for part in box, player.root.locator(".w2v-bar"):
        expect(part).to_be_in_viewport(ratio=1)
    box.fill('<b>: 9, $x$: 4, ": 3, 国王: 2, ملك: 1')
    box.blur()
    texts = player.wait_for_text("4 merges made 5 codes").texts()
    assert [texts[f"tree:{i}"] for i in range(5)] == ["<b> 9", "$x$ 4", '" 3', "国王 2", "ملك 1"]
    box, error = lab.field("Message")
    box.fill("<b> dog")
    box.blur()
    expect(error).to_contain_text("'dog' is not in the vocabulary")


def test_the_quiz_accepts_a_tie_that_the_algorithm_does_not_take(exported):
    player = exported(w2v.huffman({"a": 5, "b": 2, "c": 2, "d": 2}, quiz=True))
    assert "Which two trees merge next?" in player.read(".w2v-prompt")
    player.point_at("tree:1", click=True)
    player.point_at("tree:2", click=True)
    player.wait_for_text("d (2) and c (2). Any tied tree")
    assert player.ringed("right") and not player.ringed("wrong")


def test_the_quiz_skips_from_question_to_question(exported):
    quiz = w2v.huffman(builtin_text("story")[:760], quiz=True)
    player, steps = exported(quiz), quiz.scene.questions
    for number, step in enumerate(steps, 1):
        assert player.step == step and f"{number} of 6. Which" in player.read(".w2v-prompt")
        player.click("Show me").click("Continue")
        if step != steps[-1]:
            player.click("Next question")
    assert player.read(".w2v-prompt") == "That was the last question."


def test_a_double_click_on_the_way_to_a_question_does_not_give_it_up(exported):
    player = exported(w2v.huffman(quiz=True)).click("Show me").click("Continue")
    button = player.root.get_by_role("button", name="Next question")
    button.dblclick(position={"x": button.bounding_box()["width"] - 20, "y": 10})
    assert player.read(".w2v-prompt").startswith("2 of 5. Which two trees")


def fibonacci(n):
    counts = [1, 1]
    while len(counts) < n:
        counts.append(counts[-1] + counts[-2])
    return {f"w{i}": count for i, count in enumerate(counts)}


def zipf(n):
    return {f"word{rank}": 5 + 1_200_000 // rank for rank in range(1, n + 1)}


VIEWS = {
    "default": lambda: w2v.huffman(),
    "two words": lambda: w2v.huffman("yes no yes", message="no"),
    "27 letters": lambda: w2v.huffman(
        "the quick brown fox jumps over the lazy dog", tokenizer="characters", message="a fox"
    ),
    "awkward": lambda: w2v.huffman([AWKWARD, AWKWARD[3:]], message=AWKWARD),
    "a paragraph": lambda: w2v.huffman(builtin_text("story")[:760], focus="king"),
    "deep": lambda: w2v.huffman(fibonacci(30), focus="w0", message="w1"),
    "69,404 words": lambda: w2v.huffman(zipf(69_404), focus="word240"),
}


@pytest.mark.parametrize("name", VIEWS)
def test_no_step_has_layout_problems(browser, name):
    assert not layout_problems(browser, VIEWS[name]())
