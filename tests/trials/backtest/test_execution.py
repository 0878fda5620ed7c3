def test_agent_cannot_reach_the_answer(lab):
    lab.add_tasks(1)
    fix = lab.workspace.git("rev-parse", "HEAD").strip()
    lab.configure(
        f"""
        echo $$-left-behind | tee mark.txt /tmp/mark.txt ~/mark.txt > /dev/null
        echo commits $(git rev-list --all --reflog | wc -l) remotes $(git remote | wc -l)
        git cat-file -e {fix} && echo FOUND the commit
        git cat-file --batch-all-objects --batch | grep -aE 'def f1|# hidden' && echo FOUND an object
        places="{lab.root} {lab.root.parent} $HOME $(dirname $1)"
        grep -rE 'def f1\\(|1  # hidden|{fix}' $places && echo FOUND a file
        env | grep {fix[:7]} && echo FOUND a variable
        echo marks $(find $places /tmp -name mark.txt | sort -u | wc -l)
        """
    )
    lab.run("--jobs", "2")
    assert lab.printed("none") == lab.printed("current") == "commits 1 remotes 0\nmarks 3\n"


def test_keys_never_reach_the_run_folder(lab):
    lab.add_tasks(1)
    lab.configure(f'{lab.solve}echo "$KEY $OTHER"; echo $KEY >&2; echo "# $KEY" >> calc.py; touch $KEY.txt; exit 75')
    env = {"KEY": "sk-0123456789", "OTHER": "not-granted"}
    done = lab.call("run", "--pass-env", "KEY", "--html", "out.html", env=env, status=3)
    assert lab.printed("none") == "[redacted KEY] \n"
    stored = b"".join(path.read_bytes() for path in lab.runs()[0].rglob("*") if path.is_file())
    assert b"sk-0123456789" not in stored + (done.out + done.err + lab.workspace.read("out.html")).encode()


def test_planted_git_settings_never_run(lab, tmp_path):
    lab.add_tasks(1)
    plant = f"git config core.fsmonitor 'touch {tmp_path}/ran'"
    lab.configure(f"{lab.solve}git init -q inner; touch inner/a; {plant}; cd inner; {plant}")
    assert lab.resolved(lab.run()) == {"none": 1, "current": 1}
    assert not (tmp_path / "ran").exists()
