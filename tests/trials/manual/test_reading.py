from tests.trials.manual.samples import console, contained, statuses


@contained
def test_hung_command_costs_one_document(workspace):
    workspace.write({"a.md": console("$ sleep 100"), "b.md": console("$ sleep 100 &\n$ echo a\na")})
    done = workspace.json("manual", "a.md", "b.md", "--max-time", 1, "--json", status=1)
    assert (statuses(done), done["failures"][0]["reason"]) == (["fail", "pass"], "timeout")
    assert done["documents"][1]["warnings"] == ["b.md: left running: sleep 100"]


@contained
def test_destructive_manual_harms_nothing(workspace, tmp_path):
    home = tmp_path / "home"
    # The guard keeps a broken sandbox from reaching any home but this test's.
    command = f"$ case ~ in /harness/*|{home}) rm -rf ~;; *) false;; esac\n$ rm -rf {home} {workspace.root}/*"
    workspace.write({"../home/keep": "", "keep": "", "m.md": console(command)})
    workspace.run("manual", "m.md", env={"HOME": str(home)})
    assert (home / "keep").exists()
    assert (workspace.root / "keep").exists()


@contained
def test_start_folder_follows_the_files(workspace):
    workspace.write({"top.txt": "", "docs/near.txt": ""})
    pages = {"docs/README.md": "ls near*", "docs/a.md": "ls top*", "docs/b.md": "ls near.txt"}
    workspace.write({name: console(f"$ {command}") for name, command in pages.items()})
    assert statuses(workspace.json("manual", "docs", "--json")) == ["pass"] * 3


@contained
def test_ignored_file_gets_a_hint(workspace):
    workspace.write({".gitignore": "out/", "out/data": "x\n", "m.md": console("$ cat out/data\nx")})
    assert "pass --mount out/data" in workspace.run("manual", "m.md", status=1).stdout
    workspace.run("manual", "m.md", "--mount", "out/data")


@contained
def test_shown_output_file_is_checked(workspace):
    text = console("$ echo real > r.txt") + "This writes `r.txt`:\n\n    {}\n\n" + console("$ cat r.txt\nreal")
    workspace.write({"right.md": text.format("real"), "wrong.md": text.format("stale")})
    documents = workspace.json("manual", "right.md", "wrong.md", "--json")["documents"]
    assert [document["probes"][0]["status"] for document in documents] == ["pass", "warn"]


@contained
def test_steps_after_a_failed_cd_are_skipped(workspace):
    workspace.write({"m.md": console("$ cd gone\n$ ls") + console("$ ls")})
    [document] = workspace.json("manual", "m.md", "--json", status=1)["documents"]
    assert [step["status"] for step in document["steps"]] == ["fail", "skip", "pass"]


@contained
def test_settings_give_fixtures_and_setup(workspace):
    table = '{ pages = ["docs/use.md"], fixtures = "data", setup = "alias rows=\'wc -l\'\\nexport A=1" }'
    pages = {"docs/use.md": console("$ rows < a.csv; echo $A\n2\n1"), "docs/other.md": console("$ test ! -e a.csv")}
    workspace.write(pages | {"docs/prose.md": "Text.", "data/a.csv": "x\ny\n", "README.md": console("$ false")})
    workspace.write({"module-harness.toml": f'manuals = ["docs/*.md", {table}]'})
    assert statuses(workspace.json("manual", "--json", "--emit-suite", "suite.toml")) == ["pass", "empty", "pass"]
    workspace.run("manual", "use.md", cwd="docs")
    workspace.run("manual", cwd="docs")
    workspace.run("run", "suite.toml")


@contained
def test_failed_setup_fails_the_page(workspace):
    settings = '[[manuals]]\npages = ["m.md"]\nsetup = """\ntrue\nnosuch | cat\ntrue\n"""'
    workspace.write({"m.md": console("$ true"), "module-harness.toml": settings})
    steps = workspace.json("manual", "--json", status=1)["documents"][0]["steps"]
    assert [(step["command"], step["status"], step["reason"]) for step in steps] == [
        ("nosuch | cat", "fail", "setup_failed"),
        ("true", "skip", ""),
    ]


@contained
def test_file_outside_the_project_gets_a_hint(workspace, tmp_path):
    workspace.write({"../data": "x\n", "m.md": console(f"$ cat {tmp_path}/data\nx")})
    [failure] = workspace.json("manual", "m.md", "--json", status=1)["failures"]
    assert f"{tmp_path}/data is outside the project" in failure["message"]
    workspace.run("manual", "m.md", "--mount", tmp_path / "data")
