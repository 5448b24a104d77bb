"""`w2v.huffman`: its sources, arguments, form, words and questions."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2v_viz as w2v
from tests.views.tables import preset
from w2v_viz.api.given import builtin_text
from w2v_viz.engine.huffman import Tree
from w2v_viz.engine.steps.huffman import Compare, Label, Merge, Summary
from w2v_viz.engine.steps.message import Saving
from w2v_viz.scenes.typeset import plain


def counted(stepper):
    return dict(zip(stepper.result.words, stepper.result.counts.tolist(), strict=True))


def keyed(frame):
    return {mark.key: mark for mark in frame.marks}


def test_counts_give_codes_paths_and_a_table():
    book = w2v.huffman({"a": 5, "b": 2, "c": 2}).result
    assert (book.code("a"), book.path("a")) == ("1", [1])
    assert book.table().to_numpy().tolist() == [
        ["a", 5, "1", 1],
        ["b", 2, "01", 2],
        ["c", 2, "00", 2],
    ]
    assert book.encode("cab") == book.encode("c a b") == book.encode(["c", "a", "b"]) == "00101"
    assert book.decode("00 1 01") == "cab"


def test_a_message_is_split_as_the_source_was():
    book = w2v.huffman("The cat sat on the mat.").result
    assert book.decode(book.encode("The mat sat!")) == "the mat sat"
    book = w2v.huffman({"Yes": 3, "No!": 1}).result
    assert book.decode(book.encode("No! Yes")) == "No! Yes"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_a_file_keeps_its_spaces_and_line_ends(tmp_path, end):
    path = tmp_path / "poem.txt"
    path.write_bytes(f"\ufeffa b{end}{end}aa{end}".encode())
    stepper = w2v.huffman(path, tokenizer="characters")
    assert counted(stepper) == {"a": 3, "\n": 3, " ": 1, "b": 1}
    marks = keyed(stepper.frame(0))
    assert [plain(marks[f"cell:{i}:name"].text) for i in range(4)] == ["a", "↵", "␣", "b"]


def test_only_a_short_text_of_letters_is_its_own_message():
    assert w2v.huffman("abracadabra", tokenizer="characters").events[-1] == Saving(23, 33)
    for stepper in (
        w2v.huffman("abracadabra" * 8, tokenizer="characters"),
        w2v.huffman("abracadabra", tokenizer="characters", message=""),
        w2v.huffman("abracadabra", tokenizer="characters", min_count=2),
        w2v.huffman("the cat sat"),
    ):
        assert isinstance(stepper.events[-1], Summary)


def test_rare_letters_cost_more_than_fixed_codes():
    stepper = w2v.huffman("abracadabra", tokenizer="characters", message="cd")
    assert "8 bits against 6" in plain(stepper.frame(-1).caption)
    assert "33.3% more" in plain(stepper.frame(-1).caption)


def test_a_corpus_a_generator_and_a_model_give_the_same_tree():
    lines = ["the cat sat", "on the mat"]
    model = w2v.Model(lines, hs=True, min_count=1)
    assert w2v.huffman(model).result.tree is model.network.vocabulary.tree
    for source in (w2v.read(lines), iter(lines), model):
        assert list(w2v.huffman(source).events) == list(w2v.huffman(lines).events)
    assert w2v.huffman(w2v.read("abba", tokenizer="characters")).result.encode("ab") == "10"


def test_a_tree_built_elsewhere_is_shown_as_it_is():
    model = w2v.Model({"a": 5, "b": 2, "c": 2}, hs=True)
    nodes = model.network.vocabulary.tree.nodes
    model.network.vocabulary.tree = Tree(nodes._replace(bits=1 - nodes.bits))
    stepper = w2v.huffman(model)
    assert isinstance(stepper.events[0], Label)
    assert plain(keyed(stepper.frame(-1))["row:0:2"].text) == stepper.result.code("a") == "0"


@pytest.mark.parametrize(
    ("source", "options", "setting", "problem"),
    [
        ("cat cat", {}, "source", "two different words"),
        ("the cat", {"focus": "cats"}, "focus", "Did you mean 'cat'"),
        ("abc", {"tokenizer": "characters", "message": "abz"}, "message", "'z' is not in"),
        ("the cat", {"message": 7}, "message", "text or a list of words"),
        ("the cat", {"fokus": "cat"}, "fokus", "no setting"),
        (w2v.read("the cat"), {"tokenizer": "characters"}, "tokenizer", "already split"),
    ],
)
def test_mistakes_are_named(source, options, setting, problem):
    with pytest.raises(w2v.InputError, match=problem) as caught:
        w2v.huffman(source, **options)
    assert caught.value.setting == setting


def test_every_preset_builds_whatever_the_view_began_with():
    stepper = w2v.huffman("abc", tokenizer="characters", message="cab", focus="a")
    leaves = {name: len(preset(stepper, name).result.words) for name in stepper.form.presets}
    assert (leaves["A few words"], leaves["Abracadabra"], leaves["English letters"]) == (7, 5, 27)


def test_the_numbers_on_screen_are_the_events():
    stepper = w2v.huffman({"a": 40, "b": 17, "c": 9, "d": 5, "e": 4})
    for step, event in enumerate(stepper.events):
        marks, caption = keyed(stepper.frame(step)), plain(stepper.frame(step).caption)
        if isinstance(event, Compare):
            formula = plain(marks["formula"].text)
            assert f"pos1] = {event.count1} " in formula and f"pos2] = {event.count2}," in formula
            assert caption.startswith("A tie") == (event.count1 == event.count2)
            for pointer in ("pos1", "pos2"):
                cell = marks[f"cell:{getattr(event, pointer)}"]
                assert marks[pointer].points[-1][0] == cell.x + cell.w / 2
        elif isinstance(event, Merge):
            left, right = (marks[f"cell:{node}"].label for node in (event.left, event.right))
            assert plain(marks["formula"].text).endswith(f"{left} + {right} = {event.count}")
            assert marks[f"tree:{event.node}"].label == str(event.count)
    assert plain(marks["sum:0"].text).endswith("137 / 75 = 1.83")


@given(st.lists(st.integers(1, 4), min_size=2, max_size=9))
def test_the_quiz_accepts_exactly_the_smallest_pairs(counts):
    stepper = w2v.huffman({f"w{i}": count for i, count in enumerate(counts)}, quiz=True)
    waiting = {f"tree:{i}": count for i, count in enumerate(sorted(counts, reverse=True))}
    for step, event in enumerate(stepper.events):
        if isinstance(event, Merge):
            del waiting[f"tree:{event.left}"], waiting[f"tree:{event.right}"]
            waiting[f"tree:{event.node}"] = event.count
        if not (question := stepper.frame(step).question):
            assert step > 0
            continue
        merge = next(later for later in stepper.events[step + 1 :] if isinstance(later, Merge))
        assert set(question.among) == set(waiting)
        pairs = [(a, b) for a in waiting for b in waiting if a != b]
        best = {frozenset(p) for p in pairs if waiting[p[0]] + waiting[p[1]] == merge.count}
        accepted = {frozenset((a, b)) for a in question.accepted for b in question.second if a != b}
        assert accepted == best
        assert ("Any tied tree" in plain(question.explanation)) == (len(best) > 1)


@pytest.mark.parametrize("focus", [None, "king"])
def test_a_paragraphs_quiz_is_short_and_never_asks_the_same_twice(focus):
    stepper = w2v.huffman(builtin_text("story")[:760], focus=focus, quiz=True)
    asking = [step for step in range(len(stepper)) if stepper.frame(step).question]
    assert asking == stepper.scene.questions and 3 <= len(asking) <= 6
    tree, pairs = stepper.result.tree, set()
    for step in asking:
        assert not hasattr(stepper.events[step], "bit") and stepper.events[step + 1].bit == 0
        pairs.add(tuple(tree.nodes.counts[tree.children[stepper.events[step + 1].merge]]))
    assert len(pairs) == len(asking)


def test_a_click_traces_a_leaf_and_a_second_click_ends_that():
    scene = w2v.huffman({"a": 5, "b": 2, "c": 2}).scene
    last = len(scene) - 1
    click = keyed(scene.frame(last))["tree:1"].action
    chosen = scene.act(click, last)
    marks = keyed(chosen.frame(chosen.opening))
    assert [marks[f"path:row:{i}"].label + marks[f"path:bit:{i}"].label for i in (0, 1)] == [
        "10",
        "01",
    ]
    assert chosen.act(click, last).frame(last) == scene.frame(last)


def test_it_opens_on_the_finished_tree_whose_inner_nodes_are_named():
    counts = {"a": 5, "b": 2, "c": 2}
    stepper = w2v.huffman(counts)
    assert type(stepper.events[stepper.step]).__name__ == "Label"
    marks = keyed(stepper.frame())
    labels = ["".join(span.text for span in marks[f"tree:{node}"].label) for node in (3, 4)]
    assert labels == ["n0 4", "n1 9"]
    followed = w2v.huffman(counts, focus="b")
    assert followed.events[followed.step].code == "01"
