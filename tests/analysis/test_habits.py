from pathlib import Path

import pytest

from module_harness.analysis.habits import _HABITS, habits_of
from module_harness.model.errors import LanguageError
from module_harness.model.language import Language
from module_harness.syntax.queries import _CAPTURES


def test_unknown_habit_names_its_file(tmp_path):
    (tmp_path / "signatures.scm").write_text("; allows: overlaods\n")
    with pytest.raises(LanguageError, match=r"signatures\.scm: unknown habit `overlaods`.*overloads"):
        habits_of(Language("own", (str(tmp_path),), grammar="tree_sitter_python"))


def test_every_capture_and_habit_is_documented():
    page = (Path(__file__).parents[2] / "docs" / "queries.md").read_text(encoding="utf-8")
    words = [*(f"@{capture}" for capture in _CAPTURES["signatures"]), *_HABITS]
    assert [word for word in words if f"`{word}`" not in page] == []
