import io
import os
import subprocess
import sys
from contextlib import redirect_stderr

import nbformat
import pytest
from nbclient import NotebookClient

from w2v_viz.compiled import COMPILING

HELPER = "from w2v_viz.compiled import inlined\n@inlined\ndef step(x): return x + {}\n"
MAIN = """
from helper import step
from w2v_viz.compiled import compiled
@compiled
def twice(x): return step(step(x))
print(twice(0), len(twice.stats.cache_hits))
"""


def test_code_is_loaded_from_disk_until_an_inlined_helper_is_edited(tmp_path):
    def run():
        env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONDONTWRITEBYTECODE": "1"}
        command = [sys.executable, tmp_path / "main.py"]
        return subprocess.check_output(command, env=env, text=True).split()

    (tmp_path / "main.py").write_text(MAIN)
    (tmp_path / "helper.py").write_text(HELPER.format(1))
    assert [run(), run()] == [["2", "0"], ["2", "1"]]
    (tmp_path / "helper.py").write_text(HELPER.format(4))
    assert run() == ["8", "0"]


SLOW = """
from w2v_viz.progress import sign_if
from w2v_viz.compiled import compiled
@compiled
def inner(x): return x + 1
@compiled
def outer(x): return inner(x)
with sign_if({}):
    outer(1), outer(2)
"""


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("stream", "progress", "signs"),
    [(Terminal, True, 1), (Terminal, False, 0), (io.StringIO, True, 0)],
)
def test_a_terminal_gets_one_sign_which_is_wiped(stream, progress, signs):
    with redirect_stderr(stream()) as stderr:
        exec(SLOW.format(progress), {})
    assert stderr.getvalue() == f"\r{COMPILING}\r{' ' * len(COMPILING)}\r" * signs


def test_a_notebook_gets_one_sign_which_is_emptied(tmp_path):
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SLOW.format(True))])
    shown = []

    class Client(NotebookClient):
        def process_message(self, message, *rest):
            if message["msg_type"] == "display_data":
                shown.append(dict(message["content"]["data"]))
            return super().process_message(message, *rest)

    # numba keeps a cell's code in IPython's cache folder, where an earlier run would be found.
    empty = {"XDG_CACHE_HOME": str(tmp_path), "IPYTHONDIR": str(tmp_path)}
    Client(notebook).execute(env=os.environ | empty | {"PYTHONPATH": os.pathsep.join(sys.path)})
    assert shown == [{"text/plain": COMPILING}]
    assert [output.data for output in notebook.cells[0].outputs] == [{}]
