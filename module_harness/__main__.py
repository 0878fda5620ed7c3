"""# Module: __main__

## Spec
- `main()` is the `module-harness` command.

## Agentic Contracts
- Output is UTF-8 whatever the locale.
- A bare `hook` never imports Typer: it runs after every edit that an agent makes.

## Evals
- output_is_utf8_in_any_locale: ASCII locale → arrows come out whole
"""

import gc
import io
import sys


def main() -> int:
    # A run makes many small objects and few cycles: frequent collection costs a fifth of a large scan.
    gc.set_threshold(1_000_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        if sys.argv[1:] == ["hook"]:
            from module_harness.hook.events import main as answer_event

            return answer_event()
        from module_harness.cli.app import run

        return run(sys.argv[1:])
    except KeyboardInterrupt:
        return 130
    finally:
        # Nor is there any use in collecting at exit.
        gc.freeze()


if __name__ == "__main__":
    sys.exit(main())
