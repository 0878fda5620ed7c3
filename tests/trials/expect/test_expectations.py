import json

import pytest
import tomli_w

from module_harness.trials.expect.files import read_file, write_fixture

pytestmark = pytest.mark.usefixtures("bubblewrap")

COMMAND = """echo '{"a": [1, 2], "b": true}'; echo 'took 12 ms' >&2; printf '# Title\\nbody\\n' > out.md"""
# The reason, an expectation that the command meets, and one that it misses.
EXPECTATIONS = [
    ("wrong_exit", {"exit": [0, 1]}, {"exit": "nonzero"}),
    ("wrong_exit", {"exit": "any"}, {"exit": 2}),
    ("wrong_output", {"output": "...\ntook [..] ms"}, {"output": "took [..] ms"}),
    ("wrong_output", {"stdout": '{"b":true,"a":[1,2]}'}, {"stdout": ""}),
    ("wrong_output", {"stderr": r"took \d+ ms (re)"}, {"stderr": "took 1 ms"}),
    ("wrong_output", {"contains": ["took"]}, {"contains": ["took", "gave"]}),
    ("wrong_output", {"lacks": ["gave"]}, {"lacks": ["took"]}),
    ("wrong_output", {"matches": "^took"}, {"matches": "^ms"}),
    ("wrong_output", {"differs_from": "other"}, {"same_as": "other"}),
    ("wrong_output", {"same_as": "twin"}, {"differs_from": "twin"}),
    ("wrong_json", {"json": {"a": [1, 2]}}, {"json": {"b": 1}}),
    ("wrong_file", {"files": {"out.md": {"contains": ["body"]}}}, {"files": {"out.md": {"contains": ["x"]}}}),
    ("wrong_file", {"files": {"out.md": {"content": "# Title\n..."}}}, {"files": {"out.md": {"content": "x"}}}),
    ("wrong_file", {"files": {"x": {"exists": False}}}, {"files": {"x": {}}}),
]


def run_cases(workspace, cases, **settings):
    workspace.write({"suite.toml": tomli_w.dumps({**settings, "case": cases})})
    return {case["id"]: case for case in workspace.json("run", "suite.toml", "--json", status=None)["cases"]}


def test_each_expectation_can_fail(workspace):
    before = [{"run": "echo other", "name": "other"}, {"run": COMMAND, "name": "twin"}]
    cases = [
        {"id": f"{kind}{number}", "step": [*before, {"run": COMMAND, "expect": expect}]}
        for number, (_, *pair) in enumerate(EXPECTATIONS)
        for kind, expect in zip(("met", "missed"), pair, strict=True)
    ]
    cases.append({"id": "text", "command": "echo {a}", "expect": {"is_json": True}})
    found = run_cases(workspace, cases)
    for number, (reason, *_) in enumerate(EXPECTATIONS):
        assert found[f"met{number}"]["grade"] == "pass", found[f"met{number}"]
        assert (found[f"missed{number}"]["grade"], found[f"missed{number}"]["reason"]) == ("fail", reason)
    assert found["text"]["reason"] == "wrong_json"


def test_steps_share_one_shell(workspace):
    steps = [{"run": "mkdir d; cd d"}, {"run": "cat ../d/f", "files": {"f": "x"}, "expect": {"stdout": "x"}}]
    ended = [{"run": "exit 0"}, {"run": "true"}]
    found = run_cases(workspace, [{"id": "a", "step": steps}, {"id": "ended", "step": ended}])
    assert (found["a"]["grade"], found["ended"]["reason"]) == ("pass", "launch_error")


def test_placeholders_fill_commands_and_env(workspace):
    command = "echo {case} $URL $HARNESS_PORT_DB {max_time} ${case}| awk '{print $1, $2, $3, $4, NF}'"
    case = {"id": "a", "command": f"{command} > out", "env": {"URL": "db:{port.db}"}, "expect": {"exit": 1}}
    found = run_cases(workspace, [case], ports=["db"], max_time=9)["a"]
    port = found["ports"]["db"]
    assert workspace.read(f"{found['workdir']}/out") == f"a db:{port} {port} 9 4\n"


def test_fixture_text_stays_text(case_folder):
    content = json.dumps("it's $(touch x) `y` %s \\n") + "\nfound\né"
    with case_folder.shell() as shell:
        shell.run("false")
        assert write_fixture(shell, "-d/a b's.txt", content).status == 0
        assert (read_file(shell, "-d/a b's.txt").text, read_file(shell, "x")) == (content, None)
        assert shell.run("echo $?").stdout == b"1\n"


def test_text_in_the_dropped_middle_is_found(workspace):
    half = "head -c 5000000 /dev/zero | tr '\\0' a"
    expectations = {
        "contains": {"contains": ["needle"]},
        "file": {"files": {"out": {"contains": ["needle"]}}},
        "absent": {"contains": ["thread"]},
        "lacks": {"lacks": ["needle"]},
        "matches": {"matches": "need.e"},
    }
    command = f"({half}; printf nee; sleep 0.1; printf dle; {half}) | tee out"
    cases = [{"id": name, "command": command, "expect": expect} for name, expect in expectations.items()]
    assert {name: case["message"] for name, case in run_cases(workspace, cases).items()} == {
        "contains": "",
        "file": "",
        "absent": "the output lacks 'thread'",
        "lacks": "the output has 'needle'",
        "matches": "the output is too long to check: only its start and its end were kept",
    }
