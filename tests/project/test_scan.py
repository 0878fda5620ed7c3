import json
import os

import pytest

from module_harness import Project
from tests.samples import CLEAN, DRIFTED, SAVE, UNMENTIONED, found, module


@pytest.mark.parametrize(
    "settings", [{"web/module-harness.toml": "{}"}, {"web/pyproject.toml": "[tool.module-harness]\n{}"}]
)
@pytest.mark.parametrize("paths", [[], ["web"], ["web/b.py", "src/a.py"], ["web", "src"]])
def test_subproject_keeps_its_settings_from_above(workspace, settings, paths):
    def configure(text):
        workspace.write({name: form.format(text) for name, form in settings.items()})

    workspace.write(CLEAN | {"web/b.py": SAVE, "module-harness.toml": '[rules]\nmissing-harness = "off"'})
    configure('require = ["*.py"]')
    assert found(workspace, *paths, status=1) == [("missing-harness", "")]
    configure('require = ["*.py"]\nstrict = true\nrules = { missing-harness = "warning" }')
    workspace.run("check", *paths, "--update-baseline", status=0)
    assert "b.py" in json.loads(workspace.read("web/.module-harness/baseline.json"))["files"]
    os.remove("web/.module-harness/baseline.json")
    workspace.run("check", *paths, status=1)


def test_subproject_paths_and_thresholds_are_told_from_above(workspace):
    inner = {f"web/{name}": text for name, text in DRIFTED.items()}
    workspace.write(inner | {"module-harness.toml": "", "web/module-harness.toml": "thresholds.max-drift = 0"})
    report = Project().check()
    assert [finding.file for finding in report.findings] == ["web/src/a.py"]
    assert report.missed_thresholds == ("drift 0.5 is above the maximum of 0 in web/",)
    (covered,) = Project().coverage().modules
    assert (covered.file, covered.evals[0].test.file) == ("./web/src/a.py", "web/tests/test_a.py")


def test_excluded_subproject_is_left_out(workspace):
    workspace.write(CLEAN | {"module-harness.toml": 'exclude = ["demo/"]', "demo/x/module-harness.toml": ""})
    workspace.write({"demo/x/b.py": module(code=SAVE)})
    assert found(workspace, status=0) == []
    assert found(workspace, "demo/x", status=1) == UNMENTIONED


def test_submodule_is_compared_with_its_own_history(workspace):
    workspace.write({"../lib/b.py": module(), "c.py": module()})
    for command in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "lib"]):
        workspace.git("-C", "../lib", *command)
    workspace.commit()
    workspace.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", str(workspace.root.parent / "lib"))
    workspace.commit()
    workspace.write({"lib/b.py": module(code=SAVE)})
    report = workspace.json("check", "lib/b.py", "c.py", "--since", "HEAD", "--format", "json", status=1)
    assert [(finding["file"], finding["subject"]) for finding in report["findings"]] == [("lib/b.py", "save")]
