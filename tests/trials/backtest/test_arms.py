import json

WRITE_BLOCK = r'''sed -i '1i """\n## Spec\n- Made from '$(grep -c def calc.py)' function\n"""' calc.py'''


def test_arms_differ_only_in_blocks(lab):
    lab.add_tasks(1)
    overlay = lab.workspace.json("parse", "calc.py") | {"contracts": ["From the overlay"]}
    lab.workspace.write({"v2/calc.py.json": json.dumps(overlay), "v2/later.py.json": '{"spec": ["x"]}'})
    arms = {
        "none": {"harness": "strip"},
        "current": {"harness": "keep"},
        "candidate": {"overlay": "v2"},
        "made": {
            "harness": "strip",
            "generate": ["sh", "-c", f"{WRITE_BLOCK}; echo hint > notes.md; echo '# hint' >> calc.py"],
        },
    }
    lab.configure("git ls-files; echo ---; cat calc.py", arms=arms)
    lab.run()
    files, _, code = lab.printed("none").partition("---\n")
    assert code.strip() == "def zero():\n    return 0"
    for arm, text in {"current": "its number", "candidate": "From the overlay", "made": "from 1 function"}.items():
        before, block, after = lab.printed(arm).split('"""')
        assert (before.strip(), after.strip()) == (f"{files}---", code.strip())
        assert text in block
        assert ("its number" in block) == (arm == "current")


def test_arm_that_names_the_fix_is_flagged(lab):
    lab.add_tasks(2)
    lab.workspace.write({"v2/calc.py.json": '{"spec": ["`zero()` and `f2()` return a number"]}'})
    lab.configure(arms={"current": {}, "candidate": {"overlay": "v2"}})
    done = lab.call("run")
    assert [line for line in done.err.splitlines() if "warning" in line] == [
        "warning: arm `candidate` names what the fix of f2 introduces: f2"
    ]
    assert "In 1 task the blocks of candidate name what the fix introduces (f2)" in done.out


def test_identical_arms_are_pointed_out(lab):
    lab.add_tasks(1)
    lab.configure(arms={"a": {}, "b": {}})
    assert "have the same blocks in 1 of 1 tasks" in lab.call("run", "--dry-run").err


def test_hook_and_skill_follow_the_arm(lab):
    own = {"hooks": {"Stop": [{"hooks": [{"type": "command", "command": "make lint"}]}]}}
    lab.workspace.write({".claude/settings.json": json.dumps(own)})
    lab.workspace.run("skill", "install", "--hook")
    lab.workspace.commit()
    lab.add_tasks(1)
    arms = {
        "kept": {},
        "unhooked": {"hook": False},
        "unskilled": {"skill": False},
        "hooked": {"harness": "strip", "hook": True},
        "skilled": {"harness": "strip", "skill": True},
    }
    lab.configure("git ls-files; cat .claude/settings.json", arms=arms)
    lab.run()
    seen = {arm: lab.printed(arm) for arm in arms}
    assert [arm for arm in arms if "module-harness hook" in seen[arm]] == ["kept", "unskilled", "hooked"]
    assert [arm for arm in arms if "SKILL.md" in seen[arm]] == ["kept", "unhooked", "skilled"]
    assert all("make lint" in text for text in seen.values())


def test_installed_hook_answers_in_the_sandbox(lab):
    lab.workspace.write({".gitignore": "__pycache__/\n.claude/\n"})
    lab.workspace.commit()
    lab.add_tasks(1)
    agent = """
import json, os, subprocess
open("calc.py", "a").write("def unlisted(): pass")
hook = json.load(open(".claude/settings.json"))["hooks"]["PostToolUse"][0]["hooks"][0]["command"]
edit = {"file_path": os.path.abspath("calc.py")}
event = {"hook_event_name": "PostToolUse", "tool_name": "Edit", "tool_input": edit, "cwd": os.getcwd()}
subprocess.run(hook, shell=True, input=json.dumps(event), text=True)
"""
    lab.configure(agent=["python", "-c", agent], arms={"plain": {}, "hooked": {"hook": True}})
    lab.run()
    assert "unlisted" in lab.printed("hooked")
    assert lab.printed("plain") == ""


def test_each_agents_hook_can_be_put_in_and_taken_out(lab):
    files = {
        "claude": ".claude/settings.json",
        "codex": ".codex/hooks.json",
        "gemini": ".gemini/settings.json",
        "copilot": ".github/hooks/module-harness.json",
        "cursor": ".cursor/hooks.json",
    }
    lab.workspace.run("skill", "install", "--hook", *(f"--agent={name}" for name in files))
    lab.workspace.commit()
    lab.add_tasks(1)
    arms = {name: {"harness": "strip", "hook": name} for name in files}
    lab.configure("git ls-files '.*/*'", arms={"none": {"harness": "strip"}, **arms})
    lab.run()
    assert lab.printed("none") == ""
    assert {name: lab.printed(name).strip() for name in files} == files
