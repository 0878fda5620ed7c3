"""# Module: model.errors

How things go wrong, in the words and statuses that every command shares.

## Spec
- `HarnessError` is a user's mistake or an unusable input; its text is one line that names the cause.
- `LanguageError` is a fault in a language's data, and stops a scan where a bad file would not.
- `ExitCode` tells findings (1) from a command that could not run (2) and from one that checked nothing (3).
- `check_size(size)` refuses a source file of more than `MAX_BYTES`.
- `did_you_mean(word, known)` is the end of a message that offers the nearest known word, or nothing.
- `syntax_warning(path, line)` words the warning for a file that did not parse whole.

## Agentic Contracts
- `check_size` takes a size, so that a file can be refused before it is read.

## Evals
- user_mistake_is_one_line: missing file → exit 2 (test: test_user_mistake_is_one_line)
"""

from collections.abc import Iterable
from enum import IntEnum

MAX_BYTES = 16 * 1024 * 1024


class HarnessError(Exception):
    """A user's mistake, or an input that cannot be used. The message is one line."""


class LanguageError(HarnessError):
    """A fault in a language's data."""


class ExitCode(IntEnum):
    """The status of a command."""

    OK = 0
    FINDINGS = 1
    CANNOT_RUN = 2
    NOTHING_CHECKED = 3
    INTERRUPTED = 130


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise HarnessError(f"larger than the limit of {MAX_BYTES >> 20} MB")


def did_you_mean(word: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    nearest = get_close_matches(word, list(known), n=1)
    if not nearest:
        return ""
    return f"; did you mean `{nearest[0]}`?"


def syntax_warning(path: str, line: int) -> str:
    return f"{path}:{line}: syntax error, or syntax that the grammar lacks; the file is used as far as it parsed"
