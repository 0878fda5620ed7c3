import tempfile
from pathlib import Path
from types import SimpleNamespace

from hypothesis import given
from hypothesis import strategies as st

from module_harness.trials.backtest.tasks import Task, load_tasks, save_task


@given(st.lists(st.text(), max_size=3), st.text(st.characters(exclude_characters="\0\r", codec="utf-8")))
def test_task_survives_its_files(names, words):
    # tomli-w writes a CRLF as LF, and no test's name has one.
    task = Task("a", f"Do {words}", "base", "fix", tuple(name.replace("\r", "") for name in names))
    with tempfile.TemporaryDirectory() as folder:
        save_task(task, Path(folder))
        assert load_tasks(Path(folder), SimpleNamespace(resolve=str)) == [task]


def test_written_task_is_graded(lab):
    lab.workspace.write(
        {
            "tasks/own/task.toml": '\ufeffbase = "main"\r\nfail_to_pass = ["test_f9"]\r\nevals = ["calc.py::nine"]\r\n',
            "tasks/own/instruction.md": "\ufeffAdd f9\r\n",
            "tasks/own/hidden/tests/test_f9.py": "import calc\nassert calc.f9() == 9\n",
        }
    )
    lab.configure(lab.solve_with_the_block)
    assert lab.resolved(lab.run("--junit", "out.xml")) == {"none": 0, "current": 1}
    assert 'value="calc.py::nine"' in lab.workspace.read("out.xml")
