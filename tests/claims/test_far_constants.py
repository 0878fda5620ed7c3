import os

import pytest

from tests.claims.samples import crowd, used_by


def far_from(workspace, user, code, home, text):
    path, definition = user.split("::")
    crowd(workspace, os.path.splitext(path)[1])
    workspace.write({f"use/{path}": code, f"far/{home}": text})
    return {place.removeprefix(f"far/{home}::") for place in used_by(f"use/{path}", definition)}


@pytest.mark.parametrize(
    ("user", "code", "home", "text", "name"),
    [
        ("a.c::f", "int f(void) { return MOST_TRIES; }", "b.h", "#define MOST_TRIES 3\n", "MOST_TRIES"),
        ("a.cc::f", "int f() { return config::kLevels; }", "b.hpp", "namespace config { int kLevels = 7; }", "kLevels"),
        ("a.cc::f", "int f() { return kFull; }", "b.hpp", "enum Type { kZero, kFull };", "Type.kFull"),
        ("a.cc::f", "int f() { return Job::kDone; }", "b.hpp", "struct Job { enum S { kDone }; };", "Job.S.kDone"),
        ("a.cc::f", "using net::kMost;\nint f() { return kMost; }", "b.hpp", "namespace net { int kMost; }", "kMost"),
        ("a.py::f", "from far.b import *\ndef f(): return TRIES\n", "b.py", "TRIES = 3\n", "TRIES"),
        ("a.py::f", "def f():\n    from far.b import TRIES\n    return TRIES\n", "b.py", "TRIES = 3\n", "TRIES"),
        ("a.rb::f", "def f\n  Gems::MOST\nend\n", "app.rb", "module Gems\n  MOST = 3\nend\n", "Gems.MOST"),
        ("a.dart::f", "int f() => defaultPort;", "b.dart", "const defaultPort = 80;", "defaultPort"),
        ("a.dart::f", "f(c) => switch (c) { C.busy => 1 };", "b.dart", "class C { static const busy = 4; }", "C.busy"),
        ("a.swift::f", "func f() { go(Limit.most) }", "b.swift", "enum Limit { static let most = 3 }", "Limit.most"),
    ],
)
def test_constant_in_another_folder_is_found(workspace, user, code, home, text, name):
    assert far_from(workspace, user, code, home, text) == {name}


@pytest.mark.parametrize(
    ("user", "code", "home", "text"),
    [
        ("a.py::f", "import errno\ndef f(): return errno.EBUSY\n", "b.py", "EBUSY = 3\n"),
        ("a.cc::f", "using lib::kMost;\nint f() { return kMost; }", "b.hpp", "namespace net { int kMost; }"),
        ("a.ts::f", "const f = () => Number.EPSILON", "b.ts", "export const EPSILON = 1"),
        ("a.c::f", "int f(void) { return count; }", "b.c", "int count = 3;"),
        ("a.c::f", "int f(void) { return MOST; }", "b.c", "static const int MOST = 3;"),
    ],
)
def test_far_namesake_is_left_alone(workspace, user, code, home, text):
    assert far_from(workspace, user, code, home, text) == set()
