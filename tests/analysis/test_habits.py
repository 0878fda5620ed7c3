import pytest

from module_harness.analysis.habits import habits_of
from module_harness.model.errors import LanguageError
from module_harness.model.language import Language


def test_unknown_habit_names_its_file(tmp_path):
    (tmp_path / "signatures.scm").write_text("; allows: overlaods\n")
    with pytest.raises(LanguageError, match=r"signatures\.scm: unknown habit `overlaods`.*overloads"):
        habits_of(Language("own", (str(tmp_path),), grammar="tree_sitter_python"))
