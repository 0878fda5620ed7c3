import json
import re
from urllib.parse import unquote

from module_harness.model.results import CheckReport, Finding, Metrics, Totals

BLOCK = '"""\n# Module: a\n\n## Spec\n- `load()` reads\n\n## Agentic Contracts\n\n## Evals\n"""\ndef load(): ...\n'


DRIFTED = BLOCK + "def save(): ...\n"


FINDING = Finding("unmentioned-symbol", "error", "a.py", 3, "save", "`save` is new", "add it")


def report_of(*findings):
    return CheckReport(
        findings, Metrics(1, 0, 1, 0), Totals(1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0), (), 0, "fail", 0, ()
    )


def errors(output, text):
    """The path and message of each error, as the format's reader would take them."""
    if output == "github":
        return [tuple(map(unquote, command)) for command in re.findall(r"^::error file=([^,]*),.*?::(.*)", text, re.M)]
    if output == "gitlab":
        found = (issue for issue in json.loads(text) if issue["severity"] == "major")
        return [(issue["location"]["path"], issue["description"]) for issue in found]
    if output == "sarif":
        found = (result for result in json.loads(text)["runs"][0]["results"] if result["level"] == "error")
        return [
            (unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]), result["message"]["text"])
            for result in found
        ]
    if text.startswith("## module-harness passed"):
        return []
    return re.findall(r"### `(.*)`\n\n- \*\*error\*\*(.*)", text) or [("", text)]
