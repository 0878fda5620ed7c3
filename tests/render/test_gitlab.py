import json
import re
from dataclasses import replace

from module_harness.render import gitlab
from tests.render.samples import FINDING, report_of


def test_gitlab_report_has_the_required_keys(tmp_path):
    [entry] = json.loads(gitlab.render(report_of(replace(FINDING, severity="note")), str(tmp_path)))
    assert re.fullmatch("[0-9a-f]{32}", entry.pop("fingerprint"))
    assert entry == {
        "description": "`save` is new (add it)",
        "check_name": "unmentioned-symbol",
        "severity": "info",
        "location": {"path": "a.py", "lines": {"begin": 3}},
    }
