import pytest

from module_harness.syntax.naming import interface_part, name_parts


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("Store<T>::get", ("Store", "get")),
        ("shop::Store<T>::~Store", ("shop", "Store", "~Store")),
        ("Store::operator<=>", ("Store", "operator<=>")),
        ("Store::operator std::string", ("Store", "operator std::string")),
        (".:", (".:",)),
    ],
)
def test_qualified_name_is_split(name, parts):
    assert name_parts(name) == parts


def test_interface_name_ignores_layout_and_paths():
    assert interface_part("convert::From<\n\tio::Error,\n>") == "<From<Error>>"
    assert interface_part("Add<&'a  Id> for &Id") == interface_part("Add< &'a Id >\nfor & Id")
