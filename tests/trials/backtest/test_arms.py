import json

import pytest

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


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'def f1(): return 1' >> calc.py", "changed the code of calc.py"),
        ("echo out of credit; exit 1", "out of credit"),
        ("true", "wrote no block"),
        ("sed -i 's/`zero()` is 0./`zero`: TODO/' calc.py", "left only TODOs in 1 file, such as calc.py"),
    ],
)
def test_generator_may_not_change_code(lab, script, cause):
    lab.add_tasks(1)
    lab.configure(arms={"none": {}, "made": {"generate": ["sh", "-c", script]}})
    assert cause in lab.refusal()


def test_generated_blocks_survive_a_resume(lab):
    lab.add_tasks(1)
    generate = ["sh", "-c", 'sed -i "s/its number/$(date +%N)/" calc.py']
    lab.configure("cksum calc.py", repeats=2, arms={"none": {}, "made": {"generate": generate}})
    lab.run("--max-trials", "2", status=3)
    lab.run()
    outputs = [log.read_text() for log in lab.runs()[0].glob("logs/*made*.1.stdout")]
    assert len(outputs) == 2
    assert outputs[0] == outputs[1] != lab.printed("none")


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


def test_drift_uses_one_fixed_harness(lab):
    lab.add_tasks(1)
    lab.workspace.write(
        {"idle/calc.py.json": '{"contracts": ["Rest"]}', "gone/calc.py.json": '{"contracts": ["Rename"]}'}
    )
    # Where there is a block the agent brings it up to date, which must not count.
    script = f"""grep -q Rest calc.py && exit; grep -q Rename calc.py && exec sed -i s/zero/nil/ calc.py
    {lab.solve}sed -i 's/is 0/and `f1()`/' calc.py"""
    arms = {"none": {"harness": "strip"}, "current": {}, "idle": {"overlay": "idle"}, "gone": {"overlay": "gone"}}
    lab.configure(script, arms=arms)
    drift = {name: (arm["drift_score"], arm["stale"]) for name, arm in lab.run()["arms"].items()}
    assert drift == {"none": (0.5, 0), "current": (0.5, 0), "idle": (0, 0), "gone": (1, 1)}


def test_scaffold_is_no_generator(lab):
    lab.add_tasks(1)
    scaffolded = {"harness": "strip", "generate": ["module-harness", "scaffold", "."]}
    lab.configure(arms={"none": {"harness": "strip"}, "made": scaffolded})
    assert "left only TODOs" in lab.refusal()


def test_unfinished_entries_are_left_out(lab):
    lab.add_tasks(1)
    generate = ["sh", "-c", r"sed -i 's/is 0./is nought.\n- `one`: TODO/' calc.py"]
    lab.configure("cat calc.py", arms={"none": {}, "made": {"generate": generate}})
    lab.run()
    assert "is nought" in lab.printed("made")
    assert "TODO" not in lab.printed("made")


# As a generator it needs the skill, and must not be told the task.
WRITER = """
if grep -q SKILL.md "$1"; then
    grep -q 'name: module-harness' .agents/skills/module-harness/SKILL.md || exit 1
    echo '{"spec": ["`zero()` is 0."], "contracts": ["Each returns its number."]}' | module-harness format calc.py
    echo '{"cost": 5}' > "$2"
    exit
fi
echo '{"cost": 1}' > "$2"
git ls-files; cat calc.py
"""
BY_THE_SKILL = {"harness": "strip", "generate": {"prompt": "Follow SKILL.md"}}


def test_agent_writes_blocks_by_the_skill(lab):
    lab.add_tasks(1)
    arms = {"none": {"harness": "strip"}, "written": BY_THE_SKILL, "skilled": BY_THE_SKILL | {"skill": True}}
    lab.configure(WRITER, arms=arms)
    report = lab.run()
    assert "Each returns its number." in lab.printed("written")
    assert "Each returns its number." in lab.printed("skilled")
    assert ["SKILL.md" in lab.printed(arm) for arm in arms] == [False, False, True]
    assert [arm["generator_cost"] for arm in report["arms"].values()] == [None, 5, None]


def test_first_trial_pays_for_one_generation(lab):
    lab.add_tasks(3)
    lab.configure(WRITER, arms={"none": {"harness": "strip"}, "written": BY_THE_SKILL})
    first = lab.call("run", "--max-trials", "1", "--json", status=3)
    assert json.loads(first.out)["arms"]["written"]["generator_cost"] == 5
    assert "writing one task's blocks 5.00. At that price these 6 trials cost 21.00" in first.err
    capped = lab.run("--max-cost", "15", "--jobs", "4", status=3)["arms"].values()
    assert 6 < sum((arm["total_cost"] or 0) + (arm["generator_cost"] or 0) for arm in capped) <= 15
    assert lab.run()["arms"]["written"]["generator_cost"] == 15


def test_agent_that_writes_nothing_is_asked_once(lab, tmp_path):
    lab.add_tasks(3)
    lab.configure(f"echo >> {tmp_path}/calls", arms={"none": {"harness": "strip"}, "written": BY_THE_SKILL})
    assert "the agent wrote no block" in lab.refusal("--no-sandbox")
    assert (tmp_path / "calls").read_text() == "\n"


def test_later_failure_of_a_generator_keeps_the_trials(lab, tmp_path):
    lab.add_tasks(2)
    generate = ["sh", "-c", f"mkdir {tmp_path}/once && sed -i 's/is 0/is nought/' calc.py"]
    lab.configure(arms={"none": {}, "made": {"generate": generate}})
    assert "the generator of arm `made` failed" in lab.call("run", "--no-sandbox", "--jobs", "4", status=2).err
    assert len(lab.results()) == 2
    (tmp_path / "once").rmdir()
    assert lab.run("--no-sandbox")["complete"]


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
