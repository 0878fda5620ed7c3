import pytest

from module_harness.markup.edits import new_comment
from module_harness.syntax.reading import read_facts, read_misplaced_block
from tests.syntax.samples import LANGUAGES, for_each_parsed_language, samples_of

LINES = ["# Module: m", "", "## Spec", "- `a` does"]
TEXT = "\n".join(LINES) + "\n"


def commented(mark, lines=LINES):
    return "".join(f"{mark} {line}\n" for line in lines)


def line_of(text, language):
    return read_misplaced_block(text.encode(), LANGUAGES.named(language))


@pytest.mark.parametrize(
    ("language", "above", "block"),
    [
        ("python", '__version__ = "1"\n', f'"""{TEXT}"""\n'),
        ("python", "def a():\n    pass\n\n", commented("#")),
        ("rust", "const A: u8 = 1;\n", commented("//!")),
        ("typescript", "const a = 1;\n", f"/** {TEXT} */\nexport function b() {{}}\n"),
        ("c-header", "#ifndef A_H\n#define A_H\nint a;\n", commented("//") + "\nint b;\n#endif\n"),
        ("csharp", "namespace A;\nclass B {}\n", commented("//")),
        ("haskell", "module A where\na = 1\n\n", commented("--") + "\nb = 2\n"),
        ("elixir", 'defmodule A do\n  def a, do: 1\n  @moduledoc """\n', TEXT + '"""\nend\n'),
        ("yaml", "name: \"shop\"\nempty: ''\nports: [80]\n", commented("#")),
        ("toml", "[[tool]]\nname = 'shop'\n", commented("#")),
        ("sql", "CREATE TABLE a (\n  id int\n);\n", commented("--")),
    ],
)
def test_harness_below_code_is_misplaced(language, above, block):
    assert line_of(above + block, language) == above.count("\n") + 1
    assert read_facts((above + block).encode(), LANGUAGES.named(language)).misplaced_block_line is not None


@for_each_parsed_language
def test_harness_at_the_end_is_misplaced_in_every_language(language):
    code = samples_of(language)[-1] + b"\n"
    style = next(style for style in language.comments if not style.enclosed)
    assert read_misplaced_block(code + new_comment(LINES, style, b"\n") + b"\n", language) > code.count(b"\n")


@pytest.mark.parametrize("between", ["\n", "\na = 1\n"])
@pytest.mark.parametrize("language", ["python", "toml"])
def test_second_harness_is_misplaced(language, between):
    first = commented("#") + between
    assert line_of(first, language) is None
    assert line_of(first + commented("#"), language) == first.count("\n") + 1


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("python", f'SAMPLE = """{TEXT}"""\n'),
        ("python", f'write("""\n{commented("#")}""")\n'),
        ("python", f'def a():\n    """{TEXT}"""\n'),
        ("python", f"class A:\n{commented('    #')}    pass\n"),
        ("python", f"def a():\n    x = 1\n{commented('#')}    return x\n"),
        ("python", f"a = 1\n{commented('#', ['## Spec', '- one section'])}"),
        ("rust", f"mod inner {{\n{commented('//!')}}}\n"),
        ("rust", f"fn a() {{}}\n{commented('///', ['# Contracts', '- none', '# Tests', '- none'])}fn b() {{}}\n"),
        ("bash", f"cat <<END\n{commented('#')}END\n"),
        ("zsh", f"cat <<END\n{commented('#')}END\n"),
        ("zsh", f"echo '\n{commented('#')}'\n"),
        ("yaml", f"script: |\n{commented('  #')}"),
        ("toml", f'text = """\n{commented("#")}"""\n'),
        ("nix", f"text = ''\n{commented('#')}'';\n"),
        ("sql", f"DO $$\n{commented('--')}$$;\n"),
        ("perl", f"1;\n__END__\n{commented('#')}"),
        ("starlark", f"rule(\n{commented('#')})\n"),
    ],
)
def test_sample_is_not_misplaced(language, text):
    assert line_of(text, language) is None
