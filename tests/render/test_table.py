from module_harness.render.table import aligned


def test_columns_are_aligned():
    rows = [("a", "1", ""), ("long", "200", "x")]
    assert aligned(rows) == ["a     1", "long  200  x"]
    assert aligned(rows, figures=True) == ["a       1", "long  200  x"]
