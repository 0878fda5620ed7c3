from module_harness.claims.relevance import TOO_COMMON, Relevance
from module_harness.claims.words import stems
from tests.claims.samples import open_ledger


def test_rare_words_and_names_count_most(workspace):
    code = "def read(): return lines\ndef write(): return lines + timeout\ndef on_timeout(): return lines\n"
    workspace.write({"m.py": code})
    with open_ledger() as ledger:
        units = ledger.codebase.file("m.py").units
        words = stems("Lines are dropped after a timeout.")
        scores = [Relevance(ledger.codebase).score(units[name], words) for name in ("read", "write", "on_timeout")]
    assert 0 < scores[0] < scores[1] < scores[2]


def test_common_word_finds_no_candidates(workspace):
    workspace.write({"m.py": "".join(f"def step_{number}(): ...\n" for number in range(TOO_COMMON + 1))})
    with open_ledger() as ledger:
        candidates = Relevance(ledger.codebase).candidates("m.py", stems("Step 7 is skipped."))
    assert [unit.ref.name for unit in candidates] == ["step_7"]
