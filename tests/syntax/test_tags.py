import pytest

from module_harness.languages.registry import Registry
from module_harness.syntax.reading import read_facts

# In each, `a` is hidden and `b` is not.
MARKED = [
    ("ts", "/** @internal */\nexport function a() {}\nexport function b() {}\n"),
    ("ts", "/**\n * Resets.\n * @private\n */\n// why\nconst a = 1\nconst b = 2\nexport { a, b }\n"),
    ("ts", "/** @internal */\nexport { a } from 'x'\nexport { b } from 'x'\n"),
    ("ts", "export class C {\n  /** @internal */\n  @bound\n  a() {}\n  b() {}\n}\n"),
    ("ts", "/** @hidden */\nexport function a(x: 1): void\nexport function a(x) {}\nexport function b() {}\n"),
    ("js", "/** @api private */\nexports.a = function () {}\nexports.b = function () {}\n"),
    ("rs", "#[doc(hidden)]\n/// Why.\n#[inline]\npub fn a() {}\n/// Not `#[doc(hidden)]`.\npub fn b() {}\n"),
    ("rs", "#[doc(hidden)]\npub mod m { pub fn a() {} }\n#[cfg_attr(x, doc(hidden))]\npub fn b() {}\n"),
    ("rs", "#[doc(hidden)]\npub use x::{a};\npub use x::b;\n"),
    ("rs", "#[doc(hidden)]\nimpl S { pub fn a() {} }\nimpl S { pub fn b() {} }\n"),
    (
        "rs",
        "#[doc(hidden)]\n#[macro_export]\nmacro_rules! a { () => {} }\n#[macro_export]\nmacro_rules! b { () => {} }",
    ),
    (
        "ex",
        "defmodule M do\n  @doc false\n  @spec a(1) :: 1\n  def a(1), do: 1\n  def a(2), do: 2\n  def b, do: 1\nend\n",
    ),
    (
        "ex",
        'defmodule M do\n @doc false\n def a, do: 1\n @doc false\n def b, do: 1\n @doc "B"\n def b(x), do: x\nend\n',
    ),
    ("rb", "class C\n  def a; end # :nodoc:\n  def b; end\nend\n"),
    ("rb", "module M # :nodoc:\n  class C\n    # @api private\n    def a; end\n    def b; end\n  end\nend\n"),
    ("php", "<?php\n/** @internal */\nfunction a() {}\n/** Does. {@internal Why.} */\nfunction b() {}\n"),
    ("java", "public class C {\n  /** @hidden */\n  public void a() {}\n  public void b() {}\n}\n"),
    ("java", "public class C {\n  @ApiStatus.Internal\n  public void a() {}\n  public void b() {}\n}\n"),
    ("kt", "/** @suppress */\nfun a() {}\nfun b() {}\n"),
    (
        "cs",
        "public class C {\n[EditorBrowsable(EditorBrowsableState.Never)]\npublic void a() {}\npublic void b() {}\n}",
    ),
    ("swift", "/// :nodoc:\npublic func a() {}\npublic func b() {}\n"),
    ("swift", "@_spi(Testing) public func a() {}\npublic func b() {}\n"),
    ("dart", "/// @nodoc\nvoid a() {}\nvoid b() {}\n"),
    ("lua", "local M = {}\n---@private\nfunction M.a() end\nfunction M.b() end\n"),
    ("h", "/** \\internal */\nvoid a(void);\n/** Does.\n * @internal Why. */\nvoid b(void);\n"),
    ("py", 'def a():\n    """Does.\n\n    :meta private:\n    """\ndef b(): ...\n'),
]


def levels(extension, code):
    facts = read_facts(code.encode(), Registry().for_path(f"m.{extension}"))
    return {symbol.name.rpartition(".")[2]: symbol.visibility for symbol in facts.symbols}


@pytest.mark.parametrize(("extension", "code"), MARKED)
def test_marked_declaration_is_internal(extension, code):
    found = levels(extension, code)
    assert (found["a"], found["b"]) == ("internal", "public")


@pytest.mark.parametrize(
    "code",
    [
        'export const b = " @internal "\n',
        "export function b() {\n  /** @internal */\n  const a = 1\n}\n",
        "export const a = 1 // @internal\nexport const b = 2\n",
        "/** Skips what is @internal */\n\nexport const b = 2\n",
        "/** Wraps @internal/core, and honours `@private`. */\nexport const b = 2\n",
        "export class b { /** @internal */ a() {} }\n",
    ],
)
def test_mark_hides_only_its_own_declaration(code):
    assert levels("ts", code)["b"] == "public"


def test_hidden_symbol_counts_when_settings_add_internal(workspace):
    block = "//! # Module: gate\n//! ## Spec\n//! ## Contracts\n//! ## Evals\n"
    workspace.write({"gate.rs": block + "#[doc(hidden)]\npub fn support() {}\n"})
    workspace.run("check")
    workspace.write({"module-harness.toml": 'also-public = ["internal"]\n'})
    assert "`support`" in workspace.run("check", status=1).stdout
