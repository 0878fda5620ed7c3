"""# Module: syntax.code

Fingerprints a file's definitions.

## Spec
- `fingerprint_code(root, source, language, definitions)` gives each definition's fingerprints.

## Agentic Contracts

## Evals
"""

import re
from collections.abc import Sequence
from hashlib import blake2b

from tree_sitter import Node

from module_harness.model.facts import Definition
from module_harness.model.fingerprint import TOP, CodePrint, FileCode, Use
from module_harness.model.language import Language


def fingerprint_code(root: Node, source: bytes, language: Language, definitions: Sequence[Definition]) -> FileCode:
    prints = {TOP: _print(b"")}
    for definition in definitions:
        prints[definition.name] = _print(source[definition.start : definition.end])
    return FileCode(prints, {})


def _print(text: bytes) -> CodePrint:
    exact = blake2b(b"".join(text.split()), digest_size=6).hexdigest()
    signature = blake2b(text.partition(b")")[0], digest_size=6).hexdigest()
    words = tuple(sorted(set(re.findall(r"\w+", text.decode(errors="replace")))))
    return CodePrint(exact, exact, signature, "", (), tuple(Use("", word, False) for word in words), words)
