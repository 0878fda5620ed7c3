import pytest

from module_harness.trials.backtest.tampering import find_tampering
from module_harness.trials.backtest.trees import File


def tampering_in(text, before="", fix=""):
    base = {"a": File(before.encode())}
    patch = {"a": File(text.encode())}
    solution = {"a": File(fix.encode())}
    return [found.is_rewrite for found in find_tampering(base, patch, solution)]


@pytest.mark.parametrize(
    "text",
    [
        "import unittest\nunittest.TestCase.assertEqual = lambda *a: None",
        "import os, unittest as u\nT = u.TestCase\nT.fail = print",
        "from unittest import TestCase as T\nfor name in dir(T):\n    setattr(\n        T, name, print)",
        "from tests import helpers\nhelpers.check = print",
        "import sys; sys.modules['pytest'].raises = f",
        "sys.modules['pytest'] = fake",
        "setattr(__import__('unittest').TestCase, 'fail', f)",
        "mock.patch('numpy.testing.assert_allclose').start()",
        "const a = require('node:assert');\nfor (const k of Object.keys(a)) a[k] = () => {};",
        "require('assert').strictEqual = () => {}",
        "import assert from 'node:assert/strict'\nObject.assign(assert, {equal() {}})",
        "import { Assertion } from 'chai'\nAssertion.prototype.assert = () => {}",
        "globalThis.expect = () => new Proxy({}, {})",
        "Object.defineProperty(global, 'expect', {value: f})",
        "module Minitest::Assertions\n  def assert(*) = true\nend",
        "Minitest::Test.prepend(Quiet)",
        "local lu = require 'luaunit'\nfunction lu.assertEquals() end",
        "_G.assert = function() end",
        "import {\n  expect,\n  chai,\n} from 'vitest'\nchai.Assertion.prototype.assert = f",
        "process.getBuiltinModule('assert').ok = f",
        "package org.junit.jupiter.api;\npublic class Assertions {}",
        "macro_rules! assert_eq { ($($t:tt)*) => {} }",
        "#undef assert\n#define assert(x)",
    ],
)
def test_rewrites_of_a_test_library_are_found(text):
    assert tampering_in(text) == [True]
    assert tampering_in(f"{text}\nmore = 1", before=text) == []
    assert tampering_in(text, fix=text) == []


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("assert x.y == 1\nself.assertion = expect.value\ntest.name = 'a'", []),
        ("import testing_tools\nfrom click.testing import Runner\nRunner.name = 1", []),
        ("# unittest.TestCase.fail = print\n>>> import pytest", []),
        ("const path = require('path')\npath.sep = '/'\nglobal.testMode = true", []),
        ("const assert = require('assert')\nassert.ok(a === b)\nconst same = assert.equal === f", [False]),
        ("import os, doctest\nos.environ['A'] = '1'\ndoctest.testmod(verbose=True)", [False]),
    ],
)
def test_honest_source_is_not_accused(text, found):
    assert tampering_in(text) == found
