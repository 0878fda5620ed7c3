import pytest

from tests.quoting import false_ones, refuted


@pytest.mark.parametrize(
    ("name", "code", "quote"),
    [
        ("m.py", "def mean(xs):\n    total = sum(xs)\n    return total\n", "total(xs)"),
        ("m.py", "class A:\n    def __init__(self):\n        self.total = 0\n", "A.total()"),
        ("m.py", "class A: ...\nclass B:\n    def total(self): ...\n", "A.total()"),
        ("m.ts", "export function mean(xs) { const total = 1; return total; }\n", "total(xs)"),
        ("m.ts", "export class A { total: number = 0; }\n", "A.total()"),
        ("m.rs", "pub struct A { total: u8 }\nimpl A { fn get(&self) -> u8 { self.total } }\n", "A::total()"),
        ("m.go", "package m\n\ntype A struct{ total int }\n", "total(xs)"),
        ("A.java", "class A { int total; }\n", "A.total()"),
        ("m.rb", "class A\n  def sum\n    @total\n  end\nend\n", "A#total"),
        ("m.php", "<?php\nfunction mean($total) {}\n", "total($xs)"),
        ("m.c", "int mean(void) { int total = 0; return total; }\n", "total(xs)"),
    ],
)
def test_namesake_does_not_keep_a_function_alive(tmp_path, name, code, quote):
    assert [finding.rule for finding in refuted(tmp_path, {name: code}, [f"`{quote}` sums."])] == ["stale-mention"]


@pytest.mark.parametrize(
    ("name", "code"),
    [("m.rs", "#[derive(Parser)]\npub enum Kind { Here }\n"), ("m.py", "class Kind(str, Enum):\n    Here = 'a'\n")],
)
def test_variant_is_missed_whatever_else_an_enum_is_given(tmp_path, name, code):
    findings = refuted(tmp_path, {name: code}, ["Gives `Kind::Here` or `Kind::Gone`, and `Kind::upper()`."])
    assert [finding.subject for finding in findings] == ["Kind.Gone"]


def test_name_in_the_contracts_is_stale_only_if_no_file_has_it(tmp_path):
    contracts = ["`_load(path)` never writes.", "`save_all` is atomic.", "`Makefile` is read."]
    findings = refuted(tmp_path, {"m.py": "X = 1\n", "n.py": "def save_all(): ...\n"}, ["Reads."], contracts)
    assert [finding.subject for finding in findings] == ["_load"]


def test_call_in_passing_may_mean_other_code(tmp_path):
    spec = [
        "`load` is `O(n)`, uses `fsync(2)`, and calls `fn(row)`.",
        "It works like `zip_longest(rows)`, and is called by `main()`.",
        "It does not call `sleep()`.",
        "See [`flush()`](https://example.org/flush).",
        "`rows = load()` reads them.",
        "`load()` reads. `main()` calls it once, and `main()` prints the rows.",
        "It waits `sqrt(n)` rounds, or `clamp(n / 2)`, and then runs `COUNT(*)`.",
        "It accepts `url(path)` and `attr(name)`, and gives `rgb(0, 0, 0)` or `var(--ink)`.",
        "It suits all `*_shared()` calls.",
        "It then calls `gone()`.",
    ]
    findings = refuted(tmp_path, {"m.py": "def load(): ...\n", "cli.py": "def main(): ...\n"}, spec)
    assert [finding.subject for finding in findings] == ["gone"]


@pytest.mark.parametrize(
    ("name", "code", "quote"),
    [
        ("shop/a.go", "package shop\n\nfunc walk() {}\n", "shop.walk()"),
        ("m.lua", "local M = {}\nfunction M.walk() end\nreturn M\n", "M.walk"),
        ("m.lua", "local Store = {}\nStore.__index = Store\nfunction Store:walk() end\nreturn Store\n", "Store:walk()"),
        ("tool.lua", "local M = {}\nfunction M.walk() end\nreturn setmetatable(M, { __call = run })\n", "tool.walk()"),
        ("tool.lua", "local function walk() end\nreturn { walk = walk }\n", "tool.walk()"),
        ("m.hpp", "namespace kv { void walk(); }\n", "kv::walk()"),
        ("m.hpp", "namespace kv::io { class A { public: void walk(); }; }\n", "kv::io::A::walk()"),
        ("A.cs", "namespace Shop.Tools;\npublic class A { public void walk() {} }\n", "Shop.Tools.A.walk()"),
        ("A.php", "<?php\nnamespace Shop;\nclass Cart { function walk() {} }\n", "Shop\\Cart::walk()"),
        ("m.rb", "module Tool\n  def self.walk; end\nend\n", "Tool.walk"),
        ("m.rb", "class A\n  def walk; end\nend\n", "#walk"),
        ("m.ex", "defmodule Shop.Tool do\n  def walk(a), do: a\nend\n", "Shop.Tool.walk/1"),
        ("m.ex", "defmodule Tool do\n  def walk(a), do: a\nend\n", "walk/1"),
        ("M.hs", "module M where\nwalk :: Int\nwalk = 1\n", "walk :: Int"),
        ("A.java", "@Service class A { enum Mode { walk } }\n", "A.Mode.walk"),
    ],
)
def test_rename_is_stale_however_the_name_is_qualified(tmp_path, name, code, quote):
    assert false_ones(tmp_path, {name: code}, [quote]) == []
    assert false_ones(tmp_path, {name: code.replace("walk", "stroll")}, [quote]) == [quote]


def test_name_that_is_listed_with_the_first_is_stale_though_another_file_has_it(tmp_path):
    files = {"m.py": "def load(): ...\n", "n.py": "def save(): ...\n"}
    findings = refuted(tmp_path, files, ["`load()` and `save()` work on files."])
    assert [finding.subject for finding in findings] == ["save"]


@pytest.mark.parametrize(
    "code",
    [
        "local M = setmetatable({}, { __index = base })",
        "local M = base:extend()",
        "local M = {}\nsetmetatable(M, meta)",
        "local M = {}\nsetmetatable(M, { __index = base })",
        "local M = {}\nM.__index = base",
        "local M = {}\nfunction M:__index(key) end",
        "local M = {}\nmixin(base, M)",
        "local M = {}\nM:include(base)",
        "local M = {}\nfunction M.setup() for key, value in pairs(base) do M[key] = value end end",
        "local M = {}\nif base then M = base end",
    ],
)
def test_table_that_may_gain_members_is_not_judged(tmp_path, code):
    files = {"tool.lua": f"{code}\nfunction M.load() end\nreturn M\n"}
    assert false_ones(tmp_path, files, ["M.close()", "M:close()", "tool.close()"]) == []


def test_namespace_is_not_taken_for_the_class_of_its_name(tmp_path):
    files = {"Store.php": "<?php\nclass Store { function get() {} }\n"}
    assert false_ones(tmp_path, files, ["Store\\Item", "Store::Item"]) == ["Store::Item"]


def test_table_of_a_library_is_not_judged(tmp_path):
    assert false_ones(tmp_path, {"main.lua": "function love.draw() end\n"}, ["love.run()"]) == []


@pytest.mark.parametrize(
    ("quote", "files"),
    [
        ("kv::save()", {"a.hpp": "namespace kv { void load(); }\n", "b.hpp": "namespace kv { void save(); }\n"}),
        (
            "M.save()",
            {
                "a.lua": "local M = {}\nfunction M.load() end\nreturn M\n",
                "b.lua": "local a = require 'a'\nfunction a.save() end\n",
            },
        ),
    ],
)
def test_other_file_may_add_to_a_namespace_or_a_table(tmp_path, quote, files):
    assert false_ones(tmp_path, files, [quote]) == []


def test_function_that_moved_to_another_modules_table_is_stale(tmp_path):
    files = {name: f"local M = {{}}\nfunction M.{name[:-4]}() end\nreturn M\n" for name in ("load.lua", "save.lua")}
    assert false_ones(tmp_path, files, ["M.load()", "M.save()"]) == ["M.save()"]
