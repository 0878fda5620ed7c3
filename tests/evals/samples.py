from module_harness import Project
from tests.samples import module


def matched(workspace, files, *paths):
    """The rule that covers each eval, by module."""
    workspace.write(files)
    modules = Project(cache=False).coverage(paths).modules
    rules = {}
    for covered in modules:
        rules[covered.file.removeprefix("./")] = [row.test and row.test.rule for row in covered.evals]
    return rules


def harness(file, *evals):
    """A file that has only a block with those evals."""
    lines = ["# Module: m", "", "## Evals", *(f"- {entry}" for entry in evals)]
    marks = {"py": "#", "rb": "#", "ex": "#", "lua": "--", "rs": "//!"}
    extension = file.rpartition(".")[2]
    opening = "<?php\n" if extension == "php" else ""
    return opening + "".join(f"{marks.get(extension, '//')} {line}\n" for line in lines)


def names_of_tests(workspace, files, *paths):
    """The name of each eval's test, module after module. The cache must give the same."""
    workspace.write(files)
    modules = Project().coverage(paths).modules
    assert Project().coverage(paths).modules == modules == Project(cache=False).coverage(paths).modules
    return [found.test and found.test.name for module in modules for found in module.evals]


STORE = module(evals=["keeps"])
SUITE = """\
shell = "sh"

[[case]]
id = "set_get"
command = "touch ran"
evals = ["store.py::keeps"]

[[case]]
id = "other"
command = "echo other"
"""
CASES = {"store.py": STORE, "suite.toml": SUITE, "module-harness.toml": 'suites = ["suite.toml"]\n'}
