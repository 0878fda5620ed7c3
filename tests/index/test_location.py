import os
import shutil
import subprocess
import sys
from pathlib import Path

import module_harness
from module_harness import Project
from module_harness.languages.registry import data_folder
from tests.index.samples import cache_files
from tests.samples import CLEAN, SAVE, module


def test_changed_language_data_is_a_miss(workspace):
    folder = ".module-harness/grammars/python"
    workspace.write({"a.py": module(code=SAVE), f"{folder}/language.toml": 'inherits = "python"'})
    workspace.run("check", status=1)
    workspace.write({f"{folder}/symbols.scm": "(function_definition) @ignore"})
    workspace.run("check", status=0)


def test_cache_folder_stays_bounded(workspace):
    for number in range(70):
        Path(os.environ["MODULE_HARNESS_CACHE_DIR"], f"old-{number}.harness-cache").touch()
    Path(os.environ["MODULE_HARNESS_CACHE_DIR"], "not-ours").touch()
    workspace.write(CLEAN)
    Project().check()
    assert len(cache_files()) == 64 + 1


def test_version_covers_code_at_any_depth(tmp_path):
    def version():
        program = "from module_harness.index import location as l; print(l.__file__, l.index_version(l.Registry()))"
        printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
        assert printed.startswith(str(tmp_path))
        return printed.split()[-1]

    for folder in (Path(module_harness.__file__).parent, Path(data_folder("grammars"))):
        shutil.copytree(folder, tmp_path / folder.name, ignore=shutil.ignore_patterns("__pycache__"))
    deep = tmp_path / "module_harness/new/deep"
    deep.mkdir(parents=True)
    (deep / "a.py").write_text("A = 1")
    versions = [version(), version()]
    (deep / "a.py").write_text("A = 2")
    versions.append(version())
    (deep / "a.py").rename(deep.parent / "a.py")
    versions.append(version())
    assert versions[0] == versions[1]
    assert len(set(versions)) == 3
