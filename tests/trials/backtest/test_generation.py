import json

import pytest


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
