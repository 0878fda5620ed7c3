import pytest

from module_harness.syntax.reading import read_tests
from tests.syntax.samples import LANGUAGES


def names(file, code):
    return [test.name for test in read_tests(code.encode(), LANGUAGES.for_path(file))]


def test_rewrapped_slot_keeps_the_name():
    tight = "it(`gives ${show({a: 'b'})} for ${row.input}`, f)"
    wrapped = 'it(`gives ${show({\n  a: "b",\n})} for ${\n  row.input\n}`, f)'
    assert names("a.js", tight) == names("a.js", wrapped) == ["gives ${…} for ${row.input}"]


def test_computed_name_is_a_slot_inside_a_suite():
    code = "it(top, () => {}); describe('a', () => { it(row.name, () => {}); it('b' + c, () => {}); test(app, 1) })"
    assert names("a.js", code) == ["${row.name}", "${…}"]


@pytest.mark.parametrize(
    ("table", "run_by", "rows"),
    [
        ('[]struct{ name, in string }{{in: "x", name: "a"}, {name: "b"}}', "r.name", ["a", "b"]),
        ('[]struct{ desc string; in string }{{"a", "x"}, {"b", "y"}}', "r.desc", ["a", "b"]),
        ('map[string]struct{ in string }{"a": {in: "x"}}', "name", ["a"]),
        ('[]testCase{{name: "a", steps: []testCase{{name: "x"}}}}', "r.name", ["a"]),
        ('[]User{{name: "x"}}', "r.name", []),
        ('[]struct{ name string }{{name: "x"}}', "show(r)", []),
        ('[]struct{ name, in string }{{"x", "y"}}', "r.in", []),
        ('map[string]int{"x": 1}', "name", []),
    ],
)
def test_rows_count_if_they_are_run_by_name(table, run_by, rows):
    body = f"rows := {table}\nfor name, r := range rows {{ t.Run({run_by}, f) }}"
    assert names("a_test.go", f"package p\nfunc TestA(t *testing.T) {{\n{body}\n}}\n") == ["TestA", *rows]
