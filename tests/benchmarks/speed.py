"""Time the static commands against their floors and peers, and print ratios.

    python tests/benchmarks/speed.py --sympy SYMPY/sympy --corpus REPO... --rust PATH --interrogate PATH

Every option may be left out: Python's own library then stands in for the code, and a peer's rows are skipped.
Each figure is the best of several interleaved runs, with compiled bytecode.
"""

import argparse
import itertools
import json
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import trees

from module_harness import HarnessUpdate, Project

OURS = str(Path(sys.executable).with_name("module-harness"))
LIBRARY = Path(sysconfig.get_path("stdlib"))
BARE_PARSE = """
import multiprocessing, pathlib, tree_sitter, tree_sitter_python
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
def parse(path): parser.parse(path.read_bytes())
with multiprocessing.get_context("fork").Pool() as pool: pool.map(parse, list(pathlib.Path().rglob("*.py")), 16)
"""
HOOK_SAMPLES = {"python": ".py", "rust": ".rs", "typescript": ".ts", "go": ".go", "java": ".java", "kotlin": ".kt"}


class Run:
    """A command to time. `before` is called first, off the clock."""

    def __init__(self, folder, *command, stdin="", before=None):
        self.folder, self.command, self.stdin, self.before = folder, list(map(str, command)), stdin, before

    def __call__(self):
        if self.before:
            self.before()
        started = time.perf_counter()
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        done = subprocess.run(self.command, cwd=self.folder, input=self.stdin.encode(), **quiet)
        if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
            sys.exit(f"{self.command} exited with {done.returncode} in {self.folder}")
        return time.perf_counter() - started


def best(*runs, rounds=5):
    return [min(times) for times in zip(*([run() for run in runs] for _ in range(rounds + 1)), strict=True)]


def row(work, ours, against=None, theirs=None):
    ratio = f"{against}, {theirs * 1000:,.0f} ms | {ours / theirs:.2f}" if theirs else " | "
    print(f"| {work} | {ours * 1000:,.0f} ms | {ratio} |", flush=True)


def floor(folder, grammar="python"):
    return Run(folder, sys.executable, "-c", f"import tree_sitter, tree_sitter_{grammar}, json, tomllib, dataclasses")


def hook(folder, path):
    return Run(folder, OURS, "hook", stdin=json.dumps({"tool_input": {"file_path": str(path)}}))


def typical(folder, suffix=".py"):
    """The module of median size among those with evals."""
    paths = {Path(each.file).resolve() for each in Project(folder).inventory([folder]) if each.file.endswith(suffix)}
    return sorted(paths, key=lambda path: (path.stat().st_size, path))[len(paths) // 2] if paths else None


def empty_cache():
    shutil.rmtree(os.environ["MODULE_HARNESS_CACHE_DIR"], ignore_errors=True)


def one_file(part, large):
    for grammar, suffix in HOOK_SAMPLES.items():
        if path := typical(part, suffix):
            base, hooked, parsed = best(
                floor(part, grammar), hook(part, path), Run(part, OURS, "parse", path), rounds=20
            )
            row(f"`hook`, {grammar}, {path.stat().st_size // 1000} KB", hooked, "imports alone", base)
            row(f"`parse`, {grammar}", parsed, "imports alone", base)
    own_code = Path(__file__).resolve().parents[2] / "module_harness"
    base, hooked = best(floor(own_code), hook(own_code, typical(own_code)), rounds=20)
    row("`hook`, a module of ours, whose block quotes signatures", hooked, "imports alone", base)
    path = typical(part)
    small, big = best(hook(part, path), hook(large, large / "part0" / path.relative_to(part)), rounds=20)
    row("`hook` in the large tree", big, "in a small one", small)


def first_check(name, folder, interrogate):
    runs = [Run(folder, OURS, "check", before=empty_cache), Run(folder, sys.executable, "-c", BARE_PARSE)]
    ours, bare, *peer = best(*runs, *([Run(folder, interrogate, "-q", ".")] if interrogate else []), rounds=2)
    row(f"first `check`, {name}", ours, "bare parse", bare)
    if peer:
        row(f"first `check`, {name}", ours, "interrogate", peer[0])


def repeated(large, rust):
    edited, rounds = (
        [path for path in trees.source_files(large) if path.suffix == ".py"][::1000][:10],
        itertools.count(),
    )
    peer = [Run(large, rust, "coverage", "--json")] if rust else []
    for arguments in (["coverage", "--json"], ["inventory"], ["check"]):
        changing = Run(large, OURS, *arguments, before=lambda: trees.edit(edited, next(rounds)))
        *theirs, after_edits, same = best(*peer, changing, Run(large, OURS, *arguments))
        for label, ours in (("none", same), ("ten", after_edits)):
            row(f"repeated `{' '.join(arguments)}`, {label} edited", ours, "Rust `coverage --json`", *theirs)


def repeated_with_gaps(folder, rust):
    for arguments in (["coverage", "--json"], ["check"]):
        ours, *theirs = best(
            Run(folder, OURS, *arguments), *([Run(folder, rust, "coverage", "--json")] if rust else [])
        )
        row(f"repeated `{' '.join(arguments)}`, with untested evals", ours, "Rust `coverage --json`", *theirs)


def scaling(work, part, large, files):
    tenth = trees.repeated(work / "tenth", part, files // 10)
    few, many = (trees.one_large_module(work / f"evals{count}", count) for count in (2_000, 20_000))
    for label, small, big, rounds in (("files", tenth, large, 0), ("evals and tests", few, many, 2)):
        times = best(*(Run(each, OURS, "check", before=empty_cache) for each in (big, small)), rounds=rounds)
        row(f"first `check`, ten times the {label}", times[0], "a tenth", times[1])


def record(work, large, recorded):
    totals = Project(recorded).check().totals
    label = f"{totals.entries_confirmed:,} entries on record"
    with_record, without = best(Run(recorded, OURS, "check"), Run(large, OURS, "check"), rounds=10)
    row(f"repeated `check`, {label}", with_record, "none", without)
    with_record, without = best(*(Run(each, OURS, "check", before=empty_cache) for each in (recorded, large)), rounds=0)
    row(f"first `check`, {label}", with_record, "none", without)
    path = typical(recorded / "part0")
    line = Project(recorded).review([path], include_confirmed=True).entries[0].line
    confirmed, checked = best(
        Run(recorded, OURS, "confirm", f"{path}:{line}"), Run(recorded, OURS, "check", path), rounds=10
    )
    row("`confirm` of one entry", confirmed, "`check` of its file", checked)
    few, many = (trees.all_changed(work / f"changed{count}", count) for count in (500, 5_000))
    for arguments in (["check"], ["check", "--since", "HEAD"], ["review"]):
        times = best(*(Run(each, OURS, *arguments, before=empty_cache) for each in (many, few)), rounds=1)
        row(f"`{' '.join(arguments)}`, 5,000 changed definitions in one file", times[0], "500", times[1])


def memory(work, part, files):
    folder = trees.repeated(work / "double", part, files)
    for label in ("first", "repeated"):
        child = subprocess.Popen([OURS, "check"], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        megabytes = os.wait4(child.pid, 0)[2].ru_maxrss >> 10
        print(f"| peak memory of a {label} `check`, {files:,} files | {megabytes} MB | | |")


def every_command(name, folder):
    path, project = str(typical(folder)), Project(folder)
    update = HarnessUpdate(contracts=("Pure",))
    commands = {
        ("parse", path): lambda: project.parse(path),
        ("diff", path): lambda: project.diff(path),
        ("score-file", path, "{}"): lambda: project.score_file(path, {}),
        ("format", path, "--check"): lambda: project.format(path, update),
        ("scaffold", path, "--check"): lambda: project.scaffold([path]),
        ("context", path): lambda: project.context([path]),
        ("check", path): lambda: project.check([path]),
        ("inventory",): project.inventory,
        ("coverage",): lambda: project.coverage(suggest=True),
        ("check",): project.check,
        ("check", "--since", "HEAD"): lambda: project.check(since="HEAD"),
    }
    for arguments, call in commands.items():

        def in_process(call=call):
            started = time.perf_counter()
            call()
            return time.perf_counter() - started

        command, library = best(Run(folder, OURS, *arguments, stdin='{"contracts": ["Pure"]}'), in_process, rounds=2)
        row(f"`{' '.join(arguments).replace(path, 'FILE')}` by the library, {name}", library, "the command", command)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sympy", type=Path, help="the sympy package, for the tree with a block in every module")
    parser.add_argument("--corpus", type=Path, nargs="*", default=[], help="more real code for the large tree")
    parser.add_argument("--rust", help="the Rust module-harness")
    parser.add_argument("--interrogate", help="the interrogate command")
    parser.add_argument("--files", type=int, default=50_000, help="source files in the large tree")
    parser.add_argument("--keep", type=Path, help="build the trees here, and use them again")
    parser.add_argument("--only", nargs="*", help="one, first, repeated, gaps, record, scaling, memory or commands")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch).resolve()
        kept = options.keep.resolve() if options.keep else work
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=str(kept / "bytecode"), MODULE_HARNESS_CACHE_DIR=str(kept / "cache"))

        def built(name, build):
            return kept / name if (kept / name).exists() else build(kept / name)

        dense = built("dense", lambda folder: trees.commit(trees.with_blocks(folder, [options.sympy or LIBRARY], 1)))
        sparse = built("sparse", lambda folder: trees.commit(trees.with_blocks(folder, [LIBRARY], 5)))
        part = built("part", lambda folder: trees.commit(trees.with_blocks(folder, [LIBRARY, *options.corpus], 5)))
        large = built("large", lambda folder: trees.repeated(folder, part, options.files))
        parts = {
            "one": lambda: one_file(part, large),
            "first": lambda: [
                first_check(name, folder, options.interrogate)
                for name, folder in (("a block in every module", dense), ("a block in a fifth", sparse))
            ],
            "repeated": lambda: repeated(large, options.rust),
            "gaps": lambda: repeated_with_gaps(
                built(
                    "gaps",
                    lambda folder: trees.repeated(folder, trees.with_gaps(work / "gaps-part", part), options.files),
                ),
                options.rust,
            ),
            "record": lambda: record(
                work, large, built("recorded", lambda folder: trees.with_record(folder, part, options.files))
            ),
            "scaling": lambda: scaling(work, part, large, options.files),
            "memory": lambda: memory(work, part, options.files * 2),
            "commands": lambda: [every_command(*each) for each in (("small tree", part), ("large tree", large))],
        }
        print("| Work | Time | Against | Ratio |\n|---|---|---|---|")
        for name in options.only or parts:
            parts[name]()


if __name__ == "__main__":
    main()
