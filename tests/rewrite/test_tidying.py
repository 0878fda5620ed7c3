import pytest

from module_harness import HarnessEval
from module_harness.model.errors import HarnessError
from tests.markup.blocks import written


@pytest.mark.parametrize("character", ["\0", "\u2028", "\u202e", "\ud800"])
def test_control_characters_are_refused(character):
    with pytest.raises(HarnessError, match=rf"`evals` has the control character U\+{ord(character):04X}"):
        written("", evals=(HarnessEval("a_case", f"a{character}b"),))
