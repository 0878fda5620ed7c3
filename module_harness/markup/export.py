"""# Module: markup.export

Turns a block into the plain harness that callers see.

## Spec
- `to_harness(block)` is a block as `parse` prints it; no block gives an empty one.
- `to_harness_eval(read)` is one eval in that form, and `prose_rows(block)` are the rows of its prose.

## Agentic Contracts
- Prose is all that stands before the first section, without the Module heading and with its own line breaks.

## Evals
- prose_is_kept_apart: summary, heading, paragraph → both texts, and no heading
"""

from module_harness.markup.eval_types import read_eval_type
from module_harness.model.block import Block, Eval
from module_harness.model.harness import Harness, HarnessEval


def to_harness(block: Block | None) -> Harness:
    if block is None:
        return Harness("", (), (), ())
    spec, contracts = (
        tuple(each.text for each in found) for found in (block.entries("spec"), block.entries("contracts"))
    )
    lines, rows = block.comment.lines, prose_rows(block)
    halves = ([row for row in rows if (row < (block.module_row or 0)) is above] for above in (True, False))
    prose = "\n\n".join(filter(None, ("\n".join(lines[row].text for row in half).strip("\n") for half in halves)))
    return Harness(block.module, spec, contracts, tuple(map(to_harness_eval, block.evals)), prose)


def to_harness_eval(read: Eval) -> HarnessEval:
    return HarnessEval(
        read.name,
        read.description,
        read_eval_type(read.annotation) if read.annotation else None,
        read.aspirational,
    )


def prose_rows(block: Block) -> list[int]:
    return [row for row in range(block.sections[0].end_row) if row != block.module_row]
