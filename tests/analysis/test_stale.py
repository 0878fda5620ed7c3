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
        "It then calls `gone()`.",
    ]
    findings = refuted(tmp_path, {"m.py": "def load(): ...\n", "cli.py": "def main(): ...\n"}, spec)
    assert [finding.subject for finding in findings] == ["gone"]


@pytest.mark.parametrize(
    ("name", "code", "quote"),
    [
        ("shop/a.go", "package shop\n\nfunc walk() {}\n", "shop.walk()"),
        ("m.lua", "local M = {}\nfunction M.walk() end\nreturn M\n", "M.walk"),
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
