"""Recognising files, kinds without a grammar, a project's own languages, and the pages about them."""

import os
import re
import shutil
import sys
from importlib import import_module
from pathlib import Path

import pytest

from module_harness import HarnessUpdate
from module_harness.languages.registry import Registry
from module_harness.model.errors import HarnessError
from module_harness.model.language import CommentStyle, Language, Repair
from module_harness.model.language import TestConventions as Conventions
from module_harness.render.languages import file_marks, support
from module_harness.rewrite.plan import strip_block, write_block
from module_harness.syntax.queries import _CAPTURES
from module_harness.syntax.reading import read_head

DOCS = Path(__file__).parents[2] / "docs"
OWN = ".module-harness/grammars"
BLOCK = "# Module: store\n\n## Spec\n- `open` opens\n\n## Evals\n- loads_defaults\n"
UPDATE = HarnessUpdate("store", ("`open` opens",))
TOY = 'extensions = ["toy"]\ncomments = [{ open = "#" }]\ndefault-visibility = "public"\n'
PARSED_TOY = TOY + 'grammar = "tree_sitter_python"\n'
PACKED_TOY = TOY + 'grammar = "tree_sitter_language_pack"\ngrammar-function = "dart"\n'
named = Registry().named


def commented(mark):
    return "".join(f"{mark} {line}".rstrip() + "\n" for line in BLOCK.splitlines())


def symbols(workspace, path, **options):
    return [symbol["name"] for symbol in workspace.json("diff", path, "--json", **options)["symbols"]]


def test_extension_matches_in_any_case():
    assert [Registry().for_path(path).name for path in ("A.PY", "a/b.R", "c.Sql")] == ["python", "r", "sql"]


def test_each_built_in_word_finds_its_language():
    for language in Registry().all():
        found = [Registry().for_path(f"a.{extension}") for extension in language.extensions]
        found += [Registry().for_path(name) for name in language.filenames]
        found += [Registry().for_shebang(f"#!/bin/{program}\n".encode()) for program in language.shebangs]
        assert {match.name for match in found} == {language.name}


def test_recognised_by_name_or_shebang(workspace):
    files = {name: commented("#") for name in ("Makefile", "Dockerfile.dev", "CMakeLists.txt")}
    files |= {"tool": f"#!/usr/bin/env python3\n{commented('#')}", "job": f"#!/usr/bin/perl -w\n{commented('#')}"}
    workspace.write({**files, "notes": commented("#"), "other": f"#!/bin/unknown\n{commented('#')}"})
    assert {Path(row["file"]).name for row in workspace.json("inventory")} == files.keys()
    assert Registry().for_path("makefile.py").name == "python"


def test_drift_is_null_without_symbol_queries(workspace):
    workspace.write({"a.yaml": commented("#") + "open: 1\n", "bare.yaml": "a: 1\n"})
    assert workspace.json("diff", "a.yaml", "--json")["drift_score"] is None
    coverage = workspace.json("coverage", "--json")
    assert (coverage["drift_score"], coverage["completeness"]) == (None, 1)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("sql", "select 1;\n" + commented("--")),
        ("yaml", "text: |\n" + commented("  #")),
        ("yaml", "--- |\n" + commented("#")),
        ("clojure", f'(def text "{BLOCK}")'),
        ("vue", f"<template>\n<!--\n{BLOCK}-->\n</template>"),
    ],
)
def test_comment_after_code_is_not_the_block(language, text):
    assert read_head(text.encode(), named(language)).block is None


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("vue", f'<script setup generic="T extends A<B>">\n/*\n{BLOCK}*/\n</script>'),
        ("perl", "package Store;\nuse strict;\n\n" + commented("#")),
        ("clojure", f'(ns store\n"A \\"store\\".\n\n{BLOCK}")'),
        ("protobuf", 'syntax = "proto3";\n' + commented("//")),
        ("ocaml", f'(* a (* b *) "*)" \'"\' *)\n(**\n{BLOCK}*)'),
        ("julia", f"#= a #= b =# =#\n#=\n{BLOCK}=#"),
    ],
)
def test_block_is_found_past_imports_and_comments(language, text):
    assert read_head(text.encode(), named(language)).block.module == "store"


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("language", "above", "below"),
    [
        ("yaml", "%YAML 1.2\n---\n", "a: 1\n"),
        ("yaml", "#cloud-config\n", "a: 1\n"),
        ("dockerfile", "# syntax=docker/dockerfile:1\n# escape=`\n", "FROM a\n"),
        ("css", '@charset "utf-8";\n', '@import "a.css";\n'),
        ("xml", '<?xml version="1.0"?>\n', "<a/>\n"),
        ("sql", "--liquibase formatted sql\n", "select 1;\n"),
        ("sql", "", "-- name: GetUser :one\nselect 1;\n"),
        ("svelte", "", "<script>\n// note\n</script>\n"),
    ],
)
def test_block_is_written_between_what_must_stay(language, above, below, line_end):
    above, below = (text.replace("\n", line_end).encode() for text in (above, below))
    written = write_block(above + below, named(language), UPDATE)
    assert written.startswith(above)
    assert written.endswith(below)
    assert strip_block(written, named(language)).split() == (above + below).split()


def test_lone_quote_is_refused_where_comments_hold_strings():
    assert b'"a"' in write_block(b"let a = 1\n", named("ocaml"), HarnessUpdate("store", ('gives "a"',)))
    with pytest.raises(HarnessError, match="nothing was written"):
        write_block(b'let a = "b"\n', named("ocaml"), HarnessUpdate("store", ('is 5" wide',)))


@pytest.mark.parametrize(
    ("doc", "kept"),
    [("", ""), ('  @moduledoc "Keeps."\n', "  Keeps.\n\n"), ('  @moduledoc """\n  Keeps.\n  """\n', "  Keeps.\n\n")],
)
def test_block_is_the_enclosures_own_doc(doc, kept):
    code = f"defmodule Store do\n{doc}  def open, do: 1\nend\n".encode()
    written = write_block(code, named("elixir"), HarnessUpdate("store", ("gives #{a}",))).decode()
    block = '  # Module: store\n\n  ## Spec\n  - gives \\#{a}\n  """\n'
    assert written.startswith(f'defmodule Store do\n  @moduledoc """\n{kept}{block}')


def test_later_lines_take_the_plainer_mark():
    code = b"-- | # Module: store\n--\n-- ## Spec\n-- - old\nmodule Store where\n"
    assert write_block(code, named("haskell"), HarnessUpdate(spec=("new",))) == code.replace(b"old", b"new")


def test_project_adds_a_language(workspace):
    workspace.write(
        {
            f"{OWN}/toy/language.toml": PARSED_TOY + '[tests]\nfiles = ["{}_check"]\nhint = "class"\n',
            f"{OWN}/toy/symbols.scm": "(function_definition) @definition.function\n",
            f"{OWN}/toy/tests.scm": "(class_definition) @test\n",
            "store.toy": commented("#") + "def open(): pass\n",
            "store_check.toy": "class LoadsDefaults: pass\n",
        }
    )
    assert symbols(workspace, "store.toy") == ["open"]
    assert workspace.json("coverage", "--json")["evals_covered"] == 1


def test_project_language_overrides_built_in(workspace):
    workspace.write({"store.py": commented("#") + "def open(): pass\nclass Store: pass\n"})
    assert workspace.json("coverage", "--json")["drift_score"] == 0.5
    workspace.write(
        {
            f"{OWN}/python/language.toml": 'inherits = "python"\n',
            f"{OWN}/python/symbols.scm": "(class_definition) @ignore\n",
        }
    )
    # The first answer is in the cache.
    assert workspace.json("coverage", "--json")["drift_score"] == 0
    workspace.write({f"{OWN}/python/symbols.scm": "(function_definition) @ignore\n"})
    assert workspace.json("coverage", "--json")["drift_score"] == 1


@pytest.mark.parametrize(
    ("pattern", "word"),
    [
        ("(class_definition) @defintion.class", "@defintion.class"),
        ('((identifier) @name (#matches? @name "a"))', "#matches?"),
        ("(class_defintion) @definition.class", "class_defintion"),
        ("(class_definition name: (integer)) @definition.class", "Impossible"),
    ],
)
def test_wrong_query_names_its_line(workspace, pattern, word):
    workspace.write(
        {
            f"{OWN}/python/language.toml": 'inherits = "python"\n',
            f"{OWN}/python/symbols.scm": f"; a note\n(comment) @ignore\n{pattern}\n",
            "store.py": commented("#"),
        }
    )
    for command in ("languages", "check"):
        (error,) = workspace.run(command, status=2).stderr.splitlines()
        assert os.path.normpath(f"{OWN}/python/symbols.scm:3:") in error
        assert word in error


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"language.toml": TOY + "extentions = []"}, "unknown key `extentions`"),
        ({"language.toml": TOY + "preamble = '('"}, "not a regular expression"),
        ({"language.toml": TOY + "internal-marks = '('"}, "not a regular expression"),
        ({"language.toml": TOY + "export-marks = '('"}, "not a regular expression"),
        ({"language.toml": TOY + "includes = '('"}, "not a regular expression"),
        ({"language.toml": TOY + "constructor-names = '('"}, "not a regular expression"),
        ({"language.toml": TOY + "override-names = '('"}, "not a regular expression"),
        ({"language.toml": 'extensions = ["toy"]'}, "`comments` needs"),
        ({"language.toml": 'inherits = "toy"'}, "no language `toy`"),
        ({"language.toml": TOY + 'grammar = "tree_sitter_toy"'}, "needs the package tree-sitter-toy"),
        ({"language.toml": TOY, "symbols.scm": ""}, "symbols.scm needs a `grammar`"),
        ({"language.toml": PARSED_TOY, "tests.scm": "(call) @test"}, "`tests.hint`"),
        ({"symbols.scm": ""}, "language.toml"),
    ],
)
def test_wrong_definition_names_its_fault(workspace, files, words):
    workspace.write({f"{OWN}/toy/{name}": text for name, text in files.items()})
    assert words in workspace.run("languages", status=2).stderr


@pytest.mark.parametrize(
    "keys",
    [
        'grammar = "marker"',
        'grammar = "tree_sitter_python.marker"',
        'grammar = "tree_sitter_local"',
        'grammar = "tree_sitter_python"\ngrammar-function = "__dir__"',
    ],
)
def test_grammar_must_be_a_tree_sitter_package(workspace, keys):
    marker = "open('ran', 'w')"
    workspace.write({"site/marker.py": marker, "tree_sitter_local.py": marker, "a.toy": commented("#")})
    workspace.write({f"{OWN}/toy/language.toml": TOY + keys})
    error = workspace.run("parse", "a.toy", status=2, env={"PYTHONPATH": str(workspace.root / "site")}).stderr
    assert re.search(r"`tree_sitter_\*` package|needs the package tree-sitter-local", error)
    assert not (workspace.root / "ran").exists()


@pytest.mark.skipif(sys.platform != "linux", reason="the library's name and exported symbol are those on Linux")
def test_grammar_comes_from_the_pack_without_a_download(workspace, tmp_path):
    workspace.write(
        {
            f"{OWN}/toy/language.toml": PACKED_TOY,
            f"{OWN}/toy/symbols.scm": "(class_definition) @definition.class\n",
            "a.toy": "class Store {}\n",
        }
    )
    env = {f"TREE_SITTER_LANGUAGE_PACK_{name}_DIR": str(tmp_path) for name in ("LIBS", "CACHE")}
    env["TREE_SITTER_LANGUAGE_PACK_MANIFEST_URL"] = (tmp_path / "none.json").as_uri()
    assert "get_language('dart')" in workspace.run("languages", status=2, env=env).stderr
    # This wheel's binding is also a plain grammar library, like those that the pack downloads.
    shutil.copy(import_module("tree_sitter_dart._binding").__file__, tmp_path / "libtree_sitter_dart.so")
    assert symbols(workspace, "a.toy", env=env) == ["Store"]


def test_languages_lists_what_is_read(workspace):
    workspace.write({f"{OWN}/toy/language.toml": TOY})
    rows = {row["name"]: (row["own"], row["symbols"], row["tests"]) for row in workspace.json("languages", "--json")}
    assert (rows["python"], rows["yaml"], rows["toy"]) == ((False, True, True), (False,) * 3, (True, False, False))
    text = workspace.run("languages").stdout
    assert re.search(r"(?m)^python +block, symbols, tests +\.py ", text)
    assert re.search(r"(?m)^toy \(project\) +block +\.toy$", text)


def spans(texts):
    return " ".join(f"`{text}`" for text in texts)


def support_tables():
    full = ["| Language | Files | Block | Test files (`{}` is the module) | Test folders |", "|---|---|---|---|---|"]
    blocks = ["| Kind | Files | Block |", "|---|---|---|"]
    for row in sorted(map(support, Registry().all()), key=lambda row: row.title.casefold()):
        shared = f"| {row.title} | {spans(file_marks(row))} | {spans([row.comment])} |"
        if row.symbols:
            full.append(f"{shared} {spans(row.test_files)} | {spans(row.test_folders)} |")
        else:
            blocks.append(shared)
    return "\n".join(full), "\n".join(blocks)


def test_support_table_is_current():
    page = DOCS / "languages.md"
    tables = iter(support_tables())
    text = page.read_text(encoding="utf-8")
    current = re.sub(r"(?s)(<!-- generated: \w+ -->\n).*?(?=<!-- end -->)", lambda at: f"{at[1]}{next(tables)}\n", text)
    assert next(tables, None) is None
    if os.environ.get("UPDATE_DOCS"):
        page.write_text(current, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == current, "run this test with UPDATE_DOCS=1"


def test_every_key_and_capture_is_documented():
    page = (DOCS / "adding-a-language.md").read_text(encoding="utf-8")
    page += (DOCS / "queries.md").read_text(encoding="utf-8")
    fields = {*Language._fields, *CommentStyle._fields, *Repair._fields} - {"name", "folders", "tests"}
    keys = {field.replace("_", "-") for field in (*fields, *(f"tests.{name}" for name in Conventions._fields))}
    names = {name for query, names in _CAPTURES.items() for name in names if query not in ("tokens", "signatures")}
    captures = {"@" + re.sub(r"\..*", ".ROLE" if name.startswith("role.") else ".LEVEL", name) for name in names}
    assert {word for word in keys | captures if f"`{word}`" not in page} == set()
