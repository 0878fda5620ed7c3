"""# Module: cli.coverage

The `coverage` command, which shows how much of a project is described and tested.

## Spec
- `command` shows the three metrics, and which evals have a test.

## Agentic Contracts
- `command` reports and never gates: the status is 0 whatever the figures.

## Evals
- coverage_text_lists_untested_evals: near miss → the eval, and "did you mean"
"""

from module_harness.cli.options import AsJson, CacheDir, Extensions, Jobs, NoCache, Paths, open_project
from module_harness.render.bulk_json import print_bulk_json


def command(
    paths: Paths = None,
    ext: Extensions = None,
    as_json: AsJson = False,
    no_cache: NoCache = False,
    cache_dir: CacheDir = None,
    jobs: Jobs = 0,
) -> None:
    """Show which evals have a test. Tests are sought in the whole project.

    \b
    Examples:
      module-harness coverage
      module-harness coverage src --json
    """
    with open_project(paths, no_cache, cache_dir, jobs) as project:
        coverage = project.coverage(paths or ["."], extensions=ext or (), suggest=not as_json)
    if as_json:
        print_bulk_json(coverage)
    else:
        from module_harness.render.text import render_coverage

        print(render_coverage(coverage))
