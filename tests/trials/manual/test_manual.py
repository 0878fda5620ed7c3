from tests.trials.manual.samples import console, contained


@contained
def test_granted_secret_is_matched_but_not_shown(workspace):
    workspace.write({"m.md": console("$ echo $KEY\nhunter2hunter2\n$ echo $KEY\nother")})
    done = workspace.run("manual", "m.md", "--pass-env=KEY", "--json", env={"KEY": "hunter2hunter2"}, status=1)
    assert '"failed": 1,' in done.stdout
    stored = [path.read_text() for path in (workspace.root / ".module-harness").rglob("*") if path.is_file()]
    assert "hunter2" not in "".join([done.stdout, done.stderr, *stored])
