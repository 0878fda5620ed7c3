"""# Module: rules.module_rules

The rules that look at a file in its project: its evals' states, its links, and what the settings ask of it.

## Spec
- `MODULE_RULES` report an `AssessedFile` with an untested eval, a skipped test, a broken link, or a harness that is
  missing or misplaced, and one that cannot be read.

## Agentic Contracts
- `MODULE_RULES` only put an eval's state into words. Whether an eval needs a test is not decided here.

## Evals
- untested_eval_offers_the_nearest_test: misspelt name → the test and how to link it
- finding_tells_of_a_tie: `tests/test_x` between `a/x` and `b/x` → the rival and the test file are named
- dead_links_are_broken: missing test or file → `broken-link`
- dead_link_offers_the_moved_test: test moved or renamed → the link that would work
- required_paths_need_a_harness: `require` → `missing-harness` there and nowhere else
- block_below_code_is_an_error: one statement above the block → an error at the block
- unreadable_data_file_with_a_block_fails: UTF-16 script with a block → an error; without one → a warning on stderr
"""

import posixpath
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from module_harness.model.digest import AssessedEval, Complaint, DeadReference, Digest
from module_harness.rules.rule import Lookup, Scope


class AssessedFile(NamedTuple):
    """A file, and what its project says about it."""

    path: str
    digest: Digest
    evals: Sequence[AssessedEval]
    """Empty if tests were not sought."""
    is_required: bool
    exists: Callable[[str], bool]
    prefix: str = ""
    """What to put before a path, where this project lies inside the one that was asked about."""
    dead_references: Sequence[DeadReference] = ()
    """For a suite or a manual that the settings list."""


MODULE_RULES: Scope[AssessedFile] = Scope()


def _offer_the_nearest_test(lookup: Lookup, path: str, complaint: Complaint) -> Complaint:
    nearest = lookup.tests.suggest(path, complaint.subject)
    if nearest is None:
        return complaint
    file, test = nearest
    return complaint._replace(
        message=f"{complaint.message}; did you mean `{test.name}` ({lookup.prefix}{file}:{test.line})?",
        help=f"if that is its test, end the entry with `(test: {test.name})`; if not, write one",
    )


def _explain_the_missing_test(lookup: Lookup, path: str, complaint: Complaint) -> Complaint:
    tie = lookup.tests.tie(path)
    if tie:
        test_file = lookup.prefix + tie.test_file
        rival = lookup.prefix + tie.rival
        complaint = complaint._replace(
            message=f"{complaint.message}; this module and {rival} tie for {test_file}, so it pairs with neither",
            help=f"if the test is there, end the entry with `(test: {tie.test_file}::NAME)`; if not, write one",
        )
    return _offer_the_nearest_test(lookup, path, complaint)


@MODULE_RULES.rule("error", suggest=_explain_the_missing_test)
def _untested_eval(file: AssessedFile) -> Iterator[Complaint]:
    """No test matches an eval by name.

    An eval says that a scenario is tested. The match is by name only, so a test with an unrelated name is
    not found; the finding offers the nearest one. It also says if the module ties with another of its name for a
    test file, which then pairs with neither. Aspirational and typed evals need no test.

    Write the test, name the eval after its test, or link them:

        - fast_path: nothing to do → no writes (test: test_already_correct)

    A case of a suite, or a block of a manual, is its test too if it names the eval as `PATH::NAME` and the settings
    list its file under `suites` or `manuals`.

    Mark a scenario that nobody has tested yet with `(aspirational)`.
    """
    remedy = "write the test, link one by ending the entry with `(test: NAME)`, or mark it `(aspirational)`"
    for written, _, state in file.evals:
        if state == "untested":
            yield Complaint(written.line, written.name, f"no test matches eval `{written.name}` by name", remedy)


def _offer_a_working_link(lookup: Lookup, path: str, complaint: Complaint) -> Complaint:
    evals = lookup.tests.assess([path]).get(path, ())
    if not any(assessed.written.link == complaint.subject for assessed in evals):
        return complaint
    nearest = lookup.tests.suggest(path, complaint.subject.rpartition("::")[2])
    if nearest is None:
        return complaint
    file, test = nearest
    return complaint._replace(message=f"{complaint.message}; did you mean `{file}::{test.name}`?")


@MODULE_RULES.rule("error", suggest=_offer_a_working_link)
def _broken_link(file: AssessedFile) -> Iterator[Complaint]:
    """A test link or a relative Markdown link leads nowhere.

    `(test: NAME)` and `(test: PATH::NAME)` must name a real test or suite. A Markdown link must name a file or
    folder, from the module's folder or from the project root. In a suite or a manual that the settings list,
    `PATH::NAME` must name a real eval, with the path from the project root.

    Point the link at what replaced its target, or remove it.
    """
    for written, _, state in file.evals:
        if state == "dead-link":
            message = f"eval `{written.name}` links to `{written.link}`, which is not a test"
            yield Complaint(written.line, written.link, message, "link to a test that exists")
    for line, reference, reason in file.dead_references:
        message = f"`{reference}` is not an eval: {reason}"
        yield Complaint(line, reference, message, "name an eval that exists, or remove the name")
    if file.digest.summary is None:
        return
    for line, target in file.digest.summary.links:
        if not _leads_somewhere(target, file):
            message = f"the link to `{target}` leads nowhere"
            yield Complaint(line, target, message, "correct the path, or remove the link")


def _leads_somewhere(target: str, file: AssessedFile) -> bool:
    from urllib.parse import unquote, urlsplit

    from_the_root = unquote(urlsplit(target).path)
    from_the_module = posixpath.join(posixpath.dirname(file.path), from_the_root)
    return file.exists(posixpath.normpath(from_the_module)) or file.exists(posixpath.normpath(from_the_root))


@MODULE_RULES.rule("warning")
def _skipped_test(file: AssessedFile) -> Iterator[Complaint]:
    """An eval's test is switched off.

    The eval counts as covered, but nothing runs. Only a skip that always applies is reported, not one that
    depends on the platform.

    Switch the test on, or mark the eval `(aspirational)`.
    """
    remedy = "switch the test on, or mark the eval `(aspirational)`"
    for written, match, state in file.evals:
        if state == "skipped" and match:
            place = f"{file.prefix}{match.file}:{match.test.line}"
            message = f"eval `{written.name}` is covered by a skipped test, at {place}"
            yield Complaint(written.line, written.name, message, remedy)


@MODULE_RULES.rule("error")
def _missing_harness(file: AssessedFile) -> Iterator[Complaint]:
    """A module that must have a harness has none.

    This applies only to the paths that `require` lists in the settings, and never to test, generated or
    empty files.

    Run `module-harness scaffold FILE` and fill it in, or ask an agent that has the skill.
    """
    digest = file.digest
    if not file.is_required or digest.has_harness or digest.error or digest.misplaced_block_line:
        return
    remedy = "start one with `module-harness scaffold`"
    yield Complaint(1, "", "this module has no harness, and the settings require one", remedy)


@MODULE_RULES.rule("error")
def _misplaced_harness(file: AssessedFile) -> Iterator[Complaint]:
    """A harness stands below code, where it is not read.

    A harness counts only above the first declaration or statement of its file, and only the first one there does.
    Any other still looks like the truth to a reader, but nothing checks it.

    Move the harness above the code, or the code below the harness. Imports may come first.
    """
    line = file.digest.misplaced_block_line
    if line is not None:
        message = "this harness is not the first thing in its file, so it is not checked"
        yield Complaint(line, "", message, "keep one harness, above the first statement or declaration")


@MODULE_RULES.rule("error")
def _unreadable_file(file: AssessedFile) -> Iterator[Complaint]:
    """A source file cannot be read.

    A file that was not checked must not pass. It may be binary, in another encoding than UTF-8, larger than
    16 MB, or closed to this user. A file of data, such as YAML, counts if it seems to have a harness or must have one.
    A listed suite or manual counts if it seems to name evals.

    Save it as UTF-8, or list it under `exclude` in the settings.
    """
    digest = file.digest
    if digest.error and (digest.role != "data" or digest.may_have_block or file.is_required):
        yield Complaint(1, "", f"cannot be read: {digest.error}", "repair the file, or list it under `exclude`")
