"""Pages and programs for the tests of `manual`."""

import os
from pathlib import Path

import pytest

from module_harness.trials.manual.documents import parse_document

contained = pytest.mark.usefixtures("bubblewrap")

SESSION = "$ tab \\\n>   a\none\n\n  two\n\n$ cat <<EOF\n> $ x\n> EOF\n$ true\n"
EXAMPLE = Path(__file__).parents[3] / "docs/examples/manual"
FIXTURE = '```csv title="d.csv"\nscore,exposure\n1,2\n```\n\n'
# A sound program, unless FAULT names a probe.
TAB = """
is() { [ "$FAULT" = "$1" ]; }
usage() { echo "usage: tab rows FILE --output FILE $(is documented_options || echo --json)"; }
[ $# = 0 ] && { is no_arguments || usage; exit 2; }
for word; do case $word in
    --help|-h|help) is help && exit 2; usage; exit;;
    --json|--output) ;;
    --*) is unknown_option || exit 2;;
esac; done
[ -f "$2" ] || is missing_input || exit 2
rows=$(wc -c < "$2"); is changed_input && rows=2; is determinism && rows=$$
is output_file || echo "$rows" > "$5"
is json && echo "rows: $rows" || echo "{\\"rows\\": $rows}"
"""
FAULTS = [
    *("help", "documented_options", "no_arguments", "unknown_option", "missing_input", "changed_input"),
    *("json", "determinism", "output_file"),
]
USE = "./tab rows d.csv --json --output r.txt"


def parse(text, path="m.md"):
    return parse_document(path, text, allow_network=False)


def steps_of(text, path="m.md"):
    return [(step.command, step.expected) for step in parse(text, path).steps]


def skip_of(command):
    return parse(f"```console\n$ {command}\n```\n").steps[-1].skip


def console(text):
    return f"```console\n{text}\n```\n\n"


def statuses(report):
    return [document["status"] for document in report["documents"]]


def write_program(workspace, script, name="tab"):
    workspace.write({name: f"#!/bin/sh\n{script}\n"})
    os.chmod(name, 0o755)


def manual(commands):
    return f"{FIXTURE}```sh\n{commands}\n```\n"


def findings(document):
    return {probe["reason"]: probe["status"] for probe in document["probes"] if probe["status"] != "pass"}


def graded(workspace, steps, *options):
    """The status of each of some steps, which run as one session."""
    workspace.write({"m.md": console("\n".join(steps))})
    [document] = workspace.json("manual", "m.md", "--json", "--no-probes", *options, status=None)["documents"]
    return dict(zip(steps, (step["status"] for step in document["steps"]), strict=True))
