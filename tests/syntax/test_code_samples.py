"""One driver for the samples in changes/<language>.md.

A sample is a heading and a fence. Each line below it is an edit, `old` → `new`, or a fact:

    same: …             no fingerprint and no import changes
    change A, B: …      these definitions change and no others; with no names, an import changes
    signature A: …      likewise, and so do their signatures
    types A: …          only the annotations of these change
    renamed: …          a private definition is renamed, and every definition is found again
    pinned: DIGEST      of all its fingerprints. UPDATE_PINS=1 writes it, which makes every user's record suspect
    imports: a = b c    each imported name, and the parts of its origin
    uses A: b, c.d()    likewise `type names A:`

An edit replaces every occurrence, as a whole word if it is one. ⏎ is a line break.
"""

import os
import random
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
import pytest

from module_harness.languages.registry import Registry
from module_harness.model.fingerprint import TOP, FileCode
from module_harness.model.language import Language
from module_harness.syntax.reading import read_code
from module_harness.syntax.source import Source

CHANGES = Path(__file__).parent / "changes"
LANGUAGES = [language for language in Registry().all() if language.grammar]
FLIPS = {b"+": b"-", b"-": b"+", b"*": b"/", b"<": b">=", b">": b"<=", b"+=": b"-=", b"&&": b"||", b"true": b"false"}


class Sample(NamedTuple):
    """A piece of code, and the lines below it."""

    language: Language
    title: str
    code: str
    lines: list[str]

    def read(self, code=None):
        return read_code((code or self.code).encode(), self.language)


def read_samples():
    found = []
    for language in LANGUAGES:
        page = (CHANGES / f"{language.name}.md").read_text(encoding="utf-8")
        for title, code, rest in re.findall(r"(?ms)^## (.+?)\n```\w*\n(.*?)^```\n(.*?)(?=^## |\Z)", page):
            found.append(Sample(language, title, code, re.findall(r"(?m)^- (.*)$", rest)))
    return found


SAMPLES = read_samples()
every_sample = pytest.mark.parametrize("sample", SAMPLES, ids=lambda sample: f"{sample.language.name}: {sample.title}")


def lines_of(*kinds):
    cases = []
    for sample in SAMPLES:
        for line in sample.lines:
            found = re.fullmatch(rf"({'|'.join(kinds)}) ?(.*?):(?: (.*))?", line)
            if found:
                cases.append(pytest.param(sample, *found.groups(""), id=f"{sample.language.name}: {line}"))
    return pytest.mark.parametrize(("sample", "kind", "names", "text"), cases)


def edited(code, edit):
    old, new = (unquoted(side) for side in edit.split(" → "))
    pattern = rf"\b{old}\b" if old.isidentifier() else re.escape(old)
    result = re.sub(pattern, lambda _: new, code)
    assert result != code
    return result


def unquoted(span):
    text = span[3:-3] if span.startswith("`` ") else span[1:-1]
    return text.replace("⏎", "\n")


def listed(text):
    return set(filter(None, text.split(", ")))


def differing(before, after, *fields):
    """The names, of those in both, for which all of the fields differ."""
    names = set()
    for name in before.prints.keys() & after.prints.keys():
        if all(getattr(before.prints[name], field) != getattr(after.prints[name], field) for field in fields):
            names.add(name)
    return names


def hashes(code):
    prints = {name: (found.exact, found.renamed, found.signature, found.types) for name, found in code.prints.items()}
    return prints, code.imports


def leaves(sample):
    pending = [Source(sample.code.encode(), sample.language).root]
    while pending:
        node = pending.pop()
        pending += node.children
        if not node.child_count:
            yield node


def test_every_line_of_a_sample_is_read():
    known = ("same", "change", "signature", "types", "renamed", "pinned", "imports", "uses", "type names")
    assert [line for sample in SAMPLES for line in sample.lines if not line.startswith(known)] == []
    pinned = {sample.language.name for sample in SAMPLES if sample.lines[0].startswith("pinned")}
    assert pinned == {language.name for language in LANGUAGES}


@lines_of("same", "change", "signature", "types")
def test_edits_are_judged_as_each_sample_says(sample, kind, names, text):
    before = sample.read()
    after = sample.read(edited(sample.code, text))
    if kind == "same":
        assert hashes(after) == hashes(before)
    elif kind == "types":
        assert differing(before, after, "exact") == set()
        assert differing(before, after, "types") == listed(names)
    elif names:
        assert differing(before, after, "exact", "renamed") == listed(names)
    else:
        assert before.imports != after.imports
    if kind == "signature":
        assert differing(before, after, "signature") == listed(names)


@lines_of("renamed")
def test_renamed_helper_keeps_renamed_equal(sample, kind, names, text):
    before = sample.read()
    after = sample.read(edited(sample.code, text))
    (old_name,) = before.prints.keys() - after.prints.keys()
    (new_name,) = after.prints.keys() - before.prints.keys()
    assert after.prints[new_name].exact == before.prints[old_name].exact
    assert differing(before, after, "exact")
    assert differing(before, after, "renamed") == set()


@lines_of("pinned")
def test_fingerprints_are_pinned(sample, kind, names, text):
    prints, _ = hashes(sample.read())
    digest = sha256(repr(sorted(prints.values())).encode()).hexdigest()[:12]
    if os.environ.get("UPDATE_PINS"):
        page = CHANGES / f"{sample.language.name}.md"
        page.write_text(re.sub(r"- pinned:.*", f"- pinned: {digest}", page.read_text("utf-8")), "utf-8")
    assert digest == text


@lines_of("imports")
def test_imports_are_what_each_sample_says(sample, kind, names, text):
    assert "; ".join(f"{name} = {' '.join(parts)}" for name, parts in sample.read().imports.items()) == text


@lines_of("uses", "type names")
def test_uses_are_what_each_sample_says(sample, kind, names, text):
    found = sample.read().prints[names]
    shown = set(found.type_names)
    if kind == "uses":
        shown = {f"{use.qualifier}.{use.name}{'()' if use.is_call else ''}".lstrip(".") for use in found.uses}
    assert shown == listed(text)


@every_sample
def test_line_ends_are_no_change(sample):
    assert sample.read("\ufeff" + sample.code.replace("\n", "\r\n")) == sample.read()


@every_sample
def test_code_survives_msgspec(sample):
    code = sample.read()
    assert TOP in code.prints
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(code), type=FileCode) == code


@every_sample
def test_flipped_operators_and_literals_are_changes(sample):
    data = sample.code.encode()
    edits = []
    for node in leaves(sample):
        text = data[node.start_byte : node.end_byte]
        if text in FLIPS or text.isdigit():
            edits.append(data[: node.start_byte] + FLIPS.get(text, text + b"7") + data[node.end_byte :])
    before = hashes(sample.read())
    for edit in random.Random(1).sample(edits, min(len(edits), 20)):
        assert hashes(read_code(edit, sample.language)) != before, edit.decode()


@every_sample
def test_comments_and_blank_lines_are_no_change(sample):
    opener = min((style.open for style in sample.language.comments if not style.close), key=len)
    lines = sample.code.split("\n")
    # Not the first line, which may open the code, and not the lines of a here-document.
    places = [index for index in range(1, len(lines)) if "<<" not in "".join(lines[max(index - 2, 0) : index])]
    chance = random.Random(1)
    for _ in range(10):
        noisy = list(lines)
        for index in chance.sample(places, min(len(places), 3)):
            indent = re.match(r"\s*", lines[index])[0]
            noisy[index] = chance.choice(["", f"{indent}{opener} a + 1, 'b"]) + "\n" + lines[index]
        assert sample.read("\n".join(noisy)) == sample.read(), "\n".join(noisy)
