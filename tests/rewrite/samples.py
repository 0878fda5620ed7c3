BLOCK = {"module": "m", "spec": ("`a` does",)}

DOCUMENTED = [
    ("rust", "", "/// Gives the copyright line.\n#[inline]\npub fn a() {}\n"),
    ("rust", "// SPDX-License-Identifier: MIT\n\n", "/// Does.\n\n// Why.\n\npub fn a() {}\n"),
    ("ts", "/* eslint-disable */\n", "/** Reads the global license file. */\nexport function a() {}\n"),
    ("js", "'use strict'\n\n", "/**\n * Does.\n * @public\n */\n\nfunction a() {}\n"),
    ("python", "#!/usr/bin/env python3\n", "# Why.\ndef a(): ...\n"),
    ("bash", "", "# Adds.\nadd() { :; }\n"),
    ("java", "", "/** Does. */\nclass A {}\n"),
    ("kotlin", "/* Copyright 2020 Acme */\n", "/** Does. */\n@Deprecated(LATER)\nopen class A\n"),
]

MODULE_COMMENTS = [
    ("python", '"""Stores things."""\n\nimport os\n'),
    ("python", '"""\nStores things.\n"""\n'),
    ("rust", "//! Stores things.\n//!\n\nuse std::fs;\n"),
    ("rust", "/*! Stores things. */\n"),
    ("ts", "/**\n * Stores things.\n * @module\n */\nimport 'a'\n"),
    ("go", "// Stores things.\n//\n//go:generate stringer\npackage m\n"),
    ("go", "/*\nStores things.\n*/\npackage m\n"),
    ("java", "/** Stores things. */\npackage m;\n"),
]
