import pytest

from module_harness.claims.spans import WrittenPath, names_in, paths_in


@pytest.mark.parametrize(
    ("span", "paths"),
    [
        ("src/", [WrittenPath("src/")]),
        ("a.py:12", [WrittenPath("a.py", (12, 12))]),
        ("a.py:12:5", [WrittenPath("a.py", (12, 12))]),
        ("a.py#L3-L9", [WrittenPath("a.py", (3, 9))]),
        ("a.py::Cart.total()", [WrittenPath("a.py", name="Cart.total")]),
        ("src/{a,b}.ts", [WrittenPath("src/a.ts"), WrittenPath("src/b.ts")]),
        ("tests/test_<name>.py", [WrittenPath("tests/test_*.py")]),
        ("go test ./pkg/... -run X", [WrittenPath("./pkg/")]),
        ("https://example.com/a.py", []),
        ("~/.config/a.toml", []),
        ("**/*", []),
        ("{id}.json", []),
    ],
)
def test_spans_are_read_as_paths(span, paths):
    assert [path for path in paths_in(f"See `{span}`.") if " " not in path.path] == paths


@pytest.mark.parametrize(
    ("span", "names"),
    [
        ("send", [("", "send", False)]),
        ("Cart::total(tax)", [("Cart", "total", True)]),
        ("MOST = 8", [("", "MOST", False)]),
        ("<Button />", [("", "Button", False)]),
        ("make test", []),
        ("--send", []),
        ("send-mail", []),
        ("src/send", []),
    ],
)
def test_spans_are_read_as_names(span, names):
    assert names_in(f"See `{span}`.") == names
