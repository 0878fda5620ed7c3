"""# Module: __main__

Starts the program, by the shortest way for the agent hook.

## Spec
- `main()` is the `module-harness` command. It returns the exit status, which is 130 after Ctrl-C.

## Agentic Contracts
- `main` makes stdout and stderr UTF-8, whatever the locale.
- `hook` imports Typer only for its `--help`: it runs after every edit that an agent makes, and to an agent Typer's
  status 2 for a wrong option means "block".

## Evals
- output_is_utf8_in_any_locale: ASCII locale → arrows come out whole
- naming_an_agent_costs_no_import: `hook --agent NAME` → the modules of a bare `hook`
"""

import gc
import io
import sys

_INTERRUPTED = 130  # As a shell reports Ctrl-C.


def main() -> int:
    # A run makes many small objects and few cycles: frequent collection costs a fifth of a large scan.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    arguments = sys.argv[1:]
    wants_help = "-h" in arguments or "--help" in arguments
    try:
        if arguments[:1] == ["hook"] and not wants_help:
            from module_harness.hook.events import main as answer_event

            return answer_event(arguments[1:])
        from module_harness.cli.app import run

        return run(arguments)
    except KeyboardInterrupt:
        return _INTERRUPTED
    finally:
        # Nor is there any use in collecting at exit.
        gc.freeze()


if __name__ == "__main__":
    sys.exit(main())
