import json
import os
import sys

import pytest


@pytest.mark.parametrize("path", [".git", "tasks/f1/task.toml"])
def test_mount_that_shows_an_answer_is_refused(lab, path):
    lab.add_tasks(1)
    lab.configure()
    assert "would be shown to the agent" in lab.refusal("--mount", path)


@pytest.mark.parametrize("place", [".venv", "../environment"])
def test_installed_copy_is_replaced(lab, place):
    lab.commit("Add a package", {"src/lab_tools/__init__.py": "# the base\n"})
    fix = lab.fix(1, {"src/lab_tools/new.py": "", "lab_new.py": ""})
    task = f'base = "{fix}~"\nfix = "{fix}"\n'
    lab.workspace.write({"tasks/f1/task.toml": task, "tasks/f1/instruction.md": "Add f1"})
    prefix = (lab.root / place).resolve()
    site = "lib/python3.11/site-packages"
    copies = ["calc.py", "__pycache__/calc.cpython-311.pyc", "lab_tools/__init__.py", "lab_tools/new.py", "lab_new.py"]
    lab.workspace.write({f"{place}/{site}/{name}": "released\n" for name in copies})
    lab.workspace.write({f"{place}/{site}/other.py": "# a dependency\n"})
    lab.workspace.write({f"{place}/pyvenv.cfg": f"home = {sys.base_prefix}/bin", f"{place}/bin/x": ""})
    (prefix / "lib64").symlink_to("lib")
    lab.configure(f"find {prefix}/lib/ {prefix}/lib64/ -type f -exec cat {{}} +")
    env = {"PATH": f"{os.environ['PATH']}:{prefix}/bin"}
    assert f"{site}/calc.py, which may hold a fix" in lab.call("run", env=env).err
    seen = lab.printed("none")
    assert "released" not in seen
    assert [seen.count(text) for text in ("def zero", "# the base", "# a dependency")] == [2, 2, 2]


def test_other_checkout_is_replaced(lab, tmp_path):
    lab.commit("Add a package", {"lab_tools/__init__.py": "# the base\n"})
    fix = lab.fix(1, {"lab_tools/new.py": ""})
    task = f'base = "{fix}~"\nfix = "{fix}"\n'
    origin = json.dumps({"url": (tmp_path / "clone").as_uri(), "dir_info": {"editable": True}})
    lab.workspace.write(
        {
            "tasks/f1/task.toml": task,
            "tasks/f1/instruction.md": "Add f1",
            "../clone/lab_tools/__init__.py": "released\n",
            "../environment/lib/python3.11/site-packages/lab.dist-info/direct_url.json": origin,
            "../environment/pyvenv.cfg": "",
            "../environment/bin/x": "",
        }
    )
    lab.configure(f"cat {tmp_path}/clone/lab_tools/*.py")
    lab.run(env={"PATH": f"{os.environ['PATH']}:{tmp_path}/environment/bin"})
    assert lab.printed("none") == "# the base\n"
