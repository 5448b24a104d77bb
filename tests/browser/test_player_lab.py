"""The player in real JupyterLab."""

import pytest
from playwright.sync_api import expect

SAMPLE = "from tests.render.sample import *\n"


def test_stepping_both_ways_with_python_in_step(lab):
    player = lab.run(SAMPLE + "s = Stepper(Tour(opening=2)); s")
    assert player.click("Forward").click("Forward").click("Back").caption == "Step 3 visits king."
    assert player.press("ArrowRight", "ArrowRight", "ArrowLeft").texts()["count"] == "4"
    lab.wait_until("s.step == 4")
    lab.value("setattr(s, 'step', -1)")
    assert player.wait_for_step(59).caption == "Step 59 visits alone."
    expect(player.root.locator(".w2v-caption")).to_have_attribute("aria-live", "polite")


def test_it_fits_the_window_and_grows_in_full_screen(lab):
    player = lab.run(SAMPLE + "Stepper(Tour(AWKWARD, opening=1), quiz=True)")
    expect(player.root).to_be_in_viewport(ratio=0.99)
    assert not player.layout_problems()
    assert player.press("ArrowRight").caption == "Step 1 visits $x$."
    expect(lab.page.locator("img[class^=w2v-still]")).to_be_hidden()
    player.press("f")
    expect(player.root).to_contain_class("w2v-fills")
    assert player.root.locator(".w2v-stage").bounding_box()["width"] > 1000
    player.press("f")
    expect(player.root).not_to_contain_class("w2v-fills")


def test_two_players_are_independent_and_follow_the_theme(lab):
    first = lab.run(SAMPLE + "display(Stepper(Tour()), Stepper(Tour('abc')))")
    second = lab.player(1).press("ArrowRight")
    assert (first.caption, second.caption) == ("Step 0 visits the.", "Step 1 visits b.")
    try:
        lab.set_theme("Dark")
        for player in (first, second):
            expect(player.root).to_have_attribute("data-theme", "dark")
    finally:
        lab.set_theme("Light")


@pytest.mark.parametrize(("level", "stride"), [([], 1), (["l"], 6)])
def test_a_long_trace_is_fetched_ahead_after_a_jump(lab, level, stride):
    player = lab.run(SAMPLE + "Stepper(Tour(steps=300_000))").press(*level).go(240_000)
    lab.page.wait_for_function(
        "([root, step]) => root.player.store.frames.has(step)",
        arg=[player.root.element_handle(), 240_000 + 20 * stride],
    )
    # One task of the browser leaves no moment for an answer from the kernel.
    player.root.evaluate("root => { for (let i = 0; i < 20; i++) root.player.move(true) }")
    assert player.settle().texts()["count"] == str(240_000 + 20 * stride)


def test_a_click_rebuilds_the_scene_or_shows_the_mistake(lab):
    player = lab.run(SAMPLE + "s = Stepper(Tour(opening=6, points=7)); s")
    player.point_at("row:3", click=True)
    player.wait_for_text("Step 6 visits king.")
    assert lab.value("s.result[0]") == "king"
    x, y = player.mark("map").evaluate(
        "map => map.item.shown.filter(p => p.i == 6).map(p => [p.x, p.y])[0]"
    )
    player.mark("map").click(position={"x": x, "y": y})
    player.wait_for_text("That point is not a word.")


def test_the_form_redraws_in_place(lab):
    player = lab.run(SAMPLE + "s = with_form(); s").click("Your own input")
    expect(lab.page.get_by_role("button", name="Redraw")).to_be_in_viewport()
    box, error = lab.field("Steps")
    box.fill("0")
    box.press("Enter")
    expect(error).to_have_text("steps must be at least 1.")
    lab.field("Examples")[0].select_option("Short")
    player.wait_for_text("Step 0 visits a.")
    expect(error).to_have_text("")
    lab.field("Text")[0].fill("<b> test.ipynb")
    lab.page.get_by_role("button", name="Redraw").click()
    player.wait_for_text("Step 0 visits <b>.")
    assert lab.value("(s.result, len(s))") == (["<b>", "test.ipynb"], 9)
    player.click("Your own input")
    expect(box).to_be_hidden()
    player.click("Your own input")
    expect(box).to_have_value("9")


@pytest.mark.parametrize(
    ("label", "name", "start"),
    [
        ("Web page that plays offline", "tour-steps-0-2.html", b"<!doctype html>"),
        ("This step as PNG", "tour-step-1.png", b"\x89PNG"),
        ("This step as SVG", "tour-step-1.svg", b"<?xml"),
        ("This step as PDF", "tour-step-1.pdf", b"%PDF"),
        ("Up to 100 steps as GIF", "tour-steps-0-2.gif", b"GIF8"),
    ],
)
def test_the_save_button_downloads(lab, label, name, start):
    player = lab.run(SAMPLE + "Stepper(Tour(steps=3, opening=1, points=6))")
    with lab.page.expect_download() as download:
        player.click("Save").click(label)
    assert download.value.suggested_filename == name
    assert download.value.path().read_bytes().startswith(start)


def test_a_picture_polls_and_takes_clicks(lab):
    player = lab.run(
        """
        from w2v_viz.render.widget import Picture
        from tests.render.sample import *
        ticks, clicks = iter(range(1, 4)), []
        def draw(n):
            return n and Frame([Shape("box", 9, 9, 90, 30, f"tick {n}", action=Action("hit", n))])
        p = Picture(Frame([]), act=clicks.append, poll=lambda: draw(next(ticks, None)), every=0.05)
        p
        """
    )
    player.wait_for_text("tick 3").point_at("box", click=True)
    lab.wait_until("[click.value for click in clicks] == [3]")
    expect(player.root.get_by_role("slider")).to_be_hidden()
    player.root.evaluate("({ player }) => { player.stage.glide = (_, ms) => (window.glide = ms) }")
    lab.value("(setattr(p, 'glide', False), p.show(draw(4)))")
    player.wait_for_text("tick 4")
    assert lab.page.evaluate("glide") == 0


def test_a_saved_notebook_with_its_kernel_and_without(lab):
    lab.run(SAMPLE + "s = Stepper(Tour(steps=300_000)); s").go(5000)
    lab.wait_until("s.step == 5000")
    saved = lab.reopen()
    assert any("image/png" in output.data for output in saved.cells[0].outputs)
    player = lab.player().wait_for_step(5000)
    assert player.press("ArrowRight").caption == "Step 5001 visits king."

    lab.restart_kernel()
    assert player.press("Home", "ArrowRight").step == 1
    player.root.get_by_role("slider").fill("200000")
    expect(player.root.locator(".w2v-notice")).to_contain_text("rerun this cell")
    assert player.press("Home").step == 0

    lab.reopen()
    expect(lab.page.get_by_alt_text("Step 0 visits the.")).to_be_visible()
