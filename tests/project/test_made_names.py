from module_harness import Project

MACROS = """
#define LIB_SAVE save
#define LIB_NAME(name) flag_##name
#define LIB_FLAG(name) bool LIB_NAME(name) = false
#define LIB_TRAIT(name) namespace detail { struct name##_impl {}; } struct has_##name { void check(); };
#define LIB_MEMBER(name) int get_##name();
#define LIB_REGISTER(name) int name##__LINE__ = 0
"""
SAVING = "void LIB_SAVE(Archive &archive, int value) {}\nstruct Item { void LIB_SAVE(Archive &archive) {} };\n"


def write(workspace, entries, code):
    spec = "".join(f"// - {entry}\n" for entry in entries)
    block = f"// # Module: store\n// ## Spec\n{spec}// ## Contracts\n// ## Evals\n"
    workspace.write({"include/lib/macros.h": MACROS, "src/store.cc": f"{block}#include <lib/macros.h>\n{code}"})


def findings():
    return [(found.rule, found.subject) for found in Project().check().findings if found.subject]


def symbols():
    return [symbol.name for symbol in Project().diff("src/store.cc").symbols]


def test_function_is_known_by_what_its_macro_stands_for(workspace):
    write(workspace, ["`save(archive, value)` writes.", "`Item::save(archive)` writes an `Item`."], SAVING)
    assert symbols() == ["save", "Item", "Item.save"]
    assert findings() == []


def test_member_that_a_macro_names_is_not_stale_in_another_file(workspace):
    block = "// # Module: store\n// ## Spec\n// - `run` calls `Item::save`.\n// ## Contracts\n// ## Evals\n"
    source = f'{block}#include "store.h"\nvoid run() {{}}\n'
    workspace.write({"macros.h": MACROS, "store.h": f'#include "macros.h"\n{SAVING}', "store.cc": source})
    assert findings() == []


def test_macro_declares_symbols(workspace):
    members = "class Store {\n  LIB_MEMBER(key)\n public:\n  LIB_MEMBER(size)\n};\n"
    entries = ["`flag_fast` is off.", "`has_load` has `has_load::check()`.", "`get_size()` is of a `Store`."]
    write(workspace, entries, f"LIB_FLAG(fast);\nLIB_TRAIT(load)\nLIB_REGISTER(store);\n{members}")
    assert symbols() == ["flag_fast", "has_load", "has_load.check", "Store", "Store.get_size"]
    assert findings() == []


def test_check_follows_a_change_to_a_macro(workspace):
    write(workspace, ["`save(archive, value)` writes."], "void LIB_SAVE(Archive &archive, int value) {}\n")
    assert findings() == []
    workspace.write({"include/lib/macros.h": "#define LIB_SAVE write\n"})
    assert sorted(findings()) == [("stale-mention", "save"), ("unmentioned-symbol", "write")]


def test_function_may_be_mentioned_by_its_macro(workspace):
    write(workspace, ["`LIB_SAVE(archive, value)` writes."], "void LIB_SAVE(Archive &archive, int value) {}\n")
    assert findings() == []
