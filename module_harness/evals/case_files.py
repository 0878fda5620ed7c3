"""# Module: evals.case_files

Reads which evals the cases of a suite and the blocks of a manual name, without running any.

## Spec
- `read_case_file(path, data, store)` gives a `CaseFile`. A `.toml` file is a suite, and any other a manual.
- It has a `NamingCase` for each case or block that names an eval, with an `EvalName` for each name. `EvalName.target`
  is the module's path and the eval's name.

## Agentic Contracts
- `read_case_file` does not parse a file whose bytes cannot name an eval, or one that the store knows. A file that
  cannot be parsed gives `CaseFile.error`, and raises nothing.
- For a case, `NamingCase.fingerprint` covers what it runs and expects, and the suite's own keys. No other case,
  comment, description or layout changes it. A block's covers its lines, its expected status and the output that is
  shown after it.
- A block that is marked `skip`, or that holds no command, is a `NamingCase` whose test is switched off.

## Evals
- cases_are_placed_in_any_layout: headers in a string, quoted headers, inline tables → each case at its own lines
- only_its_own_case_brings_an_eval_up: another case, a comment or a description edited → confirmed; its own → suspect
- only_its_own_block_brings_an_eval_up: another block or the prose edited → confirmed; its command or output → suspect
- block_that_never_runs_is_a_skipped_test: `skip`, or a Python fence → `skipped-test`
- unchanged_case_file_is_not_parsed_again: a second check → the same findings, with no parser called
"""

import json
import posixpath
import re
import tomllib
from collections import Counter
from typing import Any, NamedTuple

from module_harness.index.store import Store
from module_harness.markup.manuals.blocks import CodeBlock, DirectiveError
from module_harness.model.errors import HarnessError
from module_harness.model.tests import Test
from module_harness.validation import parse_toml
from module_harness.workspace.content import content_hash

_CASE_HEADER = re.compile(r"""[ \t]*\[\[[ \t]*(["']?)case\1[ \t]*\]\]""")
_KEYS_THAT_RUN_NOTHING = ("case", "description", "evals", "readme", "version")

_Span = tuple[int, int]


class EvalName(NamedTuple):
    """A `path::name`, as it is written."""

    line: int
    text: str

    @property
    def target(self) -> tuple[str, str]:
        path, _, name = self.text.strip().partition("::")
        return posixpath.normpath(path), name


class NamingCase(NamedTuple):
    """A case of a suite, or a block of a manual."""

    test: Test
    references: tuple[EvalName, ...]
    spans: tuple[_Span, ...]
    """The first and last line of each part of the file that its fingerprint covers."""
    fingerprint: bytes


class CaseFile(NamedTuple):
    """What one suite or manual says of evals."""

    cases: tuple[NamingCase, ...] = ()
    error: str = ""
    """Why it cannot be read."""


def read_case_file(path: str, data: bytes, store: Store) -> CaseFile:
    if not _may_name_evals(path, data):
        return CaseFile()
    key = b"cases " + content_hash(posixpath.basename(path).encode(errors="replace") + b"\0" + data)
    case_file: CaseFile | None = store.get(key, CaseFile)
    if case_file is None:
        case_file = _parse(path, data)
        store.put(key, case_file)
    return case_file


def _may_name_evals(path: str, data: bytes) -> bool:
    if path.endswith(".toml"):
        return b"evals" in data
    # A cram file has no directives.
    return b"eval=" in data and b"harness:" in data and not path.endswith(".t")


def _parse(path: str, data: bytes) -> CaseFile:
    try:
        text = data.decode("utf-8-sig")
        if path.endswith(".toml"):
            return CaseFile(_suite_cases(parse_toml(data, "the suite"), text.split("\n")))
        return CaseFile(_manual_cases(path, text))
    except UnicodeDecodeError:
        return CaseFile(error="not UTF-8")
    except DirectiveError as error:
        return CaseFile(error=f"line {error.line}: {error}")
    except HarnessError as error:
        return CaseFile(error=str(error).removeprefix("the suite: "))


def _suite_cases(suite: dict[str, Any], lines: list[str]) -> tuple[NamingCase, ...]:
    tables = suite.get("case", [])
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise HarnessError("`case` must be a list of tables, as in [[case]]")
    starts = _header_lines(lines)
    if len(starts) != len(tables):
        starts = _inline_case_lines(tables, lines)
    next_starts = [*starts[1:], len(lines) + 1]
    cases = []
    for position, table in enumerate(tables):
        named = table.get("evals", [])
        if not isinstance(named, list) or not all(isinstance(text, str) for text in named):
            raise HarnessError(f"line {starts[position]}: `evals` must be a list of texts of the form path::name")
        if not named:
            continue
        span = _filled(lines, starts[position], next_starts[position] - 1)
        references = tuple(EvalName(_line_with(text, lines, span), text) for text in named)
        test = Test(str(table.get("id", position + 1)), span[0])
        fingerprint = _fingerprint([_what_runs(suite), _what_runs(table)])
        top_of_suite = _filled(lines, 1, starts[0] - 1)
        cases.append(NamingCase(test, references, (span, top_of_suite), fingerprint))
    return tuple(cases)


def _header_lines(lines: list[str]) -> list[int]:
    """The TOML parser gives no lines, but it can tell a header from the same text in a string."""
    starts: list[int] = []
    previous = 0
    for index, line in enumerate(lines):
        if _CASE_HEADER.match(line) and _is_whole_toml(lines[previous:index]):
            starts.append(index + 1)
            previous = index
    return starts


def _is_whole_toml(lines: list[str]) -> bool:
    try:
        tomllib.loads("\n".join(lines) + "\n")
    except ValueError:
        return False
    return True


def _inline_case_lines(tables: list[dict[str, Any]], lines: list[str]) -> list[int]:
    """For `case = [{ id = "a" }, { id = "b" }]`."""
    starts = []
    line = 1
    for table in tables:
        own_id = re.compile(rf"""\bid\s*=\s*["']{re.escape(str(table.get("id")))}["']""")
        for number in range(line, len(lines) + 1):
            if own_id.search(lines[number - 1]):
                line = number
                break
        starts.append(line)
    return starts


def _filled(lines: list[str], first: int, last: int) -> _Span:
    """Blank lines and comments at the end belong to what follows."""
    while last > first and lines[last - 1].strip()[:1] in ("", "#"):
        last -= 1
    return first, last


def _line_with(text: str, lines: list[str], span: _Span) -> int:
    for number in range(span[0], span[1] + 1):
        if f'"{text}"' in lines[number - 1] or f"'{text}'" in lines[number - 1]:
            return number
    return span[0]


def _what_runs(table: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in table.items() if key not in _KEYS_THAT_RUN_NOTHING}


def _manual_cases(path: str, text: str) -> tuple[NamingCase, ...]:
    from module_harness.markup.manuals.pages import page_blocks
    from module_harness.markup.manuals.prompts import holds_commands, shows_output

    blocks = page_blocks(path, text)
    cases = []
    times_named: Counter[str] = Counter()
    for position, block in enumerate(blocks):
        references = tuple(EvalName(*named) for named in block.directives.evals)
        if not references:
            continue
        # A name that is free of line numbers survives edits to the rest of the page.
        name = references[0].target[1]
        times_named[name] += 1
        if times_named[name] > 1:
            name += f" ({times_named[name]})"
        is_off = block.directives.skip or not holds_commands(block)
        test = Test(name, block.start + 1, skipped=is_off)
        parts = [block]
        if position + 1 < len(blocks) and shows_output(blocks[position + 1]):
            parts.append(blocks[position + 1])
        fingerprint = _fingerprint([is_off, block.directives.exit, *map(_shown_text, parts)])
        spans = tuple((part.start + 1, part.start + len(part.lines)) for part in parts)
        cases.append(NamingCase(test, references, spans, fingerprint))
    return tuple(cases)


def _shown_text(block: CodeBlock) -> str:
    return "\n".join(map(str.rstrip, block.dedented().lines)).strip("\n")


def _fingerprint(value: object) -> bytes:
    return content_hash(json.dumps(value, sort_keys=True, default=str).encode())
