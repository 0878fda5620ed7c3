"""A stand-in for your agent: it reads one fixture and prints one decision."""

import json
import sys
from pathlib import Path

request = json.loads(Path(sys.argv[1]).read_text(encoding="utf-8"))
amount, days = request["amount"], request.get("days_since_sale")

if days is None or amount >= 500:
    reason = "The date of sale is unknown." if days is None else f"{amount} is not under the limit of 500."
    decision = {
        "route": "escalate",
        "rationale": reason,
        "citations": ["days_since_sale" if days is None else "amount"],
        "decision_origin": "escalation",
        "gate": {"id": "manager", "handoff": {"amount": amount, "reason": reason}},
    }
else:
    decision = {
        "route": "refund" if days <= 30 else "decline",
        "rationale": f"The sale was {days} days ago, and refunds close after 30.",
        "citations": ["days_since_sale"],
        "output": {"refunded": amount if days <= 30 else 0},
    }

print(json.dumps({**decision, "actions": []}))
