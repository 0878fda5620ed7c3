"""# Module: trials.backtest.arms

## Spec
- `read_overlay(folder)` gives the `Overlay` in a folder: `parse` JSON for each path, in `PATH.json`.
- `build_arm(sources, base, arm, overlay)` is the patch that turns a base tree into an arm.
- `adopt_blocks(sources, tree, generated)` is a generator's patch, cut down to its blocks.
- `leaked_names(sources, base, solution, patch)` are the names that an arm's blocks share with the fix alone.

## Agentic Contracts
- Arms differ only in blocks: every change goes through the writer, which proves that the code is the same.
- An overlay skips a path that the base revision lacks.

## Evals
- arms_differ_only_in_blocks: strip, keep, overlay and generate → the same code, and each its own block
- generator_may_not_change_code: it adds a function → exit 2 before any trial
- arm_that_names_the_fix_is_flagged: overlay has a name that only the fix defines → a warning, and in the report
"""

import re
from pathlib import Path

from module_harness.markup.export import to_harness
from module_harness.model.errors import HarnessError
from module_harness.model.harness import HarnessUpdate
from module_harness.model.language import Language
from module_harness.rewrite.plan import write_block
from module_harness.syntax.reading import read_code_hash
from module_harness.trials.backtest.config import Arm
from module_harness.trials.backtest.sources import Sources
from module_harness.trials.backtest.trees import File, Patch, Tree, patched
from module_harness.validation import parse_json, validate
from module_harness.workspace.files import naming

Overlay = dict[str, HarnessUpdate]

_LOOKS_LIKE_CODE = re.compile(r"\w_|_\w|[a-z][A-Z]")


def read_overlay(folder: Path) -> Overlay:
    overlay = {
        file.relative_to(folder).with_suffix("").as_posix(): validate(
            HarnessUpdate, parse_json(file.read_bytes(), str(file)), str(file)
        )
        for file in sorted(folder.rglob("*.json"))
    }
    if not overlay:
        raise HarnessError(f"{folder} is no overlay: it needs `parse` JSON for each path, as src/a.py.json")
    return overlay


def build_arm(sources: Sources, base: Tree, arm: Arm, overlay: Overlay) -> Patch:
    patch = sources.stripped(base) if arm.harness == "strip" else {}
    tree = patched(base, patch)
    return patch | {path: _written(sources, path, tree[path], overlay[path]) for path in overlay if path in tree}


def adopt_blocks(sources: Sources, tree: Tree, generated: Patch) -> Patch:
    patch: Patch = {}
    for path in generated.keys() & tree.keys():
        old = tree[path]
        new = generated[path]
        language = sources.language(path, old)
        if language is None or not sources.facts(path, old):
            continue
        if new is None or not sources.facts(path, new) or _code_differs(old, new, language):
            raise HarnessError(f"it changed the code of {path}, and may change only blocks")
        block = sources.blocks({path: new}).get(path)
        if block:
            patch[path] = _written(sources, path, old, HarnessUpdate(**vars(to_harness(block))))
        else:
            patch |= sources.stripped({path: old})
    return patch


def leaked_names(sources: Sources, base: Tree, solution: Patch, patch: Patch) -> tuple[str, ...]:
    blocks = sources.blocks(patched(base, patch)).values()
    said = set(re.findall(r"\w+", "\n".join(line.text for block in blocks for line in block.comment.lines)))
    code = (file.data.decode(errors="replace") for at, file in solution.items() if file and sources.facts(at, file))
    # Parameters, keys and fields are no symbols, but give as much away.
    brought = set(filter(_LOOKS_LIKE_CODE.search, re.findall(r"\w+", "\n".join(code))))
    for symbols in sources.new_symbols(base, solution).values():
        brought.update(symbol.name.rpartition(".")[2] for symbol in symbols)
    suspects = {name.encode(): name for name in said & brought}
    for file in patched(base, sources.stripped(base)).values() if suspects else ():
        for word in [word for word in suspects if word in file.data]:
            if re.search(rb"(?<!\w)%s(?!\w)" % word, file.data):
                del suspects[word]
    return tuple(sorted(suspects.values()))


def _code_differs(old: File, new: File, language: Language) -> bool:
    return read_code_hash(old.data, language) != read_code_hash(new.data, language)


def _written(sources: Sources, path: str, file: File, update: HarnessUpdate) -> File:
    with naming(path):
        language = sources.language(path, file)
        if language is None:
            raise HarnessError("a block cannot be written: this is no source in a known language")
        return file._replace(data=write_block(file.data, language, update))
