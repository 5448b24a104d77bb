import re

import pytest
from playwright.sync_api import expect

import w2v_viz as w2v
from tests.browser.driver import open_export
from w2v_viz.scenes.scene import Sight

OPEN = """
    import threading
    import w2v_viz as w2v
    d = w2v.live(w2v.builtin("story"), words="the", vector_size=16, min_count=1, seed=0,
                 sample=0, epochs=400, pace=10_000)
    d
"""
THREADS = "[t.name for t in threading.enumerate() if t.name.startswith('w2v_viz')]"


def press(lab, name):
    lab.page.locator(".w2v-form").get_by_role("button", name=name, exact=True).click()


def fits(lab, player):
    form, card = lab.page.locator(".w2v-form").first.bounding_box(), player.root.bounding_box()
    notebook = lab.page.locator(".jp-NotebookPanel-notebook").bounding_box()
    return card["y"] + card["height"] - form["y"] < notebook["height"]


def test_start_see_the_loss_fall_break_step_resume_and_stop(lab):
    player = lab.run(OPEN).wait_for_text("Ready.")
    press(lab, "Start")
    expect(player.mark("loss")).to_have_text(re.compile(r"\d"))
    first = lab.value("d.readings().progress.curve[0][1]")  # so the kernel is free meanwhile
    lab.page.wait_for_function(
        """limit => document.querySelector('[data-key="loss"]').textContent < limit""",
        arg=0.8 * first,
    )

    box = lab.page.get_by_placeholder("a word")
    box.press_sequentially("<b>")
    box.press("Enter")
    expect(lab.page.get_by_role("alert").filter(has_text="'<b>' is not")).to_be_visible()
    box.fill("and")
    press(lab, "Break on")
    inspector = lab.player(1).wait_for_text("Recorded")
    done = lab.value("d.session.run.done")
    assert lab.value("d.inspector.result.visits[0].window.pivot.text") == "and"
    assert fits(lab, inspector)
    inspector.click("Forward").click("Forward")
    lab.wait_until("d.inspector.step == 2")
    press(lab, "Inspector")
    expect(player.root).to_be_visible()
    assert player.caption.startswith("Paused at and as pivot")
    assert fits(lab, player)
    assert not player.layout_problems()
    assert lab.value("d.session.run.done") == done

    press(lab, "Resume")
    player.wait_for_text("Training CBOW")
    lab.wait_until(f"d.session.run.done > {done}")
    press(lab, "Stop")
    player.wait_for_text("Stopped after")
    assert lab.value(THREADS) == []


def test_an_error_shows_and_clearing_the_output_ends_the_run(lab):
    player = lab.run(OPEN).wait_for_text("Ready.")
    for alpha, outcome in ("50", "diverged with alpha=50"), ("", "Training CBOW"):
        lab.field("Rate α")[0].fill(alpha)
        press(lab, "Start" if alpha else "Restart")
        player.wait_for_text(outcome)
    assert lab.value(THREADS)
    lab.command("notebook:clear-all-cell-outputs")
    lab.wait_until(f"d.state == 'stopped' and not {THREADS}")


@pytest.mark.parametrize("settings", [{"vector_size": 300}, {"vector_size": 1, "hs": True}])
def test_nothing_overlaps_with_awkward_words(browser, tmp_path, settings):
    words = ["W" * 60, "ملك", "$x$", "国王", "<b>", " ", "m" * 60]
    live = w2v.live([words] * 30, words=words[:3], negative=2, sample=0, epochs=1000, **settings)
    for change in live.wait, lambda: live.start().wait().refit():
        stepper = w2v.Stepper(Sight("Training", change().frame(), None))
        player = open_export(browser, stepper.save(tmp_path / "page.html"))
        assert not player.layout_problems()
        player.page.close()
