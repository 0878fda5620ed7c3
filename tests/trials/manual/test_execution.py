import json
import signal
import subprocess
import time

from tests.conftest import COMMAND
from tests.trials.manual.samples import TAB, USE, console, contained, manual, write_program


@contained
def test_steps_that_name_evals_count_in_verify(workspace):
    blocks = [f"<!-- harness: eval=m.py::{name} -->\n{console(f'$ {name}')}" for name in ("true", "false")]
    module = '"""# Module: m\n\n## Spec\n- a\n\n## Evals\n- true: a → b\n- false: c → d\n"""\n'
    workspace.write({"m.md": "".join(blocks), "m.py": module})
    workspace.run("manual", "m.md", "--junit", "j.xml", status=1)
    evals = workspace.json("verify", "j.xml", "--json", status=1)["evals"]
    assert {entry["name"]: entry["status"] for entry in evals} == {"true": "passed", "false": "failed"}


@contained
def test_strict_fails_on_a_warning(workspace):
    write_program(workspace, TAB)
    workspace.write({"m.md": manual(f"FAULT=json {USE}")})
    assert "m.md:7: warn probe json" in workspace.run("manual", "m.md").stdout
    assert "m.md:7: FAIL probe json" in workspace.run("manual", "m.md", "--strict", status=1).stdout
    workspace.run("manual", "m.md", "--strict", "--no-probes")


@contained
def test_grants_turn_off_inferred_probes(workspace, tmp_path):
    write_program(workspace, f"echo ran >> {tmp_path}/effects")
    workspace.write({"m.md": manual("./tab deploy")})
    assert "--subject './tab'" in workspace.run("manual", "m.md", "--no-sandbox").stderr
    assert (tmp_path / "effects").read_text() == "ran\n"


@contained
def test_interrupted_page_keeps_its_finished_steps(workspace):
    page = console("$ echo a\na\n$ echo new\nold\n$ touch started; sleep 100\n$ true")
    workspace.write({"m.md": page})
    process = subprocess.Popen([COMMAND, "manual", "m.md", "--update"], stdout=subprocess.PIPE, text=True)
    while process.poll() is None and not list(workspace.root.rglob("started")):
        time.sleep(0.05)
    process.send_signal(signal.SIGINT)
    report = process.communicate(timeout=60)[0]
    assert (process.returncode, workspace.read("m.md")) == (130, page)
    assert "m.md:2: ok" in report
    assert "m.md: interrupted after 2 of 4 steps" in report
    [results] = workspace.root.rglob("results.jsonl")
    assert [json.loads(line)["grade"] for line in results.read_text().splitlines()] == ["pass", "fail"]
