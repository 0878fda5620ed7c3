"""# Module: markup.export

Turns a block into the plain harness that callers see.

## Spec
- `to_harness(block)` is a block as `parse` prints it; no block gives an empty one.
- `to_harness_eval(read)` is one eval in that form, and `prose_rows(block)` are the rows of its prose.

## Agentic Contracts
- `to_harness` takes as prose all that stands before the first section or doc tag, without the Module heading and with
  its own line breaks.

## Evals
- prose_is_kept_apart: summary, heading, paragraph → both texts, and no heading
"""

from module_harness.markup.eval_types import read_eval_type
from module_harness.model.block import Block, Eval
from module_harness.model.harness import Harness, HarnessEval


def to_harness(block: Block | None) -> Harness:
    if block is None:
        return Harness("", (), (), ())
    spec = tuple(entry.text for entry in block.entries("spec"))
    contracts = tuple(entry.text for entry in block.entries("contracts"))
    evals = tuple(to_harness_eval(read) for read in block.evals)
    return Harness(block.module, spec, contracts, evals, _prose(block))


def to_harness_eval(read: Eval) -> HarnessEval:
    return HarnessEval(
        read.name,
        read.description,
        read_eval_type(read.annotation) if read.annotation else None,
        read.aspirational,
    )


def prose_rows(block: Block) -> list[int]:
    return [row for row in range(block.sections[0].end_row) if row != block.module_row]


def _prose(block: Block) -> str:
    """One blank line stands in place of the Module heading."""
    above = []
    below = []
    for row in prose_rows(block):
        text = block.comment.lines[row].text
        if block.module_row is not None and row < block.module_row:
            above.append(text)
        else:
            below.append(text)
    summary = "\n".join(above).strip("\n")
    rest = "\n".join(below).strip("\n")
    return f"{summary}\n\n{rest}".strip("\n")
