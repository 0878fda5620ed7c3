import pytest

from module_harness.syntax.expansion import Macros, expand_declarations


def expanded(text):
    source = text.encode()
    shown, lines = expand_declarations(source, Macros(source).named)
    assert shown.count(b"\n") == source.count(b"\n")
    return {line: " ".join(shown.decode().split("\n")[line - 1].split()) for line in lines}


@pytest.mark.parametrize(
    ("defines", "use", "text"),
    [
        ("#define FLAG(name) bool flag_ ## name = env(#name)", "FLAG(fast);", 'bool flag_fast = env("");'),
        ("#define TWO(a, b) \\\r\n  int a; /* b */ int b; // a", "TWO(x, // ,\n y)", "int x; int y;"),
        ('#define SET(a, b) auto a = b + "a"', 'SET(x, f(1, ")"));', 'auto x = f(1, ")") + "a";'),
        ("#define FUN(a, ...) void a(__VA_ARGS__)", "FUN(run, int, char);", "void run( int, char);"),
        ("#define OWN a\n#define CAT(a, b) a##b\n#define VAR(x) int CAT(x, _v)", "VAR(OWN);", "int a_v;"),
        ("#define OWN a\n#define VAR(x) int x##_v", "VAR(OWN);", "int OWN_v;"),
        ("#define VAR(x) int x\n#define VAR(x) long x\n/*\n#define VAR(x) char x\n*/", "VAR(a);", "long a;"),
    ],
)
def test_use_is_written_out(defines, use, text):
    line = defines.count("\n") + 3
    assert expanded(f"{defines}\nnamespace lib {{\n{use}\n}}\n#define VAR(x) short x\n") == {line: text}


@pytest.mark.parametrize(
    "use",
    ["void run() {\n  VAR(a);\n}", "struct A { A() {\n  VAR(a);\n} };", "VAR(a)\n{\n}", "OTHER(a);", "OPEN(a)"],
)
def test_other_uses_are_left(use):
    assert expanded(f"#define VAR(x) int x\n#define OPEN(x) namespace x {{\n{use}\n") == {}


def test_runaway_macros_end():
    assert expanded("#define VAR(x) int x; VAR(x)\nVAR(a);\n") == {2: "int a; VAR( a);"}
    defines = [f"#define STEP{number}(x) " + f"STEP{number + 1}(x x) " * 200 for number in range(10)]
    assert expanded("\n".join([*defines, "STEP0(a);"])) == {}
