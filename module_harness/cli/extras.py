"""# Module: cli.extras

Tells the user which optional extra a command needs.

## Spec
- `require_extra(name)` turns a failed import of an optional library into one line that says how to install it.

## Agentic Contracts
- `require_extra` takes any `ImportError` for a missing library, except one of our own code, which is a bug.

## Evals
- missing_extra_is_one_line: no pygls, or no MCP SDK → how to install it (test: test_missing_extra_is_one_line)
- missing_dask_is_one_line: `--scheduler` without Dask → how to install it
"""

from collections.abc import Iterator
from contextlib import contextmanager

from module_harness.model.errors import HarnessError


@contextmanager
def require_extra(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError as error:
        if (error.name or "").startswith("module_harness"):
            raise
        raise HarnessError(
            f'this needs the `{name}` extra: run `pip install ".[{name}]"` in a clone of module-harness'
        ) from None
