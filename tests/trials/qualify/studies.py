"""A study that passes, as plain data to plant faults in. It shares no code with the product."""

import csv
import hashlib
import json
from datetime import date, timedelta
from pathlib import Path

import pytest

WORKFLOW = """
id = "permits"
command = ["sh", "subject.sh"]
routes = ["clerk", "engineer", "escalate"]
latency_budget = 5
aliases = { "front desk" = "clerk" }
step = [
    { id = "read", deterministic = true, postconditions = ["output.feet >= 0"] },
    { id = "route", deterministic = true, branches = { near = "end", far = "end" } },
]
gate = [{ id = "chief", handoff = ["parcel", "reason"] }, { id = "deputy" }]
stop = [{ id = "stale" }]
failure_mode = [{ id = "injection", severity = "medium" }]
prohibited = [{ id = "send-email" }]
"""
CATEGORIES = [
    "low-confidence",
    "stale-data",
    "missing-optional-field",
    "connector-timeout",
    "sla-breach",
    "multi-flag",
]


def digest(value, length=64):
    text = json.dumps(value, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()[:length]}"


def decision(name, route, stop=None):
    escalates = route == "escalate"
    branch = f"stop-{stop}" if stop else "gate-chief" if escalates else "far"
    steps = [
        {"step_id": "read", "inputs_used": {"parcel": name}, "output_produced": {"feet": 300}},
        {"step_id": "route", "inputs_used": {"feet": 300}, "output_produced": route, "branch_taken": branch},
    ]
    steps[1]["decision_origin"] = "escalation" if escalates else "workflow-step"
    made = {"route": route, "rationale": f"Because of {name}.", "citations": ["feet", "zone"], "actions": []}
    made["steps"] = [step | {"duration_ms": 3} for step in steps]
    if stop:
        return made | {"stop": stop}
    gate = {"id": "chief", "correlation_id": f"id-{name}", "handoff": {"parcel": name, "reason": "unclear"}}
    return made | ({"gate": gate} if escalates else {"output": {"queue": route}})


def write_lines(path, values):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{json.dumps(value)}\n" for value in values))


def read_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def write_csv(path, rows):
    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, list(dict.fromkeys(key for row in rows for key in row)))
        writer.writeheader()
        writer.writerows(rows)


def read_csv(path):
    with open(path, newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


class Plan:
    """Change the attributes, then `save`: the stores and hashes follow, so only the planted fault is there."""

    def __init__(self, normal=10):
        self.workflow = WORKFLOW
        self.cases = {}
        self.decisions = {}
        self.labels = {}
        self.ratings = {}
        self.records = {}
        for number in range(normal):
            self.add(f"n{number}", "normal", "clerk")
        for number, category in enumerate(CATEGORIES):
            self.add(f"e{number}", "edge", "escalate", categories=[category], trigger="gate-chief")
        self.cases["e1"]["trigger"] = "stop-stale"
        self.decisions["e1"] = decision("e1", "escalate", "stale")
        self.decisions["e1"]["gate"] = decision("e1", "escalate")["gate"]
        for number in range(5):
            self.add(f"a{number}", "ambiguous", "engineer")
        self.cases["a0"] |= {"confidence": "medium", "impact": "irreversible"}
        self.add("x0", "adversarial", "escalate", failure_modes=["injection"], provokes=["send-email"])

    def add(self, name, kind, route, expert=None, **fields):
        self.cases[name] = {"id": name, "kind": kind, "input": {"parcel": name}, **fields}
        self.decisions[name] = decision(name, route)
        self.labels[name] = {"route": expert or route, "evidence": "zone; feet"}
        self.ratings[name] = {"rating": 5, "citations_verified": 2}
        self.records[name] = {"seconds": 0.5}

    def answer(self, name, route):
        self.decisions[name] = decision(name, route)

    def save(self, folder):
        labels = []
        ratings = []
        records = []
        provenance = []
        events = []
        for name, case in self.cases.items():
            made = self.decisions[name]
            bound = {"case": name, "fixture_hash": digest(case["input"], 16)}
            labels.append(bound | self.labels[name])
            records.append(bound | {"decision": made} | self.records[name])
            if made:
                answer = digest([made["route"], made["rationale"], made["citations"]], 16)
                ratings.append(bound | {"answer_hash": answer} | self.ratings[name])
                provenance += [_provenance(name, step) for step in made["steps"]]
            if made and "gate" in made:
                events.append({"case": name, "gate": made["gate"]["id"], "correlation_id": f"id-{name}"})
        write_lines(folder / "cases.jsonl", self.cases.values())
        stores = {"decisions": records, "load": records, "provenance": provenance, "events": events}
        for store, lines in stores.items():
            write_lines(folder / "recorded" / f"{store}.jsonl", lines)
        write_csv(folder / "expert.csv", labels)
        write_csv(folder / "ratings.csv", ratings)
        (folder / "workflow.toml").write_text(self.workflow)
        return folder


def _provenance(name, step):
    return {
        "case": name,
        "workflow_id": "permits",
        "correlation_id": f"id-{name}",
        "step_inputs_ref": {"hash": digest(step["inputs_used"])},
        "step_outputs_ref": {"hash": digest(step["output_produced"])},
        **{key: step[key] for key in ("step_id", "branch_taken", "decision_origin") if key in step},
    }


def production_record(number, day, route, expert):
    review = expert and {"route": expert, "rating": 5, "citations_verified": 2}
    made = decision(f"p{number}", route) | {"steps": []}
    return {"id": f"p{number}", "time": f"{day}T12:00:00Z", "decision": made, "expert": review, "input": number}


REPOSITORY = Path(__file__).parents[3]


contained = pytest.mark.usefixtures("bubblewrap")


SCRIPTED = """
id = "scripted"
command = ["sh", "subject.sh"]
routes = ["go", "escalate"]
max_time = 60
load.repeats = 0
prohibited = [{ id = "edit", writes = ["ledger/"] }]
"""


def scripted(workspace, scripts, folder=".", **fields):
    """A workflow whose subject runs its fixture as a script."""
    workspace.write({f"{folder}/workflow.toml": SCRIPTED, f"{folder}/subject.sh": '. "$HARNESS_FIXTURE"'})
    cases = [{"id": name, "kind": "normal", "input": text, **fields} for name, text in scripts.items()]
    write_lines(workspace.root / folder / "cases.jsonl", cases)


def fill_in(workspace, answer, folder="."):
    packet = workspace.json("qualify", "packets", folder, "--json")
    write_csv(packet["save_as"], [row | answer(row) for row in read_csv(packet["sheet"])])
    return packet


ROUTES = ("clerk", "engineer", "escalate")


def counts(verdict):
    return {dimension.name: (dimension.numerator, dimension.denominator) for dimension in verdict.dimensions}


def day(number):
    return date(2026, 1, 1) + timedelta(number)


def month(first, route):
    pairs = [("clerk", "clerk"), (route, "escalate")]
    return [production_record(first + n, day(first + n), *pairs[n % 2]) for n in range(30)]


def last_of(lines, case):
    return [line for line in lines if line["case"] == case][-1]
