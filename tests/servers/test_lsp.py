import json
import re
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from module_harness.servers.buffer import Buffer
from tests.conftest import COMMAND
from tests.samples import module
from tests.servers.clients import editor_in, span

STORE = '''"""# Module: store

## Spec
- `load(path)` reads a store, and
  `Table.open` opens it.
- `Cache.open()` warms the cache.

## Agentic Contracts
- `load` never writes.

## Evals
- missing_file_is_empty: no file → an empty store
"""


def load(path): ...


class _Base: ...


class Table:
    def open(self): ...


class Cache:
    def open(self):
        return Table.open(reload(load))
'''
TEST = "def test_missing_file_is_empty(): ...\n"


@pytest.fixture
def store(workspace):
    workspace.write({"module-harness.toml": "", "é dir/store.py": STORE, "tests/test_store.py": TEST})
    return workspace.root / "é dir/store.py"


def codes(diagnostics):
    return [shown.code for shown in diagnostics]


def applied(text, edit):
    """Applies an edit as the protocol defines it, in UTF-16 units."""
    lines = [line.encode("utf-16-le") for line in re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)]
    start, end = (len(b"".join(lines[: at.line])) + 2 * at.character for at in (edit.range.start, edit.range.end))
    whole = b"".join(lines)
    return whole[:start].decode("utf-16-le") + edit.new_text + whole[end:].decode("utf-16-le")


def test_diagnostics_follow_unsaved_text(editor, store):
    editor.open(store)
    assert editor.diagnostics(store) == []
    typed = STORE + "\x0c\n# \u2028\ndef save(): ...\n"
    editor.type(store, typed)
    (found,) = editor.diagnostics(store)
    assert (found.code, found.severity, span(found.range)) == ("unmentioned-symbol", 1, (30, 4, 8))
    assert "help: add a Spec entry for `save`" in found.message
    editor.type(store, typed.replace("## Spec\n", "## Spec\n- `save()` writes.\n"))
    assert editor.diagnostics(store) == []
    assert store.read_bytes().decode() == STORE


def test_file_that_was_never_saved_is_checked(editor, store):
    new = store.with_name("new") / "draft.py"
    editor.open(new, STORE.replace("missing_file_is_empty", "drafted"))
    assert codes(editor.diagnostics(new, until=bool)) == ["untested-eval"]


def test_untested_eval_stays_while_typing(editor, store):
    text = STORE.replace("missing_file_is_empty", "nobody_tests_this_case")
    editor.open(store, text)
    assert span(editor.diagnostics(store, until=bool)[0].range) == (11, 2, 24)
    editor.type(store, text.replace("## Spec\n", "More words.\n\n## Spec\n"))
    for _ in ("at once", "after the check"):
        assert [(shown.code, span(shown.range)) for shown in editor.diagnostics(store)] == [
            ("untested-eval", (13, 2, 24))
        ]


def test_findings_on_equal_lines_stay_apart_while_typing(editor, store):
    text = "# ## Spec\n# ## Evals\n# - twice\n# - twice\n"
    editor.open(store, text)
    editor.diagnostics(store, until=lambda found: "untested-eval" in codes(found))
    editor.type(store, "\n" + text)
    lines = [shown.range.start.line for shown in editor.diagnostics(store) if shown.code == "untested-eval"]
    assert lines == [3, 4]


def test_unsaved_test_covers_an_eval(editor, store, workspace):
    workspace.write({"tests/test_store.py": ""})
    test = workspace.root / "tests/test_store.py"
    editor.open(store)
    editor.diagnostics(store, until=bool)
    editor.open(test, "\n" + TEST)
    editor.diagnostics(store, until=lambda found: not found)
    assert editor.definition(store, 11, 5) == [(test.as_uri(), 1, 4, 30)]
    editor.close(test)
    assert codes(editor.diagnostics(store, until=bool)) == ["untested-eval"]


def test_watched_files_bring_a_recheck(editor, store, workspace):
    workspace.write({"tests/test_store.py": ""})
    editor.open(store)
    editor.diagnostics(store, until=bool)
    assert editor.registered == [lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    workspace.write({"tests/test_store.py": TEST})
    event = lsp.FileEvent((workspace.root / "tests/test_store.py").as_uri(), lsp.FileChangeType.Changed)
    editor.notify(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES, lsp.DidChangeWatchedFilesParams([event]))
    assert editor.diagnostics(store) == []


def test_broken_settings_become_a_diagnostic(editor, store, workspace):
    workspace.write({"module-harness.toml": "strict = "})
    editor.open(store, STORE + "def save(): ...\n")
    assert "not valid TOML" in editor.diagnostics(store)[0].message
    assert editor.hover(store, 15, 5) is None
    workspace.write({"module-harness.toml": ""})
    editor.notify(lsp.TEXT_DOCUMENT_DID_SAVE, lsp.DidSaveTextDocumentParams(lsp.TextDocumentIdentifier(store.as_uri())))
    assert codes(editor.diagnostics(store, until=lambda found: found[0].code)) == ["unmentioned-symbol"]


def test_each_file_uses_its_own_project(editor, store, workspace):
    workspace.write({"other/module-harness.toml": 'rules = {unmentioned-symbol = "warning", untested-eval = "off"}'})
    for path, severity in ((store, 1), (workspace.root / "other/store.py", 2)):
        editor.open(path, STORE + "def save(): ...\n")
        for _ in ("at once", "after the check"):
            assert [shown.severity for shown in editor.diagnostics(path)] == [severity]


def test_files_without_a_block_cause_no_scan(workspace, tmp_path):
    workspace.write({"module-harness.toml": 'require = ["*.py"]', "bare.py": "x = 1\n"})
    with editor_in(workspace.root, env={"MODULE_HARNESS_CACHE_DIR": str(tmp_path / "cache")}) as editor:
        path = workspace.root / "bare.py"
        editor.open(path)
        assert codes(editor.diagnostics(path)) == codes(editor.diagnostics(path)) == ["missing-harness"]
    assert not (tmp_path / "cache").exists()


def test_file_in_no_known_language_gets_nothing(editor, store):
    notes = store.with_name("notes.xyz")
    editor.open(notes, STORE)
    assert editor.diagnostics(notes) == editor.diagnostics(notes) == []
    assert (editor.hover(notes, 15, 5), editor.definition(notes, 3, 4), list(editor.fixes(notes, 15))) == (None, [], [])


def test_hover_tells_methods_of_one_name_apart(editor, store):
    editor.open(store)
    assert editor.hover(store, 26, 9) == "Cache.open, in the harness:\n- `Cache.open()` warms the cache."
    assert editor.hover(store, 22, 9).startswith("Table.open, in the harness:\n- `load(path)` reads a store, and `Ta")
    assert editor.hover(store, 27, 22) == editor.hover(store, 22, 9)
    assert editor.hover(store, 27, 35).endswith("opens it.\n- `load` never writes.")
    for line, column in ((27, 30), (18, 8), (14, 0), (15, 500), (500, 0)):
        assert editor.hover(store, line, column) is None


def test_entry_leads_to_its_symbol(editor, store):
    editor.open(store)
    uri = store.as_uri()
    assert editor.definition(store, 4, 10) == [(uri, 22, 8, 12)]
    assert editor.definition(store, 8, 15) == [(uri, 15, 4, 8)]
    assert [line for _, line, *_ in editor.definition(store, 3, 20)] == [15, 21, 22]
    assert editor.definition(store, 27, 35) == []


def test_eval_leads_to_its_test(editor, store, workspace):
    editor.open(store)
    assert editor.definition(store, 11, 30) == [((workspace.root / "tests/test_store.py").as_uri(), 0, 4, 30)]
    workspace.write({"tests/test_store.py": "", "checks/test_all.py": "\ufeff" + TEST})
    assert editor.definition(store, 11, 5) == [((workspace.root / "checks/test_all.py").as_uri(), 0, 4, 30)]
    workspace.write({"checks/test_all.py": ""})
    assert editor.definition(store, 11, 5) == []


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_quick_fix_adds_one_entry(editor, store, line_end):
    text = (STORE + "def save(): ...\ndef drop(): ...\n").replace("\n", line_end)
    editor.open(store, text)
    found = editor.diagnostics(store)
    assert not editor.fixes(store, 15)
    one, both = editor.fixes(store, 28, found)
    assert (one.kind, list(one.diagnostics), list(both.diagnostics)) == ("quickfix", found[:1], found)
    for fix, added in ((one, ["save"]), (both, ["save", "drop"])):
        (edit,) = fix.edit.changes[store.as_uri()]
        entries = "".join(f"- `{name}`: TODO{line_end}" for name in added)
        assert edit.new_text == entries
        assert applied(text, edit) == text.replace(f"the cache.{line_end}", f"the cache.{line_end}{entries}")
    editor.type(store, applied(text, edit))
    assert codes(editor.diagnostics(store)) == ["placeholder", "placeholder"]
    assert not editor.fixes(store, 30)


def test_quick_fix_mends_a_quoted_value(editor, store):
    text = module(["`MAX = 8` is the limit."], code="MAX = 9\n")
    editor.open(store, text)
    found = editor.diagnostics(store)
    (fix,) = editor.fixes(store, found[0].range.start.line, found)
    (edit,) = fix.edit.changes[store.as_uri()]
    assert (fix.title, list(fix.diagnostics)) == ("Change to `MAX = 9`", found)
    assert applied(text, edit) == text.replace("MAX = 8", "MAX = 9")


@pytest.mark.parametrize(("asked", "encoding"), [(None, "utf-16-le"), ("utf-8", "utf-8"), ("utf-32", "utf-32-le")])
def test_columns_follow_the_agreed_encoding(workspace, asked, encoding):
    def units(text):
        return len(text.encode(encoding)) // len("a".encode(encoding))

    entry, code = (
        "//! - 🦀🦀🦀🦀🦀🦀 é: `größe()` and `b()`.",
        "/* 🦀🦀🦀🦀🦀🦀 é */ pub fn größe() {} pub fn größer() {}",
    )
    text = f"//! ## Spec\n{entry}\n//! ## Agentic Contracts\n//! ## Evals\n{code}\npub fn b() {{}}\n"
    path, before = workspace.root / "a.rs", code[: code.index("größe")]
    with editor_in(workspace.root, asked) as editor:
        editor.open(path, text)
        (found,) = editor.diagnostics(path)
        assert span(found.range) == (4, units(code[: code.index("größer")]), units(code.removesuffix("() {}")))
        assert editor.hover(path, 4, units(before) + 1).startswith("größe, in the harness")
        assert editor.hover(path, 4, units(before) - 2) is None
        target = (path.as_uri(), 4, units(before), units(before + "größe"))
        assert editor.definition(path, 1, units(entry[: entry.index("größe")])) == [target]


def test_folder_without_a_marker_is_the_editors(workspace):
    workspace.write({"src/store.py": STORE, "tests/test_store.py": TEST})
    with editor_in(workspace.root) as editor:
        path = workspace.root / "src/store.py"
        editor.open(path)
        assert editor.definition(path, 11, 5)[0][0].endswith("/tests/test_store.py")


@given(*[st.text("ab🦀\r\n\x0c\u2028")] * 2)
def test_edit_gives_the_wanted_bytes(before, after):
    assert applied(before, Buffer("a.py", before.encode(), PositionCodec()).edit_to(after.encode())) == after


def exchange(*messages):
    start = {"id": 0, "method": "initialize", "params": {"capabilities": {}}}
    bodies = [
        message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
        for message in messages
    ]
    bodies.insert(0, json.dumps({"jsonrpc": "2.0", **start}).encode())
    sent = b"".join(b"Content-Length: %d\r\n\r\n%s" % (len(body), body) for body in bodies)
    done = subprocess.run([COMMAND, "lsp"], input=sent, capture_output=True, timeout=60)
    replies = map(json.loads, re.split(rb"Content-Length: .*\r\n.*\r\n\r\n", done.stdout)[1:])
    return done, {reply["id"]: reply for reply in replies if "id" in reply}


def test_bad_messages_do_not_end_the_language_server():
    place = {"position": {"line": 0, "character": 0}}
    done, replies = exchange(
        b"{not json",
        b"[]",
        b"\xff\xfe\xfd",
        {"id": 1, "method": "textDocument/hover", "params": {"textDocument": 7}},
        {"id": 2, "method": "no/such/method", "params": {}},
        {"method": "textDocument/didChange", "params": {}},
        {"id": 3, "method": "textDocument/hover", "params": {"textDocument": {"uri": "untitled:1"}, **place}},
        {"id": 4, "method": "shutdown"},
        {"method": "exit"},
    )
    assert [replies[number]["error"]["code"] for number in (1, 2)] == [-32602, -32601]
    assert (replies[3]["result"], done.returncode) == (None, 0)


def test_language_server_exits_as_the_protocol_says():
    done, _ = exchange({"method": "exit"})
    assert (done.returncode, done.stderr) == (1, b"")
