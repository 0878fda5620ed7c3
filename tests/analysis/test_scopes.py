import pytest

from tests.quoting import false_ones, refuted

GO = "package m\n\n"
PROJECTS = [
    ("A.walk()", {"a.py": "from b import B\nclass A(B): ...\n", "b.py": "class B:\n    def walk(self): ...\n"}),
    ("walk()", {"a.py": "from b import B\nclass A(B): ...\n", "b.py": "class B:\n    def walk(self): ...\n"}),
    ("walk()", {"p/__init__.py": "from .b import *\n", "p/b.py": "def walk(): ...\n"}),
    ("A.walk()", {"a.ts": "import { B } from './b';\nclass A extends B {}\n", "b.ts": "export class B { walk() {} }"}),
    ("walk()", {"index.ts": "export * from './b';\n", "b.ts": "export function walk() {}\n"}),
    ("walk()", {"a.dart": "export 'b.dart';\n", "b.dart": "void walk() {}\n"}),
    ("A.walk()", {"a.go": GO + "type A struct{ *B }\n", "b.go": GO + "type B struct{}\nfunc (b *B) walk() {}\n"}),
    ("A.walk()", {"a.go": GO + "type A struct{}\n", "b.go": GO + "func (a A) walk() {}\n"}),
    ("walk()", {"doc.go": GO, "b.go": GO + "func walk() {}\n"}),
    ("A::walk()", {"src/a.rs": "pub struct A;\n", "src/b.rs": "impl A { pub fn walk() {} }\n"}),
    (
        "A::walk()",
        {"src/a.rs": "use crate::b::T;\nstruct A;\nimpl T for A {}", "src/b.rs": "trait T { fn walk() {} }\n"},
    ),
    ("K::walk", {"src/a.rs": "use crate::K;\n", "src/lib.rs": "pub use crate::b::K;\n", "src/b.rs": "enum K { walk }"}),
    ("walk()", {"src/lib.rs": "pub use crate::b::*;\n", "src/b.rs": "pub fn walk() {}\n"}),
    ("A.walk()", {"A.java": "class A extends B {}\n", "B.java": "class B { void walk() {} }\n"}),
    ("A::walk()", {"src/a.cpp": "void A::run() {}\n", "include/a.h": "class A { void run(); void walk() {} };\n"}),
    ("walk()", {"a.c": "int run() { return 0; }\n", "a.h": "int walk(void);\n"}),
    ("A.walk()", {"A.cs": "class A : B {}\n", "B.cs": "class B { void walk() {} }\n"}),
    ("A.walk()", {"A.kt": "class A : B()\n", "B.kt": "open class B {\n  fun walk() {}\n}\n"}),
    ("A.walk()", {"A.kt": "class A\n", "B.kt": "fun A.walk() {}\n"}),
    ("A.walk()", {"A.swift": "class A {}\n", "B.swift": "extension A { func walk() {} }\n"}),
    ("A::walk()", {"A.php": "<?php\nclass A { use B; }\n", "B.php": "<?php\ntrait B { function walk() {} }\n"}),
    ("A.walk", {"a.rb": "class A < B\nend\n", "b.rb": "class B\n  def walk\n  end\nend\n"}),
    ("A.walk()", {"A.scala": "class A extends B\n", "B.scala": "trait B { def walk() = 1 }\n"}),
    ("A.walk()", {"a.dart": "import 'b.dart';\nclass A extends B {}\n", "b.dart": "class B { void walk() {} }\n"}),
]


@pytest.mark.parametrize(("quote", "files"), PROJECTS)
def test_members_are_found_where_the_language_finds_them(tmp_path, quote, files):
    assert refuted(tmp_path, files, [f"`{quote}` walks."]) == []
    renamed = {name: code.replace("walk", "stroll") for name, code in files.items()}
    assert [finding.rule for finding in refuted(tmp_path, renamed, [f"`{quote}` walks."])] == ["stale-mention"]


def test_inherited_signature_is_checked_where_it_is_defined(tmp_path):
    files = {"a.py": "from b import B\nclass A(B): ...\n", "b.py": "class B:\n    def __init__(self, size=1): ...\n"}
    (finding,) = refuted(tmp_path, files, ["`A(size=2)` holds."])
    assert finding.message.endswith("b.py has `A(self, size=1)`")


def test_name_is_judged_only_under_its_own_namespaces(tmp_path):
    code = "namespace kv {\nconstexpr int kMax = 8;\nvoid load(int key);\n}\nnamespace io { class A {}; }\n"
    false_quotes = ["kv::kMax = 9", "kv::load(key, mode)", "io::A::walk()"]
    others = ["kv::kMax = 8", "kv::load(key)", "io::kMax = 9", "io::load(key, mode)", "kv::A::walk()", "std::walk()"]
    assert false_ones(tmp_path, {"m.hpp": code}, false_quotes + others) == false_quotes


def test_function_is_judged_under_its_whole_path(tmp_path):
    quotes = ["pkg.store.load(path)", "pkg.store.load(path, mode)", "other.store.load(path, mode)"]
    assert false_ones(tmp_path, {"pkg/store.py": "def load(path): ...\n"}, quotes) == ["pkg.store.load(path, mode)"]
