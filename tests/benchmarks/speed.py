"""Time the static commands against their floors and peers, and print ratios.

    python tests/benchmarks/speed.py --sympy SYMPY/sympy --corpus REPO... --monorepo REPO --rust PATH --interrogate PATH

Every option may be left out: Python's own library then stands in for the code, and a peer's rows are skipped.
Each figure is the best of several interleaved runs, with compiled bytecode.
"""

import argparse
import contextlib
import itertools
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
from pathlib import Path

import trees

from module_harness import Confirmation, HarnessUpdate, Project

OURS = str(Path(sys.executable).with_name("module-harness"))
REPOSITORY = Path(__file__).resolve().parents[2]
LIBRARY = Path(sysconfig.get_path("stdlib"))
BARE_PARSE = """
import multiprocessing, pathlib, tree_sitter, tree_sitter_python
parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_python.language()))
def parse(path): parser.parse(path.read_bytes())
with multiprocessing.get_context("fork").Pool() as pool: pool.map(parse, list(pathlib.Path().rglob("*.py")), 16)
"""
HOOK_SAMPLES = {"python": ".py", "rust": ".rs", "typescript": ".ts", "go": ".go", "java": ".java", "kotlin": ".kt"}
LARGE_GRAMMARS = {"ruby": ".rb", "swift": ".swift", "cpp": ".cc", "scala": ".scala"}
# An indented line, up to a digit that no comment or string comes before.
NUMBER_IN_CODE = re.compile(rb"(?m)^[ \t]+\w[^\n\"'#/]*?[ (\[]\d\b")
FIRST_TWO = ["part0", "part1"]
# Memory is first, since a child counts the memory of the process that started it, and the other sections add to that.
SECTIONS = ("memory", "one", "first", "repeated", "messy", "record", "scaling", "commands")


class Run:
    """A command to time. `before` is called first, off the clock."""

    def __init__(self, folder, *command, stdin="", before=None):
        self.folder = folder
        self.command = [str(word) for word in command]
        self.stdin = stdin
        self.before = before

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
    times = [[] for _ in runs]
    for _ in range(rounds + 1):
        for run, seconds in zip(runs, times, strict=True):
            seconds.append(run())
    return [min(seconds) for seconds in times]


def row(work, ours, against=None, theirs=None):
    ratio = f"{against}, {theirs * 1000:,.0f} ms | {ours / theirs:.2f}" if theirs else " | "
    print(f"| {work} | {ours * 1000:,.0f} ms | {ratio} |", flush=True)


def floor(folder, grammar="python"):
    return Run(folder, sys.executable, "-c", f"import tree_sitter, tree_sitter_{grammar}, json, tomllib, dataclasses")


def hook(folder, path):
    event = {"session_id": "benchmark", "tool_input": {"file_path": str(path)}}
    return Run(folder, OURS, "hook", stdin=json.dumps(event))


def end_of_turn(folder):
    return Run(folder, OURS, "hook", stdin=json.dumps({"session_id": "benchmark", "hook_event_name": "Stop"}))


@contextlib.contextmanager
def one_body_changed(path):
    """The file is replaced, so its hard-linked twins stay as they are."""
    data = path.read_bytes()
    path.unlink()
    path.write_bytes(re.sub(rb"(?m)^( +)return ", rb"\1return not ", data, count=1))
    time.sleep(0.1)
    try:
        yield
    finally:
        path.write_bytes(data)


def typical(folder, suffix=".py"):
    """The module of median size among those with evals."""
    paths = {Path(each.file).resolve() for each in Project(folder).inventory([folder]) if each.file.endswith(suffix)}
    return sorted(paths, key=lambda path: (path.stat().st_size, path))[len(paths) // 2] if paths else None


def empty_cache():
    shutil.rmtree(os.environ["MODULE_HARNESS_CACHE_DIR"], ignore_errors=True)


def one_file(part, large, others, scratch):
    for grammar, suffix in HOOK_SAMPLES.items():
        path = typical(part, suffix)
        if path:
            runs = (floor(part, grammar), hook(part, path), Run(part, OURS, "parse", path))
            base, hooked, parsed = best(*runs, rounds=20)
            row(f"`hook`, {grammar}, {path.stat().st_size // 1000} KB", hooked, "imports alone", base)
            row(f"`parse`, {grammar}", parsed, "imports alone", base)
    in_python = typical(part)
    for grammar, suffix in LARGE_GRAMMARS.items():
        path = typical(others, suffix)
        if path:
            times = best(hook(others, path), hook(part, in_python), rounds=20)
            row(f"`hook`, {grammar}, {path.stat().st_size // 1000} KB", times[0], "Python's", times[1])
    rust_files = [path for path in trees.source_files(part) if path.suffix == ".rs" and b"## Spec" in path.read_bytes()]
    if rust_files:
        path = max(rust_files, key=lambda path: path.stat().st_size)
        base, parsed = best(floor(part, "rust"), Run(part, OURS, "parse", path), rounds=20)
        row(f"`parse`, Rust, {path.stat().st_size // 1000} KB", parsed, "imports alone", base)
    small, big = best(hook(part, in_python), hook(large, large / "part0" / in_python.relative_to(part)), rounds=20)
    row("`hook` in the large tree", big, "in a small one", small)
    hook_on_our_own_code(scratch)
    for grammar, suffix in HOOK_SAMPLES.items():
        hook_on_changed_evidence(part, grammar, suffix, scratch)


def hook_on_changed_evidence(part, grammar, suffix, scratch):
    """For the median and the largest of the modules with evals. An entry cites all of it, and its numbers change."""
    paths = {Path(each.file).resolve() for each in Project(part).inventory([part]) if each.file.endswith(suffix)}
    with_a_number = [path for path in paths if NUMBER_IN_CODE.search(path.read_bytes())]
    by_size = sorted(with_a_number, key=lambda path: (path.stat().st_size, path))
    if not by_size:
        return
    for label, original in (("median", by_size[len(by_size) // 2]), ("largest", by_size[-1])):
        folder = scratch / f"evidence-{grammar}-{label}"
        folder.mkdir()
        path = Path(shutil.copy(original, folder))
        project = Project(trees.commit(folder))
        first_entry = project.review([path]).entries[0]
        project.confirm([Confirmation(str(path), first_entry.text, (str(path),))])
        path.write_bytes(NUMBER_IN_CODE.sub(rb"\g<0>7", path.read_bytes()))
        if not any(entry.state == "suspect" for entry in Project(folder).review().entries):
            sys.exit(f"the edit of {path.name} changed no evidence")
        base, hooked = best(floor(folder, grammar), hook(folder, path), rounds=20)
        row(f"`hook`, changed evidence, {grammar}, {path.stat().st_size // 1000} KB", hooked, "imports alone", base)


def hook_on_our_own_code(scratch):
    """Its blocks quote signatures, and their entries are on record with cited evidence."""
    copy = scratch / "own"
    shutil.copytree(REPOSITORY / "module_harness", copy / "module_harness", ignore=trees.SKIPPED)
    path = typical(trees.commit(copy))
    base, hooked = best(floor(copy), hook(copy, path), rounds=20)
    row("`hook`, a block that quotes signatures", hooked, "imports alone", base)
    shutil.copytree(REPOSITORY / ".module-harness/record", copy / ".module-harness/record")
    with one_body_changed(path):
        base, hooked = best(floor(copy), hook(copy, path), rounds=20)
    row("`hook`, the same with changed evidence on record", hooked, "imports alone", base)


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


def whole_project(name, folder, rust, *commands):
    peer = [Run(folder, rust, "coverage", "--json")] if rust else []
    runs = [Run(folder, OURS, *arguments) for arguments in commands]
    times = best(*runs, *peer)
    for arguments, ours in zip(commands, times, strict=False):
        row(f"repeated `{' '.join(arguments)}`, {name}", ours, "Rust `coverage --json`", *times[len(runs) :])


def one_change(name, folder, suffix=".py"):
    path = typical(folder, suffix)
    with one_body_changed(path):
        runs = {
            "`check FILE`": Run(folder, OURS, "check", path),
            "`context FILE`": Run(folder, OURS, "context", path),
            "the hook at the end of a turn": end_of_turn(folder),
            "`check --since HEAD`": Run(folder, OURS, "check", "--since", "HEAD"),
            "`review --since HEAD`": Run(folder, OURS, "review", "--since", "HEAD"),
        }
        status, *times = best(Run(folder, "git", "status"), *runs.values())
    for work, ours in zip(runs, times, strict=True):
        row(f"{work}, one file changed, {name}", ours, "`git status`", status)


def peak_memory(name, folder):
    child = subprocess.Popen([OURS, "check"], cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    megabytes = os.wait4(child.pid, 0)[2].ru_maxrss >> 10
    print(f"| peak memory of {name} | {megabytes} MB | | |", flush=True)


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


def memory(work, part, messy, files):
    folder = trees.repeated(work / "double", part, files)
    peak_memory(f"a first `check`, {files:,} files", folder)
    peak_memory(f"a repeated `check`, {files:,} files", folder)
    Run(messy, OURS, "check")()
    peak_memory("a repeated `check`, messy", messy)


def every_command(name, folder, suffix=".py"):
    path = str(typical(folder, suffix))
    project = Project(folder)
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
        ("review", path): lambda: project.review([path]),
        ("check", "--since", "HEAD"): lambda: project.check(since="HEAD"),
    }
    for arguments, call in commands.items():

        def in_process(call=call):
            started = time.perf_counter()
            call()
            return time.perf_counter() - started

        command, library = best(Run(folder, OURS, *arguments, stdin='{"contracts": ["Pure"]}'), in_process, rounds=2)
        row(f"`{' '.join(arguments).replace(path, 'FILE')}` by the library, {name}", library, "the command", command)


class Sections:
    """The parts of the benchmark. Each tree is built when it is first needed, and then kept."""

    def __init__(self, options, kept, scratch):
        self.options = options
        self.kept = kept
        self.scratch = scratch

    def tree(self, name):
        folder = self.kept / name
        if folder.exists():
            return folder
        options = self.options
        builders = {
            "dense": lambda: trees.with_blocks(folder, [options.sympy or LIBRARY], 1),
            "sparse": lambda: trees.with_blocks(folder, [LIBRARY], 5),
            "part": lambda: trees.with_blocks(folder, [LIBRARY, *options.corpus], 5),
            "others": lambda: trees.with_blocks(folder, options.others, 1, tuple(LARGE_GRAMMARS.values())),
            "messy-part": lambda: trees.messy(folder, [LIBRARY]),
            "monorepo": lambda: trees.messy(folder, [options.monorepo]),
            "monorepo-recorded": lambda: trees.with_record(trees.messy(folder, [options.monorepo]), ["."]),
            "large": lambda: trees.repeated(folder, self.tree("part"), options.files),
            "recorded": lambda: trees.with_record(trees.repeated(folder, self.tree("part"), options.files), FIRST_TWO),
            "messy": lambda: trees.repeated(folder, self.tree("messy-part"), options.files),
            "accepted": lambda: trees.with_baseline(trees.repeated(folder, self.tree("messy-part"), options.files)),
        }
        return trees.commit(builders[name]())

    def one(self):
        one_file(self.tree("part"), self.tree("large"), self.tree("others"), self.scratch)

    def first(self):
        first_check("a block in every module", self.tree("dense"), self.options.interrogate)
        first_check("a block in a fifth", self.tree("sparse"), self.options.interrogate)
        first_check("messy", self.tree("messy-part"), self.options.interrogate)

    def repeated(self):
        repeated(self.tree("large"), self.options.rust)
        one_change("tidy", self.tree("large"))

    def messy(self):
        rust = self.options.rust
        whole_project("messy", self.tree("messy"), rust, ["check"], ["coverage", "--json"])
        whole_project("messy, with a baseline", self.tree("accepted"), rust, ["check"])
        one_change("messy", self.tree("messy"))
        for name in self.monorepos():
            # The Rust tool aborts on Babel.
            whole_project(name, self.tree(name), None, ["check"], ["coverage", "--json"])
            one_change(name, self.tree(name), ".ts")

    def record(self):
        record(self.scratch, self.tree("large"), self.tree("recorded"))

    def scaling(self):
        scaling(self.scratch, self.tree("part"), self.tree("large"), self.options.files)

    def memory(self):
        memory(self.scratch, self.tree("part"), self.tree("messy"), self.options.files * 2)

    def commands(self):
        for name in ("part", "large", "messy"):
            every_command(name, self.tree(name))
        for name in self.monorepos():
            every_command(name, self.tree(name), ".ts")

    def monorepos(self):
        return ["monorepo", "monorepo-recorded"] if self.options.monorepo else []


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--sympy", type=Path, help="the sympy package, for the tree with a block in every module")
    parser.add_argument("--corpus", type=Path, nargs="*", default=[], help="more real code for the large tree")
    parser.add_argument("--others", type=Path, nargs="*", default=[], help="Ruby, Swift, C++ and Scala, for the hook")
    parser.add_argument("--monorepo", type=Path, help="a large TypeScript repository")
    parser.add_argument("--rust", help="the Rust module-harness")
    parser.add_argument("--interrogate", help="the interrogate command")
    parser.add_argument("--files", type=int, default=50_000, help="source files in the large trees")
    parser.add_argument("--keep", type=Path, help="build the trees here, and use them again")
    parser.add_argument("--only", nargs="*", choices=SECTIONS, default=SECTIONS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        scratch = Path(temporary).resolve()
        kept = options.keep.resolve() if options.keep else scratch
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ.update(PYTHONPYCACHEPREFIX=str(kept / "bytecode"), MODULE_HARNESS_CACHE_DIR=str(kept / "cache"))
        sections = Sections(options, kept, scratch)
        print("| Work | Time | Against | Ratio |\n|---|---|---|---|")
        for name in options.only:
            getattr(sections, name)()


if __name__ == "__main__":
    main()
