"""Trees of real code for the benchmark: tidy ones with true blocks, and messy ones as after an adoption."""

import ast
import os
import shutil
import subprocess
from pathlib import Path

from module_harness import HarnessError, HarnessEval, HarnessUpdate, Project

SKIPPED = shutil.ignore_patterns(".*", "__pycache__", "site-packages", "node_modules", "*.so", "*.a")
SOURCE = (".py", ".rs", ".ts", ".js", ".go", ".kt", ".java")
STALE_NAMES = ("load", "read_old_settings", "flush", "dump_state")


def git(folder, *arguments):
    identity = ["-c", "user.name=benchmark", "-c", "user.email=benchmark@example.com", "-c", "gc.auto=0"]
    subprocess.run(["git", *identity, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-q", "--allow-empty", "-m", "tree")
    return folder


def source_files(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in SOURCE and ".git" not in path.parts)


def copied(folder, sources, suffixes=SOURCE):
    folder.mkdir(exist_ok=True)
    for source in sources:
        shutil.copytree(source, folder / source.name, ignore=SKIPPED, ignore_dangling_symlinks=True)
    for path in folder.rglob("*"):
        # The peers stop at a broken file, another encoding or a very deep expression.
        if path.is_file() and (path.suffix not in suffixes or not _is_plain_text(path)):
            path.unlink()
    (folder / "module-harness.toml").touch()
    return folder


def with_blocks(folder, sources, every, suffixes=SOURCE):
    """Copy the sources, and give every nth module a block that names its symbols and its tests."""
    copied(folder, sources, suffixes)
    for rewrite in [each for each in Project(folder, cache=False).scaffold([folder]) if each.changed][::every]:
        text = rewrite.after.replace(b"`: TODO", b"` does what its name says").replace(b"TODO: what this", b"What this")
        Path(rewrite.path).write_bytes(text)
    return folder


def messy(folder, sources):
    """A third of the files that have symbols get a block that names one symbol, with evals that few tests match.

    One block in eighty names a function that is gone.
    """
    project = Project(copied(folder, sources), cache=False)
    symbols = {path: project.diff(path).symbols for path in source_files(folder)}
    for number, path in enumerate([path for path in symbols if symbols[path]][::3]):
        spec = [f"`{symbols[path][0].name}` does what its name says."]
        if number % 80 == 0:
            spec.append(f"`{STALE_NAMES[number // 80 % len(STALE_NAMES)]}()` is not here any more.")
        names = ["handles_empty_input", f"rejects_bad_case_{number}", "round_trip", "basic"][: 3 + number % 2]
        evals = tuple(HarnessEval(name, "an input → an outcome") for name in names)
        try:
            project.format(path, HarnessUpdate(path.stem, spec=tuple(spec), contracts=("Pure.",), evals=evals)).save()
        except HarnessError:
            continue
    return folder


def with_baseline(folder):
    Project(folder).check(update_baseline=True)
    return folder


def repeated(folder, part, files):
    """Hard-link copies of one tree until there are about this many source files."""
    paths = [path.relative_to(part) for path in source_files(part)]
    for number in range(files):
        copy, path = divmod(number, len(paths))
        target = folder / f"part{copy}" / paths[path]
        target.parent.mkdir(parents=True, exist_ok=True)
        os.link(part / paths[path], target)
    return commit(folder)


def one_large_module(folder, evals):
    """One module with this many evals and as many tests, a tenth of them matched loosely and a tenth not at all."""
    names = [f"case_{number}_holds_up" for number in range(evals)]
    tests = [name + "_well" * (number % 10 == 1) for number, name in enumerate(names) if number % 10]
    folder.mkdir()
    (folder / "big.py").write_text(
        '"""\n# Module: big\n## Evals\n' + "".join(f"- {name}\n" for name in names) + '"""\n'
    )
    (folder / "test_big.py").write_text("".join(f"def test_{name}():\n    assert True\n" for name in tests))
    return commit(folder)


def with_record(folder, paths):
    Project(folder).confirm(new=[folder / path for path in paths])
    return folder


def all_changed(folder, definitions):
    """One module with this many functions, each with an entry on record, and each changed since."""
    entries = "".join(f"- `step_{number}(x)` adds {number}.\n" for number in range(definitions))
    code = "".join(f"def step_{number}(x):\n    return x + {number}\n" for number in range(definitions))
    header = f'"""\n# Module: big\n## Spec\n{entries}## Agentic Contracts\n## Evals\n"""\n'
    folder.mkdir()
    (folder / "module-harness.toml").touch()
    (folder / "big.py").write_text(header + code)
    Project(folder, cache=False).confirm(new=[folder])
    commit(folder)
    (folder / "big.py").write_text(header + code.replace(" + ", " - "))
    return folder


def edit(paths, round_number):
    """Add a comment to each file, without touching its hard-linked twins."""
    for path in paths:
        data = path.read_bytes()
        path.unlink()
        marker = "#" if path.suffix == ".py" else "//"
        path.write_bytes(data + f"\n{marker} edit {round_number}\n".encode())


def _is_plain_text(path):
    try:
        text = path.read_text(encoding="utf-8")
        if path.suffix == ".py":
            ast.NodeVisitor().visit(ast.parse(text))
    except (UnicodeDecodeError, SyntaxError, RecursionError):
        return False
    return "\0" not in text
