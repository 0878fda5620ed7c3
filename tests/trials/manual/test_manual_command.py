import os
import re
import subprocess

import pytest

from module_harness.trials.manual.copies import Checkpoint
from module_harness.trials.runner.project_copy import copy_files, list_files

pytestmark = pytest.mark.usefixtures("bubblewrap")


def console(text):
    return f"```console\n{text}\n```\n\n"


def statuses(report):
    return [document["status"] for document in report["documents"]]


def test_prose_steps_are_graded_as_a_reader_would(workspace):
    steps = [
        ("$ mkdir d; cd d; export A=1", "exit-only", "pass"),
        ("$ echo $A ${PWD##*/}; echo err >&2\n1 d\nerr", "output-checked", "pass"),
        ("$ echo unshown\n# A remark on the next command", "exit-only", "pass"),
        ("$ echo '# Title'\n# Old title", "output-checked", "fail"),
        ("$ echo oops; false\noops", "output-checked", "pass"),
        ("$ false", "exit-only", "fail"),
        ("$ echo a; false\n...", "exit-only", "fail"),
        ("$ (exit 3)", "exit-only", "pass"),
        ("$ echo $?\n3", "output-checked", "pass"),
        ("$ nosuch\nbash: nosuch: command not found", "output-checked", "pass"),
        ("$ sudo true", "skipped", "skip"),
        ("$ exit", "exit-only", "fail"),
        ("$ true", "skipped", "skip"),
    ]
    workspace.write({"m.md": console("\n".join(text for text, _, _ in steps))})
    [document] = workspace.json("manual", "m.md", "--json", status=1)["documents"]
    assert [(step["check"], step["status"]) for step in document["steps"]] == [step[1:] for step in steps]


def test_failure_json_is_enough_to_repair(workspace):
    workspace.write({"m.md": "Text.\n\n" + console("$ echo new; echo same\nold\nsame")})
    [failure] = workspace.json("manual", "m.md", "--json", status=1)["failures"]
    wanted = {"path": "m.md", "line": 4, "command": "echo new; echo same", "reason": "wrong_output", "exit": 0}
    wanted |= {"expected": "old\nsame", "actual": "new\nsame\n", "diff": "-old\n+new\n same"}
    assert {key: failure[key] for key in wanted} == wanted
    text = workspace.run("manual", "m.md", status=1).stdout
    assert text.startswith("m.md:4: FAIL output-checked $ echo new; echo same\n    the output differs\n    -old\n")


def test_nothing_ran_is_not_a_pass(workspace):
    workspace.write({"prose.md": "Text.", "skips.md": console("$ sudo x"), "real.md": console("$ true")})
    assert "nothing ran" in workspace.run("manual", "prose.md", "skips.md", "--allow-empty", status=3).stderr
    workspace.run("manual", "real.md", "prose.md", status=3)
    workspace.run("manual", "real.md", "prose.md", "--allow-empty")


def test_saved_variants_give_the_same_result(workspace):
    clean = "`d.txt`\n\n```\nx\n```\n\n" + console("$ tr -d ' ' \\\n  < d.txt\nx\n$ cat <<E\ny\nE\ny\n$ echo a\nb")
    variants = [clean, f"\ufeff{clean}", *(clean.replace("\n", end) for end in ("\r\n", "\r", "  \n"))]
    workspace.write({f"{number}.md": text for number, text in enumerate(variants)})
    documents = workspace.json("manual", ".", "--json", status=1)["documents"]
    results = [[(step["line"], step["status"]) for step in document["steps"]] for document in documents]
    assert results == [[(8, "pass"), (11, "pass"), (15, "fail")]] * len(variants)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "No such file"), ("$ é".encode("utf-16"), "not UTF-8"), (b"a\0b", "NUL")]
)
def test_unreadable_manual_is_one_line(workspace, content, cause):
    workspace.write({"m.md": content} if content else {})
    assert re.fullmatch(f"error: m.md: .*{cause}.*\n", workspace.run("manual", "m.md", status=2).stderr)


def test_hung_command_costs_one_document(workspace):
    workspace.write({"a.md": console("$ sleep 100"), "b.md": console("$ sleep 100 &\n$ echo a\na")})
    done = workspace.json("manual", "a.md", "b.md", "--max-time", 1, "--json", status=1)
    assert (statuses(done), done["failures"][0]["reason"]) == (["fail", "pass"], "timeout")
    assert done["documents"][1]["warnings"] == ["b.md: left running: sleep 100"]


def test_destructive_manual_harms_nothing(workspace, tmp_path):
    home = tmp_path / "home"
    # The guard keeps a broken sandbox from reaching any home but this test's.
    command = f"$ case ~ in /harness/*|{home}) rm -rf ~;; *) false;; esac\n$ rm -rf {home} {workspace.root}/*"
    workspace.write({"../home/keep": "", "keep": "", "m.md": console(command)})
    workspace.run("manual", "m.md", env={"HOME": str(home)})
    assert (home / "keep").exists()
    assert (workspace.root / "keep").exists()


def test_documents_do_not_see_each_other(workspace):
    look = "$ cat a; ls -A . ~; ls /tmp/left\nold\n.:\n1.md\n2.md\na\n\n[..]home:\nls: cannot [..]\n"
    spoil = console(f"{look}$ echo new > a; rm 2.md; mkdir d; touch ~/left /tmp/left d/f; chmod 0 d")
    workspace.write({"a": "old\n", "1.md": spoil, "2.md": spoil})
    assert statuses(workspace.json("manual", "1.md", "2.md", "--jobs", 1, "--json")) == ["pass", "pass"]
    [run] = (workspace.root / ".module-harness/runs").glob("2*")
    assert not (run / "copies").exists()


def test_checkpoint_undoes_every_kind_of_change(workspace, make_case_folder, tmp_path):
    workspace.write({"a": "1", "d/b": "2", "e/c": "3", "../host/c": "host"})
    case_folder = make_case_folder()
    copy_files(workspace.root, list_files(workspace.root), case_folder.work)
    fresh = Checkpoint(case_folder, tmp_path / "store")

    def tree():
        script = r"find . -printf '%p %y %m %l\n' | sort; find . -type f | sort | xargs cat"
        return subprocess.check_output(script, shell=True, cwd=case_folder.work)

    original = tree()
    case_folder.run("echo 4 > d/b; echo 5 > new; ln -s a link; mkdir empty")
    edited, later = tree(), Checkpoint(case_folder, tmp_path / "store", fresh)
    case_folder.run(f"echo 6 > d/b; rm -r new link e empty; ln -s {tmp_path}/host e; chmod 700 a d; mkdir -p new/x")
    assert {"work/d/b", "work/link", "work/new/x"} <= later.changes().keys()
    later.restore()
    assert (tree(), later.changes()) == (edited, {})
    fresh.restore()
    assert (tree(), workspace.read("../host/c")) == (original, "host")


def test_start_folder_follows_the_files(workspace):
    workspace.write({"top.txt": "", "docs/near.txt": ""})
    pages = {"docs/README.md": "ls near*", "docs/a.md": "ls top*", "docs/b.md": "ls near.txt"}
    workspace.write({name: console(f"$ {command}") for name, command in pages.items()})
    assert statuses(workspace.json("manual", "docs", "--json")) == ["pass"] * 3


def test_ignored_file_gets_a_hint(workspace):
    workspace.write({".gitignore": "out/", "out/data": "x\n", "m.md": console("$ cat out/data\nx")})
    assert "pass --mount out/data" in workspace.run("manual", "m.md", status=1).stdout
    workspace.run("manual", "m.md", "--mount", "out/data")


def test_fixture_outside_the_folder_is_not_written(workspace, tmp_path):
    names = ["../x.txt", f"{tmp_path}/x.txt", "~/x.txt", "link/new/x.txt"]
    (tmp_path / "host").mkdir()
    (workspace.root / "link").symlink_to(tmp_path / "host")
    fixtures = "".join(f'```text title="{name}"\nx\n```\n' for name in names)
    workspace.write({"m.md": fixtures + console("$ ! test -e ../x.txt -o -e ~/x.txt")})
    assert workspace.run("manual", "m.md", "--no-sandbox").stderr.count("outside the folder") == 4
    assert os.listdir(tmp_path / "host") == []
    assert not (tmp_path / "x.txt").exists()


def test_shown_output_file_is_checked(workspace):
    text = console("$ echo real > r.txt") + "This writes `r.txt`:\n\n    {}\n\n" + console("$ cat r.txt\nreal")
    workspace.write({"right.md": text.format("real"), "wrong.md": text.format("stale")})
    documents = workspace.json("manual", "right.md", "wrong.md", "--json")["documents"]
    assert [document["probes"][0]["status"] for document in documents] == ["pass", "warn"]


def test_steps_that_name_evals_count_in_verify(workspace):
    blocks = [f"<!-- harness: eval=m.py::{name} -->\n{console(f'$ {name}')}" for name in ("true", "false")]
    module = '"""# Module: m\n\n## Spec\n- a\n\n## Evals\n- true: a → b\n- false: c → d\n"""\n'
    workspace.write({"m.md": "".join(blocks), "m.py": module})
    workspace.run("manual", "m.md", "--junit", "j.xml", status=1)
    evals = workspace.json("verify", "j.xml", "--json", status=1)["evals"]
    assert {each["name"]: each["status"] for each in evals} == {"true": "passed", "false": "failed"}


def test_granted_secret_is_matched_but_not_shown(workspace):
    workspace.write({"m.md": console("$ echo $KEY\nhunter2hunter2\n$ echo $KEY\nother")})
    done = workspace.run("manual", "m.md", "--pass-env=KEY", "--json", env={"KEY": "hunter2hunter2"}, status=1)
    assert '"failed": 1,' in done.stdout
    stored = [path.read_text() for path in (workspace.root / ".module-harness").rglob("*") if path.is_file()]
    assert "hunter2" not in "".join([done.stdout, done.stderr, *stored])


def test_update_changes_only_stale_lines(workspace):
    pages = {
        "a.md": "\ufeff> ```\r\n> $ printf '1s\\nnew\\n\\nend'\r\n> [..]s  \r\n> {}\r\n> ```\r\n",
        "b.rst": "Run::\n\n\t$ printf 'new\\n\\nend'\n\t{}\n\t$ echo unshown\n\nText.\n",
        "c.md": "```sh\necho new\n```\n\nOutput:\n\n    {}",
    }
    workspace.write({name: text.format("old") for name, text in pages.items()})
    os.chmod("c.md", 0o600)
    assert "3 updated" in workspace.run("manual", *pages, "--update").stdout
    new = {"a.md": "new\r\n>\r\n> end", "b.rst": "new\n\n\tend", "c.md": "new"}
    assert {name: workspace.read(name) for name in pages} == {name: pages[name].format(new[name]) for name in pages}
    assert os.stat("c.md").st_mode & 0o777 == 0o600
    workspace.run("manual", *pages)


def test_update_refuses_output_that_breaks_the_page(workspace):
    text = console("$ echo '```'\nold\n$ echo '$ rm x'\nold\n$ echo new\n{}")
    workspace.write({"m.md": text.format("old")})
    assert workspace.run("manual", "m.md", "--update", status=1).stderr.count("not updated") == 2
    assert workspace.read("m.md") == text.format("new")


def test_update_does_not_record_a_crash(workspace):
    text = console("$ nosuch\nerror: x\n$ cat gone\nrows\n$ echo error: new; false\nerror: {}")
    workspace.write({"m.md": text.format("old")})
    workspace.run("manual", "m.md", "--update", status=1)
    assert workspace.read("m.md") == text.format("new")
