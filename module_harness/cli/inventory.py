"""# Module: cli.inventory

The `inventory` command, which gives other tools the list of evals.

## Spec
- `command` prints every eval under the given paths as JSON.

## Agentic Contracts
- `command` keeps each file's evals together, in the order of its harness.

## Evals
- inventory_lists_evals_in_order: several files → sorted rows with the Rust tool's keys
"""

from module_harness.cli.options import CacheDir, Extensions, Jobs, NoCache, Paths, open_project
from module_harness.render.bulk_json import print_bulk_json


def command(
    paths: Paths = None,
    ext: Extensions = None,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """List every eval as JSON.

    \b
    Examples:
      module-harness inventory
      module-harness inventory src --ext rs,py
    """
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        items = project.inventory(paths or ["."], extensions=ext or ())
    print_bulk_json(items)
