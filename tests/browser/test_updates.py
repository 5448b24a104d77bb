import pytest
from playwright.sync_api import expect

import w2v_viz as w2v
from tests.browser.shots import layout_problems
from tests.views.tables import AWKWARD, ZIPF
from tests.views.updates import TEXT, trained

LONG = "long" * 15


def awkward(**settings):
    return trained(settings, [AWKWARD * 2], epochs=10, watch=LONG)


def deep():
    """A path and a list of inputs that both need folding, with numbers of many digits."""
    model = w2v.Model(ZIPF, vector_size=300, hs=True, negative=3, seed=0)
    model.syn1[:], model.syn1neg[:] = model.syn0[1:] / 7, model.syn0 / 7
    return model.step([f"w{n}" for n in range(1, 14)], "w2999", alpha=1e-4)


VIEWS = {
    "negatives": lambda: w2v.updates(limit=2, quiz=True),
    "skip-gram and tree": lambda: w2v.updates(limit=1, sg=True, hs=True, negative=2),
    "softmax": lambda: w2v.updates(limit=2, softmax=True),
    "true plane": lambda: w2v.updates(limit=1, sg=True, vector_size=2, plane=True),
    "untrained": lambda: w2v.updates("a b", limit=2, warmup=0, hs=True, negative=2),
    "awkward history": lambda: awkward(hs=True, negative=2).inspect(LONG, "context", limit=2),
    "awkward trial": lambda: awkward(sg=True).inspect("ملك", "negative", limit=1),
    "never updated": lambda: trained({}, "a b c\nalone", watch="alone").inspect("alone"),
    "deep": deep,
}


@pytest.mark.parametrize("name", VIEWS)
def test_layout(browser, name):
    assert not layout_problems(browser, VIEWS[name]())


def test_an_export_holds_the_history_with_words_as_text(exported):
    player = exported(awkward().inspect(LONG, limit=1), dark=True)
    assert player.texts()["loss:title"] == "Loss, as pivot" and "trial" not in player.texts()
    drawn = player.press("ArrowRight", "ArrowRight").texts()
    assert {drawn[f"near:5:{rank}"] for rank in range(6)} == set(AWKWARD) - {LONG}
    player.point_at("near:5:0:box")
    assert len(player.ringed()) == 6  # that word, at each moment
    assert player.press("ArrowRight").texts()["kind"].startswith("Recorded in epoch 1")


def test_quiz(exported):
    player = exported(trained({"negative": 1}).step("wise", "king", ["cat"], quiz=True))
    player.press("ArrowRight", "ArrowRight")
    assert "Which sign will g have for king?" in player.read(".w2v-prompt")
    assert "g:0" not in player.texts()
    player.click("g > 0").wait_for_text("king is the target, so the label is 1")
    player.press(*["ArrowRight"] * 3).wait_for_text("Which sign will g have for cat?")
    player.click("g > 0").wait_for_text("cat is not the target")
    assert "1 / 2" in player.read(".w2v-score")


def test_a_quiz_and_its_form_come_into_view_whole(lab):
    lab.execute("import w2v_viz as w2v")
    lab.set_cells("print(*range(40), sep='\\n')", "w2v.updates(quiz=True)")
    lab.page.evaluate("panel.content.activeCellIndex = 0")
    for _ in range(2):
        lab.command("notebook:run-cell-and-select-next")
    root = lab.page.locator(".w2v-player")
    expect(root).to_be_in_viewport(ratio=0.99)
    player = lab.player().click("Your own input")
    for part in (lab.page.locator(".w2v-form"), root):
        expect(part).to_be_in_viewport(ratio=0.99)

    # The picture has shrunk to make room, and the pointer still finds the right cell.
    cells = player.mark("v:0").locator("image").bounding_box()
    for x, column in (cells["x"] + 2, 0), (cells["x"] + cells["width"] - 2, 3):
        lab.page.mouse.move(x, cells["y"] + cells["height"] / 2)
        assert f"{column}] = " in player.read(".w2v-tip")


def test_in_jupyterlab(lab):
    player = lab.run(
        "import w2v_viz as w2v\n"
        f"m = w2v.train({TEXT!r}, vector_size=4, min_count=1, sample=0, seed=0, watch='king',"
        " progress=False)\nm.inspect('king')"
    )
    player.point_at("role:context", click=True)
    player.wait_for_text("Loss, as context").point_at("trial", click=True)
    player.wait_for_text("They hold the final weights").point_at("history", click=True)
    player.wait_for_text("Vector length").point_at("page:Updates", click=True)
    player.wait_for_text("Recorded in epoch 1").point_at("token:5", click=True)
    player.wait_for_text("land is the pivot")

    player.click("Your own input")
    word, error = lab.field("Word")
    word.fill("<b>queens")
    word.press("Enter")
    expect(error).to_contain_text("'<b>queens' is not in the vocabulary")
    word.fill("queen")
    word.press("Enter")
    player.wait_for_text("Rows of queen")
    assert not player.layout_problems()
