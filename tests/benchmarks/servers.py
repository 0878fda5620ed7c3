"""Time warm LSP and MCP requests about one file against the same question through the command line.

    python -m tests.benchmarks.servers [--files 100 1000 10000 | --tree ROOT FILE]

The projects are copies of some packages of Python's own library, with a block in every module. The file is
the one of median size, edited before each round. Each figure is the median of interleaved rounds.
"""

import argparse
import compileall
import os
import statistics
import subprocess
import sysconfig
import tempfile
import time
from functools import partial
from pathlib import Path

import module_harness
from module_harness import HarnessEval, HarnessUpdate, Project
from tests.benchmarks import trees
from tests.conftest import COMMAND
from tests.servers.clients import agent_in, editor_in

LIBRARY = Path(sysconfig.get_path("stdlib"))
PACKAGES = ("asyncio", "email", "xml")


def build(folder, files):
    root = trees.repeated(folder / "project", folder / "part", files)
    modules = [path for path in trees.source_files(root / "part0") if Project(root).diff(path).symbols]
    path = sorted(modules, key=lambda each: each.stat().st_size)[len(modules) // 2]
    Project(root).format(path, HarnessUpdate(evals=(HarnessEval("works_as_described"),))).save()
    path.with_name(f"test_{path.name}").write_text("def test_works_as_described(): ...\n")
    Project(root).check()  # A full cache costs more to load and save than an empty one.
    return root, path


def questions(root, path, editor, agent):
    name, project = str(path.relative_to(root)), Project(root)
    symbol = project.diff(path).symbols[0]
    text = path.read_text()
    column = text.split("\n")[symbol.line - 1].index(symbol.name.rpartition(".")[2])
    eval_line = project.inventory([path])[0].line

    def typed():
        editor.type(path, text.replace(f"- `{symbol.name}`", f"- `{symbol.name}`, `typed_{time.time_ns()}()`"))
        return editor.diagnostics(path)

    editor.open(path)
    asked = {
        "LSP diagnostics": (typed, "check", name),
        "LSP hover": (partial(editor.hover, path, symbol.line - 1, column), "diff", name),
        "LSP eval to test": (partial(editor.definition, path, eval_line - 1, 4), "coverage", name),
        "MCP check": (partial(agent.answer, "check", paths=[name]), "check", name),
        "MCP context": (partial(agent.answer, "context", paths=[name]), "context", name),
        "MCP review": (partial(agent.answer, "review", paths=[name]), "review", name),
        "MCP inventory": (partial(agent.answer, "inventory", paths=[name]), "inventory", name),
        "MCP read_block": (partial(agent.answer, "read_block", path=name), "parse", name),
    }
    if not project.coverage([path]).modules[0].evals[0].covered:
        del asked["LSP eval to test"]
    return asked


def seconds(ask):
    started = time.perf_counter()
    answer = ask()
    spent = time.perf_counter() - started
    assert answer
    return spent


def compare(root, path, rounds):
    with editor_in(root) as editor, agent_in(root) as agent:
        for title, (ask, *arguments) in questions(root, path, editor, agent).items():
            command = partial(subprocess.run, [COMMAND, *arguments], cwd=root, capture_output=True)
            pairs = []
            for number in range(rounds + 1):
                trees.edit([path], number)
                warm = seconds(ask)
                time.sleep(0.5)  # The check that follows a keystroke must not run beside the command.
                trees.edit([path], number)
                pairs.append((warm, seconds(command)))
            warm, cold = (statistics.median(each) for each in zip(*pairs[1:], strict=True))
            print(f"| {title} | {warm * 1000:.0f} ms | `{arguments[0]}` {cold * 1000:.0f} ms | {warm / cold:.2f} |")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--files", type=int, nargs="+", default=[100, 1000, 10_000])
    parser.add_argument("--tree", type=Path, nargs=2, metavar=("ROOT", "FILE"), help="use this project instead")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    compileall.compile_dir(Path(module_harness.__file__).parent, quiet=2)
    if options.tree:
        root, path = (path.resolve() for path in options.tree)
        original = path.read_bytes()
        try:
            compare(root, path, options.rounds)
        finally:
            path.write_bytes(original)
        return
    for files in options.files:
        with tempfile.TemporaryDirectory() as temporary:
            folder = Path(temporary).resolve()
            os.environ["MODULE_HARNESS_CACHE_DIR"] = str(folder / "cache")
            trees.with_blocks(folder / "part", [LIBRARY / name for name in PACKAGES], every=1)
            root, path = build(folder, files)
            print(f"\n{files:,} files; {path.relative_to(root)} has {len(path.read_text().splitlines())} lines")
            compare(root, path, options.rounds)


if __name__ == "__main__":
    main()
