import ast
from pathlib import Path

import module_harness
from module_harness.rules.catalog import RULES


def test_every_rule_has_a_manual_page(workspace):
    assert [line.split()[0] for line in workspace.run("rule").stdout.splitlines()] == list(RULES)
    assert all(rule.manual.count("\n\n") >= 2 and "\n    A" not in rule.manual for rule in RULES.values())
    assert RULES["placeholder"].manual in workspace.run("rule", "placeholder").stdout
    assert "did you mean `placeholder`" in workspace.run("rule", "placeholdr", status=2).stderr


def test_no_other_file_names_a_rule():
    package = Path(module_harness.__file__).parent
    for path in package.rglob("*.py"):
        if path.parent.name == "rules":
            continue
        texts = {node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant)}
        assert not texts & RULES.keys(), path
