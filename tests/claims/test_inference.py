import pytest

from module_harness import Confirmation, HarnessUpdate, Project
from tests.claims.samples import FILES, LIMIT, WRITES, edit, evidence_of, in_doubt
from tests.samples import module


def test_inference_follows_names_and_uses(workspace):
    workspace.write(FILES)
    Project().confirm(new=["."])
    assert evidence_of(LIMIT) >= {"m.py::load", "m.py::_cut", "limits.py::MOST"}
    assert "limits.py::OTHER" not in evidence_of(LIMIT)


def test_inference_finds_code_by_its_words(workspace):
    entry = "A stale lock is broken after the timeout."
    code = "".join(f"def _step_{number}(): return {number}\n" for number in range(100))
    workspace.write({"m.py": module(contracts=[entry], code=code + "def _take(lock): lock.wait(timeout=3)\n")})
    Project().confirm(new=["."])
    assert evidence_of(entry) == {"m.py::_take", "m.py::(top)", "m.py::(names)"}


def test_inference_finds_the_readers_of_a_field(workspace):
    entry = "`Router.Use(m)` adds middleware; the first added is the outermost wrapper of the handler."
    workspace.write({"use.go": f"// # Module: m\n// ## Spec\n// - {entry}\n\npackage p\n"})
    edit(
        workspace,
        "use.go",
        "package p\n",
        "package p\nfunc (r *Router) Use(m M) { r.middlewares = append(r.middlewares, m) }\n",
    )
    router = "package p\ntype Router struct {\n middlewares []M\n name string\n}\n"
    router += "func (r *Router) Name() string { return r.name }\n"
    router += "".join(f"func step{number}() {{}}\n" for number in range(20))
    workspace.write({"router.go": router + "func (r *Router) wrapHandler(h H) { wrap(h, r.middlewares) }\n"})
    Project().confirm(new=["."])
    assert "router.go::Router.wrapHandler" in evidence_of(entry)
    assert "router.go::step1" not in evidence_of(entry)


def test_cited_evidence_gains_its_data(cited):
    Project().confirm([Confirmation("m.py", LIMIT, ("m.py::_cut",)), Confirmation("m.py", WRITES, ("m.py::load",))])
    assert evidence_of(LIMIT) == {"m.py::_cut", "limits.py::MOST"}
    assert evidence_of(WRITES) == {"m.py::load"}


LANGUAGES = {
    "a.sh": """\
readonly MOST=8
_cut() { head -n "$MOST"; }
load() { _cut; }
other() { echo 5; }
""",
    "a.c": """\
#define MOST 8
static int cut(void) { return MOST; }
int load(void) { return cut(); }
int other(void) { return 5; }
""",
    "a.cpp": """\
const int MOST = 8;
static int cut() { return MOST; }
int load() { return cut(); }
int other() { return 5; }
""",
    "a.cs": """\
class A {
 const int MOST = 8;
 int cut() { return MOST; }
 public int load() { return cut(); }
 int other() { return 5; }
}
""",
    "a.dart": """\
const MOST = 8;
int _cut() { return MOST; }
int load() { return _cut(); }
int other() { return 5; }
""",
    "a.ex": """\
defmodule A do
  @most 8
  defp cut(), do: @most
  def load(), do: cut()
  def other(), do: 5
end
""",
    "a.go": """\
package a
const most = 8
func cut() int { return most }
func load() int { return cut() }
func other() int { return 5 }
""",
    "a.hs": """\
module A where
most = 8
cut x = most
load x = cut x
other x = 5
""",
    "A.java": """\
class A {
 static final int MOST = 8;
 int cut() { return MOST; }
 int load() { return cut(); }
 int other() { return 5; }
}
""",
    "a.js": """\
const MOST = 8
function cut() { return MOST }
export function load() { return cut() }
function other() { return 5 }
""",
    "a.kt": """\
const val MOST = 8
private fun cut() = MOST
fun load() = cut()
fun other() = 5
""",
    "a.lua": """\
local M = {}
local MOST = 8
local function cut() return MOST end
function M.load() return cut() end
function M.other() return 5 end
return M
""",
    "a.php": """\
<?php
class A {
 const MOST = 8;
 private function cut() { return self::MOST; }
 function load() { return $this->cut(); }
 function other() { return 5; }
}
""",
    "a.py": """\
MOST = 8
def _cut(): return MOST
def load(): return _cut()
def other(): return 5
""",
    "a.rb": """\
class A
  MOST = 8
  def load
    cut
  end
  def other
    5
  end
  def cut
    MOST
  end
end
""",
    "a.rs": """\
const MOST: u8 = 8;
fn cut() -> u8 { MOST }
pub fn load() -> u8 { cut() }
fn other() -> u8 { 5 }
""",
    "a.scala": """\
object A {
  val MOST = 8
  private def cut() = MOST
  def load() = cut()
  def other() = 5
}
""",
    "a.swift": """\
let MOST = 8
func cut() -> Int { return MOST }
func load() -> Int { return cut() }
func other() -> Int { return 5 }
""",
    "a.ts": """\
const MOST = 8
const cut = (): number => MOST
export function load() { return cut() }
function other() { return 5 }
""",
    "a.zig": """\
const MOST = 8;
fn cut() u8 { return MOST; }
pub fn load() u8 { return cut(); }
fn other() u8 { return 5; }
""",
}


@pytest.mark.parametrize("name", LANGUAGES)
def test_constant_behind_a_helper_is_watched_in_every_language(workspace, name):
    entry = "`load` gives eight."
    workspace.write({name: LANGUAGES[name]})
    Project().format(name, HarnessUpdate("a", (entry,))).save()
    Project().confirm(new=["."])
    edit(workspace, name, "5", "6")
    assert in_doubt() == {}
    edit(workspace, name, "8\n" if "8\n" in LANGUAGES[name] else " 8;", "9\n" if "8\n" in LANGUAGES[name] else " 9;")
    assert in_doubt() == {entry: "suspect"}


def test_eval_does_not_rest_on_a_test_that_is_named_like_what_it_calls(workspace):
    test = """class TestM:
    def check(self, x): assert x
    def test_peek(self): ...
    def test_loads(self): self.check(open_source().test_peek())
"""
    workspace.write({"m.py": module(evals=["loads: x → y"]), "tests/test_m.py": test})
    Project().confirm(new=["."])
    assert evidence_of("loads: x → y") == {"tests/test_m.py::TestM.test_loads", "tests/test_m.py::TestM.check"}


def test_cited_evidence_gains_a_chain_of_macros(cited):
    cited.write({"a.c": "#define ONE 1\n#define TWO ONE * 2\n#define FOUR TWO * 2\nint f(void) { return FOUR; }\n"})
    Project().confirm([Confirmation("m.py", LIMIT, ("a.c::f",))])
    assert evidence_of(LIMIT) == {"a.c::f", "a.c::FOUR", "a.c::TWO", "a.c::ONE"}


@pytest.mark.parametrize(
    ("place", "code", "old", "new"),
    [
        ("a.py::A.f", "class A:\n    def __init__(s): s.most = 3\n    def f(s): return s.most\n", "3", "5"),
        ("a.ts::A.f", "class A {\n  constructor(private most = 3) {}\n  f() { return this.most }\n}", "3", "5"),
        ("a.rb::A.f", "class A\n  def initialize\n    @most = 3\n  end\n  def f\n    @most\n  end\nend", "3", "5"),
        ("A.java::A.f", "class A {\n  int most;\n  A() { most = 3; }\n  int f() { return most; }\n}", "3", "5"),
        ("a.py::A.f", "class A:\n    def __init__(s, n: int = 3): s._n = n\n    def f(s): return s._n\n", "3", "5"),
        ("a.ts::Store", "interface Store {\n  get(): Item\n  drop(): void\n}", "  drop(): void\n", ""),
        ("a.go::Store", "package a\ntype Store interface {\n\tGet() error\n\tDrop()\n}", "Get()", "Get(k int)"),
        ("a.rs::Id.<Show>", "struct Id;\nimpl Show for Id {\n    fn width() -> u8 { 3 }\n}", "3", "5"),
        ("a.jsx::Button", "export function Button() {}\nButton.defaults = {\n  size: 3,\n}", "3", "5"),
        ("a.js::READERS", "export const READERS = {}\nREADERS.csv = csv\n", "csv\n", "csv\nREADERS.tsv = tsv\n"),
        ("a.py::f", "def f(): ...\nf.most = 3\n", "3", "5"),
    ],
)
def test_cited_definition_is_watched_with_its_parts(cited, place, code, old, new):
    path = place.partition("::")[0]
    cited.write({path: code})
    Project().confirm([Confirmation("m.py", WRITES, (place,))])
    cited.commit()
    edit(cited, path, old, new)
    assert in_doubt() == {WRITES: "suspect"}
    assert any(excerpt.is_diff for excerpt in Project().review().code)


def test_constructor_that_only_passes_a_value_on_is_not_added(cited):
    cited.write({"a.py": "class A:\n    def __init__(s, log, n=3): s.log = log\n    def f(s): return s.log\n"})
    Project().confirm([Confirmation("m.py", WRITES, ("a.py::A.f",))])
    assert evidence_of(WRITES) == {"a.py::A.f"}
