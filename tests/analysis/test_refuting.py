import pytest

from tests.quoting import false_ones, refuted
from tests.samples import module

# In each, `load` has a required `path` and then a `mode`, whose default is 1 where the language has defaults.
WITH_DEFAULTS = {
    "m.py": "MAX = 8\ndef load(path: str, mode: int = 1): ...\n",
    "m.js": "export const MAX = 8;\nexport function load(path, mode = 1) {}\n",
    "m.ts": "export const MAX = 8;\nexport const load = (path: Map<A, B>, /* a, b */ mode: number = 1) => {};\n",
    "m.tsx": "export const MAX = 8;\nexport function load(path: (a: A) => void, mode = 1) {}\n",
    "m.hpp": "constexpr int MAX = 8;\nvoid load(const std::string& path, int mode = 1);\n",
    "M.cs": "class M { const int MAX = 8; void load(string path, int mode = 1) {} }\n",
    "m.kt": "const val MAX = 8\nfun load(path: String, mode: Int = 1) {}\n",
    "m.swift": "let MAX: Int = 8\nfunc load(_ path: String, mode: Int = 1) {}\n",
    "m.scala": "object M {\n  val MAX = 8\n  def load(path: String, mode: Int = 1) = 1\n}\n",
    "m.dart": "const MAX = 8;\nvoid load(String path, [int mode = 1]) {}\n",
    "m.rb": "MAX = 8\ndef load(path, mode = 1)\nend\n",
    "m.php": "<?php\nconst MAX = 8;\nfunction load(string $path, int $mode = 1) {}\n",
}
WITHOUT_DEFAULTS = {
    "m.rs": "pub const MAX: u8 = 8;\n#[inline]\npub fn load(path: &str, mut mode: u8) {}\n",
    "m.go": "package m\n\nconst MAX = 8\n\nfunc load(path, mode string) {}\n",
    "M.java": "class M { static final int MAX = 8; void load(String path, int mode) {} }\n",
    "m.c": "#define MAX 8\nchar *load(const char *path, int mode) { return 0; }\n",
    "m.zig": "pub const MAX = 8;\npub fn load(path: []u8, mode: u8) void {}\n",
    "m.lua": "local MAX = 8\nfunction load(path, mode) end\n",
    "m.ex": "defmodule M do\n  @max 8\n  def load(path, mode), do: 1\nend\n",
}


@pytest.mark.parametrize(("name", "code"), (WITH_DEFAULTS | WITHOUT_DEFAULTS).items())
def test_true_quotes_are_silent_and_false_ones_are_found(tmp_path, name, code):
    constant = "max" if name == "m.ex" else "MAX"

    def rules(*entries):
        return [finding.rule for finding in refuted(tmp_path, {name: code}, entries)]

    assert rules("`load(path, mode)` reads.", f"`{constant} = 8` limits.") == []
    assert rules("`load(mode, path)` reads.", f"`{constant} = 9` limits.") == ["wrong-signature", "wrong-value"]
    assert rules("`load(path, mode, more)` reads.") == ["wrong-signature"]
    if name in WITH_DEFAULTS:
        assert rules("`load(path, mode=1)` reads, and `load(path)` too.") == []
        assert rules("`load(path, mode=2)` reads.") == ["wrong-signature"]
    else:
        assert rules("`load(path)` reads.") == ["wrong-signature"]


@pytest.mark.parametrize(("name", "code"), [("m.sh", "readonly most=8\n"), ("M.hs", "module M where\nmost = 8\n")])
def test_constants_of_languages_without_parameter_lists(tmp_path, name, code):
    assert refuted(tmp_path, {name: code}, ["`most = 8` limits."]) == []
    assert len(refuted(tmp_path, {name: code}, ["`most = 9` limits."])) == 1


@pytest.mark.parametrize(
    ("entry", "reason"),
    [
        ("`load(path, mode, size, more)`", "has too many parameters"),
        ("`load(path)`", "leaves out `mode`"),
        ("`load(mode, path)`", "has its parameters in another order"),
        ("`load(path, mode, size=2)`", "has another default for `size`"),
        ("`load(file, mode)`", "has `file` for `path`"),
    ],
)
def test_each_misfit_is_named(tmp_path, entry, reason):
    (finding,) = refuted(tmp_path, {"m.py": "def load(path, mode, size=1): ...\n"}, [entry])
    assert finding.message == f"{entry} {reason}: the code has `load(path, mode, size=1)`"
    assert finding.severity == "error"


@pytest.mark.parametrize(
    ("name", "code"), [("m.py", "def load(path, /): ...\n"), ("m.rs", "pub fn load(path: &str) {}\n")]
)
def test_other_name_is_a_warning_where_callers_cannot_use_it(tmp_path, name, code):
    (finding,) = refuted(tmp_path, {name: code}, ["`load(file)` reads."])
    assert finding.severity == "warning"


LOOSE = """
def load(path, mode="r", size=1): ...
def send(to, *parts, **options): ...
class Box:
    def put(self, _item): ...
    def compare(self, other): ...
"""


@pytest.mark.parametrize(
    "quote",
    [
        *("load()", "load(…)", "load(path, ...)", "load(path[, mode])", "load(path: str, mode: str = 'r') -> str"),
        *(
            "load('a, b', 1, 2, 3)",
            "load(size=9)",
            "load(path, size=9)",
            "load(PATH)",
            "load(a.b)",
            "load(path, mode?)",
        ),
        *("send(to, cc=1, bcc=2)", "send(to, a, b)", "Box.put(item)", "Box.put(self, item)", "Box.compare(a, b)"),
    ],
)
def test_loose_quotes_are_true(tmp_path, quote):
    assert refuted(tmp_path, {"m.py": LOOSE}, [f"`{quote}` works."]) == []


def test_destructured_parameter_takes_one_name_or_its_fields(tmp_path):
    code = "export function open({ host, port = 1 }, done) {}\n"
    entries = ["`open(options, done)` opens.", "`open({ host }, done)` too.", "`open(host, port, done)` too."]
    assert refuted(tmp_path, {"m.js": code}, entries) == []


def test_examples_and_denials_are_not_claims(tmp_path):
    files = {"m.py": "MAX = 8\nclass Store: ...\ndef load(path, strict=False): ...\n"}
    spec = ["`load` reads.", "`load(path, strict=True)` raises.", "With `MAX = 9` it reads more, as in `load(name)`."]
    contracts = ["It never calls `sleep()`.", "`fsync()` is never called.", "There is no `Store.delete`."]
    assert refuted(tmp_path, files, spec, contracts) == []


@pytest.mark.parametrize(
    ("files", "quote"),
    [
        ({"m.py": "@inject\ndef load(db, path): ...\n"}, "load(path)"),
        ({"m.py": "def load(db, path): ...\nload = partial(load, 1)\n"}, "load(path)"),
        ({"m.py": "class A(Unknown): ...\n"}, "A.load()"),
        ({"A.java": "class A extends Thread {}\n"}, "join()"),
        ({"m.py": "class A:\n    def __getattr__(self, name): ...\n"}, "A.load()"),
        ({"m.py": "class A:\n    def __init__(self):\n        self.size = 1\n"}, "A.size"),
        ({"m.py": "@dataclass\nclass A:\n    x: int\n    def __post_init__(self): ...\n"}, "A(x)"),
        ({"m.py": "def run(on_done):\n    pool.submit(on_done)\n"}, "on_done(result)"),
        ({"m.py": "from library import *\n"}, "load(path)"),
        ({"m.js": "function load() { return arguments[0]; }\n"}, "load(path)"),
        ({"m.js": "function load(path, mode) { mode = mode || 1; }\n"}, "load(path)"),
        ({"m.lua": "function load(path, mode) return open(path, mode) end\n"}, "load(path)"),
        ({"m.rb": "def load(path, options = {})\nend\n"}, "load(path, mode:, size:)"),
        ({"m.lua": "local List = {}\nfunction List.add(list, x) end\nreturn List\n"}, "List:add(x)"),
        ({"m.lua": 'for _, key in ipairs(keys) do M["get_" .. key] = function() end end\n'}, "get_size()"),
        ({"m.lua": "for key in pairs(keys) do local name = short(key); M[name] = wrap(key) end\n"}, "size()"),
        ({"m.c": "#define FIRST 97\n"}, "FIRST = 'a'"),
        ({"m.rs": "mod other;\n"}, "other::load(path)"),
        ({"m.rs": "#[derive(Parser)]\npub struct A;\n"}, "A::parse_from(words)"),
        ({"m.rs": "pub struct A;\nimpl Iterator for A {}\n"}, "A::count()"),
        ({"m.rs": "#[command]\npub fn load(state: S, path: P) {}\n"}, "load(path)"),
        ({"A.java": "@Data class A { int size; }\n"}, "A.getSize()"),
        (
            {"A.java": "class A extends B { void f(int a) {} }\n", "B.java": "class B { void f(int a, int b) {} }"},
            "f(a, b)",
        ),
        ({"m.cpp": "void f(int a, int b) {}\n", "m.h": "void f(int a, int b = 1);\n"}, "f(a)"),
        ({"m.kt": "fun f(a: Int) {}\n", "n.kt": "fun f(a: Int, b: Int) {}\n"}, "f(a, b)"),
        ({"A.cs": "class A {}\n", "E.cs": "static class E { static void Go(this A a) {} }\n"}, "A.Go()"),
        ({"A.java": "@Data class A { int size; }\n"}, "getSize()"),
        ({"m.rs": "#[command]\n/// Reads.\npub fn load(state: S, path: P) {}\n"}, "load(path)"),
        ({"m.py": "MAX = 1\nMAX += 1\n"}, "MAX = 2"),
        ({"m.py": "class A: ...\nsetattr(A, name, f)\n"}, "A.load()"),
        ({"m.py": "class Session:\n    def get(self): ...\n"}, "requests.Session.get(url, timeout)"),
        ({"m.js": "class A {}\nObject.assign(A.prototype, mixin);\n"}, "A.load()"),
        ({"m.ts": "interface A {}\nconst A = make();\n"}, "A.load()"),
        ({"m.rb": "class String\n  def slug; end\nend\n"}, "String#upcase"),
        ({"m.rb": "class A < Record\nend\n"}, "save!"),
        ({"m.ex": "defmodule M do\n  def go(a, %{} = b \\\\ %{}), do: a\nend\n"}, "go/1"),
        ({"db.ts": "export default connect();\n"}, "db.query(sql)"),
        ({"m.rb": "def each_of(kind)\n  yield\nend\n"}, "each_of(kind, &block)"),
        ({"m.kt": "fun on(name: String, listener: Listener) {}\n"}, "on(name) { … }"),
        ({"m.go": "package m\n\nfunc Copy(from, to string) {}\n"}, "Copy(string, string)"),
        ({"m.sh": 'cd "$GIT_DIR"\n'}, "GIT_DIR"),
        ({"m.php": "<?php\nclass A { function __construct(public int $size) {} }\n"}, "A->size"),
        ({"m.php": "<?php\nclass A { function __call($a, $b) {} }\n"}, "A::load()"),
    ],
)
def test_doubt_is_silence(tmp_path, files, quote):
    assert refuted(tmp_path, files, [f"`{quote}` works."]) == []


def test_context_marks_a_false_quote(workspace):
    workspace.write({"m.py": module(["`load(path, retries)` reads."], code="def load(path): ...\n")})
    assert "has too many parameters: the code has `load(path)`" in workspace.run("context", "m.py").stdout


@pytest.mark.parametrize("head", ["@dataclass(frozen=True)\nclass Box:", "class Box(NamedTuple):"])
def test_fields_are_the_parameters_of_a_record(tmp_path, head):
    files = {"m.py": f'{head}\n    """A box."""\n    name: str\n    size: int = 1\n    def f(self, x): ...\n'}
    assert refuted(tmp_path, files, ["`Box(name, size=1)` holds."]) == []
    (finding,) = refuted(tmp_path, files, ["`Box(name, size=2)` holds."])
    assert finding.fix.new == "Box(name, size=1)"


@pytest.mark.parametrize(
    "files",
    [
        {"store.py": "def load(path): ...\n"},
        {"m.lua": "local store = {}\nfunction store.load(path) end\nreturn store\n"},
        {"m.py": "import store\n", "store.py": "def load(path): ...\n"},
        {"m.ts": "import * as store from './store';\n", "store.ts": "export function load(path) {}\n"},
        {"src/m.rs": "use crate::store;\n", "src/store.rs": "pub fn load(path: u8) {}\n"},
    ],
)
def test_function_is_found_through_its_module(tmp_path, files):
    assert refuted(tmp_path, files, ["It calls `store.load(path)`."]) == []
    assert len(refuted(tmp_path, files, ["It calls `store.load(path, mode)`."])) == 1


@pytest.mark.parametrize(("origin", "rules"), [("store", ["wrong-signature"]), ("some_library", [])])
def test_imported_function_is_judged_only_if_it_is_the_projects(tmp_path, origin, rules):
    files = {"m.py": f"from {origin} import load\n\nload('a')\n", "store.py": "def load(path): ...\n"}
    findings = refuted(tmp_path, files, ["`load(path, mode, retries)` reads it."])
    assert [finding.rule for finding in findings] == rules


@pytest.mark.parametrize("quote", ["Version.cmp(a, b)", "Version.cmp(self, other)", "Version.cmp(this, other)"])
def test_receiver_may_be_quoted_under_any_name(tmp_path, quote):
    files = {"m.py": "class Version:\n    def cmp(self, other): ...\n"}
    assert refuted(tmp_path, files, [f"`{quote}` orders them."]) == []


@pytest.mark.parametrize(
    ("name", "code", "true", "false"),
    [
        ("m.tsx", "function Row({ id, size = 1 }: Props) {}", "Row({ size = 1 })", "Row({ size = 2 })"),
        ("m.dart", "void load({int size = 1}) {}", "load({int size = 1})", "load({int size = 2})"),
        ("m.dart", "void load(int a, {required int size}) {}", "load(a, size:)", "load(a)"),
        ("m.scala", "case class Box(size: Int = 1)", "Box(size = 1)", "Box(size = 2)"),
        ("m.swift", "func move(from a: Int, to b: Int) {}", "move(from:to:)", "move(from:into:)"),
        ("A.kt", "class A : Unknown() {\n  fun go(n: Int = 1) {}\n}", "go(n, m)", "go(n = 2)"),
        ("A.java", "@Service class A extends Error { A(int n) {} }", "A(n)", "A(n, m)"),
        ("m.go", "package m\nfunc Get(ctx context.Context) {}", "Get(ctx context.Context)", "Get(c a.B, n int)"),
        ("m.rs", "pub fn get<'a>(key: &'a str) {}", "get(key: &'a str)", "get(key: &'a str, n: &'a u8)"),
        ("m.rb", "def open(host:, port: 1); end", "open(host:)", "open(host:, port:, tls:)"),
        ("m.rb", "def total\n  1\nend", "total()", "total(tax)"),
        ("m.ex", "defmodule M do\n  def zero, do: 0\nend", "zero/0", "zero/1"),
        ("m.rb", "class A\n  include Enumerable\nend", "A#none?", "empty?"),
        ("m.rs", "pub enum Kind { Io(#[from] Error) }", "Kind::Io(cause)", "Kind::Io(cause, path)"),
        ("m.zig", "pub fn List(comptime T: type) type { return u8; }", "List(T)", "List(T, size)"),
        ("m.ts", "type A = { size: 1 | 2 };\ntype B = { size: 1 } & C;", "B.gone", "A.gone"),
        ("m.lua", "local A = {}\nfunction A:get(key) end", "A:get(key)", "A:get(a, b, c)"),
        ("m.ex", "defmodule M do\n  def add(a, b \\\\ 1), do: a\nend", "add/1", "add/3"),
        ("m.ex", "defmodule M do\n  def f(a \\\\ 1)\n  def f(a), do: a\nend", "f(a \\\\ 1)", "f(a \\\\ 2)"),
        ("m.ex", "defmodule M do\n  @most 8\nend", "@most 8", "@most 9"),
        ("m.c", "#define MAX (8)", "#define MAX 8", "#define MAX 9"),
        ("M.hs", "module M where\nmost :: Int\nmost = 8", "most = 8", "most = 9"),
        ("m.php", "<?php\ndefine('MAX', 8);", "MAX = 8", "MAX = 9"),
    ],
)
def test_each_languages_own_way_to_quote_is_judged(tmp_path, name, code, true, false):
    assert false_ones(tmp_path, {name: code + "\n"}, [true, false]) == [false]


def test_only_method_of_its_name_is_no_overload(tmp_path):
    (finding,) = refuted(tmp_path, {"A.kt": "class A {\n  fun go(size: Int) {}\n}\n"}, ["`A.go(count)` goes."])
    assert finding.fix.new == "A.go(size)"
