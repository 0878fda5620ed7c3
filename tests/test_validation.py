import dataclasses

import pytest

from module_harness import HarnessError
from module_harness.validation import validate


@dataclasses.dataclass
class Shape:
    names: tuple[str, ...] = ()


def test_unknown_key_is_named():
    with pytest.raises(HarnessError, match="input: unknown key `nmaes`"):
        validate(Shape, {"nmaes": []}, "input")


def test_wrong_type_names_the_path():
    with pytest.raises(HarnessError, match=r"`names\[1\]`"):
        validate(Shape, {"names": ["a", 2]}, "input")
