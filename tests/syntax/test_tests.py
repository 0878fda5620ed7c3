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


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a.dart", "void main() { test('adds '\n  r'up', () {}); }"),
        ("a.rb", 'it "adds " \\\n  "up" do\nend'),
        ("a.js", "it.effect('adds up', () => {})"),
        ("a.kt", 'class A : FunSpec({ test("adds up").config(invocations = 2) { } })'),
        ("a.scala", 'class ASpec { it should "adds up" taggedAs(Slow) in { } }'),
        ("a.scala", 'class ASpec { files.test("adds up") { file => } }'),
        ("a.exs", 'feature "adds up", %{session: s} do\nend'),
        ("a.go", 'package a\nimport "ginkgo"\nvar _ = DescribeTable("t", func() {}, Entry("adds up", 1))'),
    ],
)
def test_title_is_read_in_each_form(file, code):
    assert names(file, code) == ["adds up"]


@pytest.mark.parametrize(
    ("file", "code", "name"),
    [
        ("a.py", "class A(TestCase):\n    def testsum(self): ...\ndef testimony(): ...", "testsum"),
        ("a.go", "package a\nfunc Example() {}\nfunc ExampleSum() {\n// Output: 1\n}", "ExampleSum"),
        ("a.go", "package a\nfunc TestSum(\nt *testing.T,\n) {}", "TestSum"),
        ("a.rs", "proptest! { #[test] fn sum(n in 0..9) {} }", "sum"),
        ("A.java", "@Test class A { public void sum() {} @BeforeMethod public void setUp() {} }", "sum"),
    ],
)
def test_function_that_its_framework_runs_is_a_test(file, code, name):
    assert names(file, code) == [name]


@pytest.mark.parametrize(
    ("file", "code"),
    [
        ("a.py", "def test_a():\n    pytest.skip('later')\ndef test_b():\n    if x:\n        pytest.skip()"),
        ("a.js", "test('a', { skip: true }, () => {}); test('b', { skip: isWindows }, () => {})"),
        ("a.go", "package a\nfunc (s *S) TestA() { s.T().Skip() }\nfunc (s *S) TestB() {}"),
    ],
)
def test_only_a_certain_skip_counts(file, code):
    assert [test.skipped for test in read_tests(code.encode(), LANGUAGES.for_path(file))] == [True, False]
