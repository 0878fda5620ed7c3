import pytest

from module_harness.syntax.reading import read_facts
from tests.syntax.samples import LANGUAGES


def facts_of(language, code):
    return read_facts(code.encode(), LANGUAGES.named(language))


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "def a(): ...\n\ndef broken(:\n    x = (\n\ndef tax(p):\n    return 0\n"),
        ("python", 'def a(): ...\n\ndef b():\n    """Open.\n\ndef tax(p):\n    """Shut."""\n'),
        ("java", "class A {\n  void a() {}\n  public void tax\n  ) }\n"),
        ("rust", "fn a() {}\npub fn b() {\n    if x {\n}\n\npub fn tax() {}\n"),
        ("go", "package m\nfunc B() {\n\tif x {\n}\n\nfunc Tax() {}\n"),
        ("typescript", "let a;\nexport function b() {\n  if (x) {\n}\n\nexport function tax() {}\n"),
        ("java", "class A {\n  void b() {\n    if (x) {\n  }\n\n  public void tax() {}\n}\n"),
        ("c", "int a;\nint b(void) {\n  if (x) {\n}\n\nint tax(void) { return 0; }\n"),
        ("c", "int a;\nint tax struct price *p, int rate);\n"),
        ("cpp", "struct A {\n  bool tax( const { return true; }\n};\n"),
        ("ruby", "def a; end\ndef b\n  if x\nend\n\ndef tax\nend\n"),
    ],
)
def test_error_among_declarations_is_hiding(language, code):
    facts = facts_of(language, code)
    assert facts.hiding_error_line is not None
    assert facts.hiding_error_line == facts.error_line


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("python", "def a():\n    x = 1 ?? 2\n    return x\n\ndef tax(): ...\n"),
        ("python", 'def a():\n    x = 1 ?? 2\n    return """\nplain text\n"""\n'),
        ("rust", "impl A {\n    fn a() {\n        let x = 1 @@ 2;\n    }\n    pub fn tax() {}\n}\n"),
        ("typescript", "export class A {\n  a() {\n    x = 1 |> 2;\n  }\n  tax() {}\n}\n"),
        ("c", "int a(void) {\n  x = (1;\n}\nint tax;\n"),
        ("c", "int a(void) {\n  x = 1 @ 2;\nfail:\n  return 0;\n}\n"),
        ("cpp", "namespace n {\nint a() {\n  x = 1 @ 2;\n}\nint tax() { return 0; }\n}\n"),
    ],
)
def test_error_inside_a_body_hides_nothing(language, code):
    facts = facts_of(language, code)
    assert facts.error_line is not None
    assert facts.hiding_error_line is None


def test_hiding_error_is_found_below_a_harmless_one():
    facts = facts_of("rust", "fn a() {\n    1 @@ 2;\n}\n\npub fn ) {}\n")
    assert (facts.error_line, facts.hiding_error_line) == (2, 5)
