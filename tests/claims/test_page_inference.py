from module_harness import Project
from tests.claims.samples import RETRIES, edit, evidence_of

CODE = """BASE = 1
TRIES = BASE + 2
client = connect()


def retry(call): ...
def log(text): ...


def send(data):
    log(data)
    return retry(client.post(data, TRIES))
"""


def track(workspace, code):
    workspace.write({"AGENTS.md": f"{RETRIES}\n", "up.py": code})
    Project().confirm(new=["AGENTS.md"])


def test_passage_rests_on_little_more_than_it_names(workspace):
    track(workspace, CODE)
    assert evidence_of(RETRIES) == {"up.py::send", "up.py::retry", "up.py::TRIES", "up.py::BASE"}


def test_hub_stands_alone(workspace):
    names = [f"_retry_{number}" for number in range(22)]
    helpers = "".join(f"def {name}(): ...\n" for name in names)
    track(workspace, helpers + "def send():\n" + "".join(f"    {name}()\n" for name in names[1:]))
    edit(workspace, "up.py", "def send():\n", "def send():\n    _retry_0()\n")
    workspace.run("confirm", "AGENTS.md:1")
    assert evidence_of(RETRIES) == {"up.py::send"}


def test_logic_that_moves_stays_watched(tracked):
    tracked.write(
        {"up.py": "def send(data):\n    return _copies(data)\n\n\ndef _copies(data):\n    return [data] * 3\n"}
    )
    tracked.run("confirm", "AGENTS.md:4")
    assert evidence_of(RETRIES) == {"up.py::send", "up.py::_copies"}


def test_passage_that_names_other_code_drops_the_old(workspace):
    track(workspace, CODE)
    edit(workspace, "AGENTS.md", "send", "retry")
    workspace.run("confirm", "AGENTS.md:1")
    assert evidence_of(RETRIES.replace("send", "retry")) == {"up.py::retry"}
