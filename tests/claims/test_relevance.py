from module_harness.claims.relevance import Relevance
from module_harness.claims.words import stems
from tests.claims.samples import (
    open_ledger,
)


def test_rare_words_and_names_count_most(workspace):
    code = "def read(): return lines\ndef write(): return lines + timeout\ndef on_timeout(): return lines\n"
    workspace.write({"m.py": code})
    with open_ledger() as ledger:
        units = ledger.codebase.file("m.py").units
        words = stems("Lines are dropped after a timeout.")
        scores = [Relevance(ledger.codebase).score(units[name], words) for name in ("read", "write", "on_timeout")]
    assert 0 < scores[0] < scores[1] < scores[2]
