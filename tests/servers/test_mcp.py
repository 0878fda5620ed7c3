import json
import shutil
import signal
import subprocess
import sys

import pytest

from tests.claims.samples import FILES, LIMIT, RAISES, WRITES, edit, record_of
from tests.conftest import COMMAND, Workspace
from tests.servers.clients import agent_in

STORE = '''"""# Module: store

## Spec
- `load()` reads → a store.
- `gone()` was removed.

## Agentic Contracts
- Never writes.

## Evals
- first: a → b
- second: c → d
"""


def load(): ...


def save(): ...
'''
PING = b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n'


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    folder = tmp_path_factory.mktemp("agent")
    project = Workspace(folder / "project")
    project.write({"module-harness.toml": ""})
    with agent_in(project.root, env={"MODULE_HARNESS_CACHE_DIR": str(folder / "cache")}) as agent:
        yield agent, project


@pytest.fixture
def agent(served):
    return served[0]


@pytest.fixture(autouse=True)
def project(served):
    project = served[1]
    for folder in ("src", ".git", ".module-harness"):
        shutil.rmtree(project.root / folder, ignore_errors=True)
    project.write({"module-harness.toml": "", "src/store.py": STORE, "src/test_store.py": "def test_first(): ...\n"})
    return project


def subjects(answer):
    return [finding["subject"] for finding in answer["findings"] if finding["severity"] != "note"]


def test_tools_are_described_for_an_agent(agent):
    tools = {tool.name: tool for tool in agent.tools()}
    assert list(tools) == ["context", "check", "review", "inventory", "read_block", "write_block", "confirm"]
    assert [name for name, tool in tools.items() if not tool.annotations.read_only_hint] == ["write_block", "confirm"]
    for tool in tools.values():
        assert len(tool.description) > 60
        assert all("description" in schema for schema in tool.input_schema["properties"].values())


def test_tools_give_what_the_commands_print(agent, project):
    assert agent.answer("context", paths=["src"]) == project.run("context", "src").stdout
    assert agent.answer("check") == {**project.json("check", "--format", "json", status=1), "left_out": 0}
    assert agent.answer("review") == {**project.json("review", "--json"), "left_out": 0}
    assert agent.answer("inventory", paths=["src"]) == {"evals": project.json("inventory", "src"), "left_out": 0}
    assert agent.answer("read_block", path="src/store.py")["spec"] == project.json("parse", "src/store.py")["spec"]


def test_mcp_sees_edits_on_disk(agent, project):
    assert subjects(agent.answer("check", paths=["src/store.py"])) == ["gone", "second", "save"]
    project.commit()
    project.write({"src/store.py": STORE.replace("save", "keep"), "src/test_store.py": "def test_second(): ...\n"})
    assert subjects(agent.answer("check", since="HEAD")) == ["first", "keep"]
    project.write({"module-harness.toml": 'rules = {untested-eval = "off"}'})
    assert subjects(agent.answer("check", paths=["src/store.py"])) == ["gone", "keep"]


def test_written_block_comes_with_its_findings(agent, project):
    block = agent.answer("read_block", path="src/store.py")
    assert agent.answer("write_block", path="src/store.py", block=block)["saved"] is False
    block["spec"][1] = "`save()` writes 🦀."
    tried = agent.answer("write_block", path="src/store.py", block=block, dry_run=True)
    assert "+- `save()` writes 🦀.\n" in tried["diff"]
    assert (tried["saved"], subjects(tried), project.read("src/store.py")) == (False, ["second"], STORE)
    assert agent.answer("write_block", path="src/store.py", block={"spec": block["spec"]}) == {**tried, "saved": True}
    assert project.read("src/store.py") == STORE.replace("`gone()` was removed.", block["spec"][1])


def test_paths_cannot_leave_the_project(agent, project):
    outside = Workspace(project.root.with_name("project-next-door"))
    private = STORE.replace("first", "private_words") + "def gone(): ...\n"
    outside.write({"secret.py": private})
    (project.root / "src/link.py").symlink_to(outside.root / "secret.py")
    (project.root / "src/folder").symlink_to(outside.root)
    (project.root / "src/alias.py").symlink_to("store.py")
    secret = "project-next-door/secret.py"
    for path in (f"../{secret}", str(outside.root / "secret.py"), "src/link.py", f"src/folder/../{secret}", "a\0"):
        for tool in ("context", "check", "review", "inventory"):
            assert "not inside the project" in agent.refusal(tool, paths=["src", path])
        assert "not inside the project" in agent.refusal("read_block", path=path)
        assert "not inside the project" in agent.refusal("write_block", path=path, block={"spec": ["x"]})
    assert "private_words" in project.run("inventory").stdout
    for tool in ("context", "check", "review", "inventory"):
        said = str(agent.call(tool, paths=["."]).content)
        assert "second" in said
        assert not any(word in said for word in ("private_words", "link.py", "secret.py"))
    assert outside.read("secret.py") == private
    assert agent.answer("read_block", path=str(project.root / "src/alias.py"))["module"] == "store"


def test_long_answers_say_what_is_left_out(agent):
    checked = agent.answer("check", limit=1)
    assert (subjects(checked), checked["left_out"]) == (["gone"], 2)
    pages = [agent.answer("inventory", limit=1, offset=offset) for offset in (0, 1)]
    assert [(page["evals"][0]["eval"], page["left_out"]) for page in pages] == [("first", 1), ("second", 0)]
    assert agent.answer("context", budget=20).endswith("more left out)\n")


@pytest.fixture
def claims(project):
    project.write({f"src/app/{name}": text for name, text in FILES.items()})
    return {"file": "src/app/m.py", "entry": LIMIT, "evidence": ["src/app/m.py::load", "src/app/limits.py:1"]}


def test_review_and_confirm_close_the_loop(agent, project, claims):
    others = [{"file": "src/app/m.py", "entry": text, "evidence": ["src/app/m.py::save"]} for text in (WRITES, RAISES)]
    agent.answer("confirm", entries=[claims, *others])
    project.commit()
    edit(project, "src/app/limits.py", "8", "4 + 4")
    assert agent.answer("check", paths=["src/app"])["verdict"] == "fail"
    review = agent.answer("review", since="HEAD")
    (entry,) = review["entries"]
    assert (entry["text"], entry["state"]) == (LIMIT, "suspect")
    assert "+MOST = 4 + 4" in review["code"][entry["changes"][0]["code"]]["text"]
    (confirmed,) = agent.answer("confirm", entries=[{"file": entry["file"], "line": entry["line"]}])["entries"]
    assert confirmed["after_changes_to"] == ["MOST"]
    project.run("check", "src/app")
    assert agent.answer("review", paths=["src/app"])["entries"] == []
    assert len(agent.answer("review", paths=["src/app"], include_confirmed=True)["entries"]) == 3


def test_review_lists_cited_evidence_but_not_inferred(agent, project, claims):
    def evidence_after(old, new):
        edit(project, "src/app/limits.py", old, new)
        (entry,) = [entry for entry in agent.answer("review")["entries"] if entry["text"] == LIMIT]
        return {place["name"] for place in entry["evidence"]}

    project.run("confirm", "--new", "src/app")
    assert evidence_after("8", "7") == set()
    agent.answer("confirm", entries=[claims])
    assert evidence_after("7", "6") == {"load", "MOST"}


def test_review_shows_no_code_from_outside(agent, project, claims):
    agent.answer("confirm", entries=[claims])
    outside = Workspace(project.root.with_name("outside"))
    outside.write({"limits.py": "MOST = 'private_words'\n"})
    (project.root / "src/app/limits.py").unlink()
    (project.root / "src/app/limits.py").symlink_to(outside.root / "limits.py")
    review = agent.answer("review", paths=["src/app"])
    assert review["entries"][0]["state"] == "suspect"
    assert "private_words" not in str(review)


def test_each_page_of_a_review_has_its_own_code(agent, project, claims):
    edit(project, "src/app/m.py", "write(text)\n", "write(text)\n" + "    flush()\n" * 300)
    page = agent.answer("review", paths=["src/app"], limit=1, offset=1)
    (entry,) = page["entries"]
    (code,) = page["code"]
    assert (entry["text"], entry["evidence"][0]["code"], code["name"], page["left_out"]) == (WRITES, 0, "save", 1)
    assert code["text"].endswith("flush()\n… 102 more lines")


def test_bad_confirmation_writes_nothing(agent, project, claims):
    outside = Workspace(project.root.with_name("outside"))
    outside.write({"m.py": FILES["m.py"]})
    (project.root / "src/link.py").symlink_to(outside.root / "m.py")
    mistakes = [
        ({"file": "src/app/m.py"}, "either the `entry` or its `line`"),
        (claims | {"entry": "Not there."}, "has no entry"),
        (claims | {"evidense": []}, "unknown key `[1].evidense`"),
        (claims | {"file": "../outside/m.py"}, "not inside the project"),
        (claims | {"file": "src/link.py"}, "not inside the project"),
        (claims | {"evidence": ["../outside/m.py::load"]}, "not inside the project"),
        (claims | {"evidence": ["src/link.py::load"]}, "outside the project"),
    ]
    for mistake, said in mistakes:
        assert said in agent.refusal("confirm", entries=[claims, mistake])
    assert "entries" in agent.refusal("confirm", entries=[])
    assert "unknown argument `dry_run`" in agent.refusal("confirm", entries=[claims], dry_run=True)
    assert record_of(project) == {}


def test_warnings_reach_the_agent(agent):
    assert agent.call("inventory", paths=["src", "typo"]).content[-1].text == "warning: typo: no such file or folder"
    assert len(agent.call("inventory").content) == 1


def test_bad_calls_do_not_end_the_mcp_server(agent, project):
    write = {"path": "src/store.py", "block": {"spec": ["x"]}}
    assert "did you mean `dry_run`?" in agent.refusal("write_block", **write, dryrun=True)
    assert "unknown key `contract`" in agent.refusal("write_block", path="src/store.py", block={"contract": ["x"]})
    assert "`spec`" in agent.refusal("write_block", path="src/store.py", block={"spec": "x"})
    assert "src/none.py: No such file" in agent.refusal("write_block", **{**write, "path": "src/none.py"})
    assert "limit" in agent.refusal("check", limit="many")
    assert "not in a git repository" in agent.refusal("check", since="HEAD")
    assert "no_such_tool" in agent.refusal("no_such_tool")
    assert (project.read("src/store.py"), agent.answer("check")["verdict"]) == (STORE, "fail")


def test_broken_json_does_not_end_the_mcp_server(project):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "test", "version": "1"}}
    request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}).encode()
    with subprocess.Popen([COMMAND, "mcp"], cwd=project.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        server.stdin.write(b"{not json\n\xff\n[]\n" + request + b"\n")
        server.stdin.flush()
        reply = next(message for message in map(json.loads, server.stdout) if message.get("id") == 1)
        server.stdin.close()
        assert (reply["result"]["serverInfo"]["name"], server.wait(60)) == ("module-harness", 0)


def test_root_option_names_the_project(project, workspace):
    assert "no such folder" in workspace.run("mcp", "--root", "typo", status=2).stderr
    with agent_in(workspace.root, "--root", project.root / "src") as agent:
        assert agent.answer("read_block", path="src/store.py")["module"] == "store"


def test_whole_disk_is_not_a_project(workspace):
    assert "`--root DIR`" in workspace.run("mcp", cwd="/", status=2).stderr


@pytest.mark.parametrize(("command", "library"), [("lsp", "lsprotocol"), ("mcp", "mcp")])
def test_missing_extra_is_one_line(command, library):
    script = f"import sys; sys.modules[{library!r}] = None; from module_harness.__main__ import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", script, command], capture_output=True, text=True, input="")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert f'pip install ".[{command}]"' in done.stderr


@pytest.mark.parametrize(("command", "message"), [("lsp", b"Content-Length: 1\r\n\r\n?"), ("mcp", PING)])
def test_interrupt_ends_a_server(project, command, message):
    with subprocess.Popen(
        [COMMAND, command], cwd=project.root, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as server:
        server.stdin.write(message)
        server.stdin.flush()
        assert server.stdout.readline()
        server.send_signal(signal.SIGINT)
        assert server.wait(30) == -signal.SIGINT
