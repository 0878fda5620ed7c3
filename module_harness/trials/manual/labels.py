"""# Module: trials.manual.labels

Tells from the words around a block whether it shows a file, and whether the reader or a command writes that file.

## Spec
- `shown_file(block, previous_command)` reads a block as a file, if a directive, its title or the text above says so.
- `file_shown_by_cat(step, lead, earlier, later)` names the file that a `cat` step shows for the reader to write, or is
  empty. `cat_fixture(step)` is that file.

## Agentic Contracts
- `shown_file` gives `Role.OUTPUT` to a file that a command is said to write. That is checked and never written, which
  would hide the fault.
- For `shown_file` to find a fixture in a sentence, that must tell the reader to write the file, or present its content.
  A mention of its name is not enough, and no sentence replaces a file of the project.
- Unless a title or a directive names the file, `shown_file` does not take code in one language for a file in another.

## Evals
- labels_name_fixtures_and_outputs: bare names, instructions, mentions and version numbers → the right role, or none
- cat_shows_a_fixture_unless_a_step_makes_it: named or announced before, or never used → no fixture
"""

import os
import re
from collections.abc import Sequence

from module_harness.languages.registry import Registry
from module_harness.markup.manuals.blocks import CodeBlock
from module_harness.model.errors import HarnessError
from module_harness.syntax.commands import simple_commands
from module_harness.trials.expect.files import leaves_folder
from module_harness.trials.expect.matching import is_ellipsis
from module_harness.trials.manual.model import Role, ShownFile, ShownStep

_LANGUAGES = Registry()
_FILE_NAME = re.compile(r"[\w./~-]*\.[A-Za-z]\w{0,9}|(?:[\w.-]+/)*(?:Makefile|Dockerfile|Justfile)")
_LABEL_START = re.compile(r"^(?::file:|[Ff]ile(?: ?name)?:? )")
_CODE_SPAN = re.compile(r"(?::file:)?(?:`+|\*\*)([^`*\s]+)(?:`+|\*\*)")
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z])")
_WRITTEN = re.compile(
    r"(?i)\b(?:writes|wrote|creates|generates|generated|produces|resulting|will (?:now )?(?:create|write|"
    r"generate|produce|contain|look)|now (?:contains|holds|has|looks|reads))\b"
)
_PURPOSE = re.compile(r"(?i)^(?:in order )?to [^,]*")
_EXCERPT = re.compile(r"(?i)\b(?:add|append|excerpt|snippet|section|run|runs|running|output|prints|usage|call)\b")

# In these, `@` stands for the file's name.
_THE_FILE = r"(?:(?:an?|the|this|your|our|another) )?(?:[\w-]+ ){0,3}?(?:(?:file|script),? )?(?:called |named )?@"
_AS_SHOWN = r"(?:,? (?:with|containing|that contains|like|as follows|(?:that|which) looks like|in|at)\b.*)?:$"
_INSTRUCTIONS = re.compile(
    rf"\b(?:save|put|write|paste|copy|store) (?:it|this|these|that|the)\b.*?\b(?:as|to|in|into) {_THE_FILE}"
    rf"|\b(?:create|make|write) {_THE_FILE}(?: file| script)?{_AS_SHOWN}"
    rf"|\b(?:replace (?:the contents? of )?@ with|(?:change|edit) @ (?:to|so that it) (?:read|look|contain))",
    re.IGNORECASE,
)
_PRESENTATIONS = re.compile(
    rf"\b(?:given|consider|here is|here's|start with|(?:we|you) have|contents? of|the following) {_THE_FILE}"
    rf"(?: file)?{_AS_SHOWN}"
    r"|@(?: file)?,? (?:(?:which|that) )?(?:contains|containing|looks like|(?:has|with) (?:this|the following) content)"
    r"|^(?:the|this|an?) file (?:called |named )?@:$",
    re.IGNORECASE,
)

_MAKES_FILES = re.compile(r"\b(?:init|new|create|generate|gen|build|make|export|write|save|dump|extract|unzip|tar)\b")
_ONLY_LOOKS = ("cat", "cd", "ls", "mkdir", "pwd", "export")


def shown_file(block: CodeBlock, previous_command: str) -> ShownFile | None:
    named = _name_and_role(block, previous_command)
    if named is None:
        return None
    name, role = named
    return ShownFile(block.start + 1, name, block.text.strip("\n") + "\n", role)


def file_shown_by_cat(step: ShownStep, lead: str, earlier: Sequence[ShownStep], later: Sequence[ShownStep]) -> str:
    name = _printed_file(step)
    if not name or _WRITTEN.search(_last_sentence(lead)):
        return ""
    if any(_mentions(other, name) for other in earlier):
        return ""
    working = [other for other in earlier if not other.skip and not _only_looks(other)]
    if not working:
        return name
    # A command can write a file without naming it. Then the page shows the file as a result, and not as an input.
    is_used_later = any(_mentions(other, name) for other in later)
    if is_used_later and not _MAKES_FILES.search(working[-1].command):
        return name
    return ""


def cat_fixture(step: ShownStep) -> ShownFile:
    shown = [line for line in step.expected if not is_ellipsis(line)]
    is_partial = len(shown) < len(step.expected)
    return ShownFile(step.line, step.shows_file, "\n".join(shown) + "\n", Role.FIXTURE, is_partial)


def _name_and_role(block: CodeBlock, previous_command: str) -> tuple[str, Role] | None:
    sentence = _last_sentence(block.lead)
    if block.directives.file:
        return block.directives.file, Role.FIXTURE
    if _FILE_NAME.fullmatch(block.title):
        is_output = previous_command and _WRITTEN.search(sentence) and block.title in sentence
        return block.title, Role.OUTPUT if is_output else Role.FIXTURE
    label = _bare_name(block.lead)
    name = label or _name_in(sentence)
    if not name or not _fits_language(name, block.language):
        return None
    words = _CODE_SPAN.sub(lambda span: "@" if span[1] == name else "_", " ".join(sentence.split()))
    # "To create `a.csv`:" introduces the code that does so.
    words = _PURPOSE.sub("", words)
    is_instruction = _INSTRUCTIONS.search(words)
    if previous_command and _WRITTEN.search(sentence):
        return name, Role.OUTPUT
    if _is_output_of(previous_command, name) and not is_instruction:
        return name, Role.OUTPUT
    if label:
        return name, Role.FIXTURE
    if (is_instruction or _PRESENTATIONS.search(words)) and not _EXCERPT.search(words):
        return name, Role.FIXTURE_UNLESS_IN_PROJECT
    return None


def _last_sentence(lead: str) -> str:
    return _SENTENCE_END.split(lead)[-1]


def _bare_name(lead: str) -> str:
    last_line = lead.rpartition("\n")[2].strip("*# ")
    name = _LABEL_START.sub("", last_line).strip("`*: ")
    return name if _FILE_NAME.fullmatch(name) else ""


def _name_in(sentence: str) -> str:
    names = set(filter(_FILE_NAME.fullmatch, _CODE_SPAN.findall(sentence)))
    if len(names) == 1 and sentence.endswith(":"):
        return str(names.pop())
    return ""


def _fits_language(name: str, language: str) -> bool:
    try:
        shown = _LANGUAGES.named(language)
    except HarnessError:
        return True
    own = _LANGUAGES.for_path(name)
    if own is not None:
        return own.family == shown.family
    # Settings files are often marked as TOML, or as a shell's, for their colours alone.
    return not shown.grammar or shown.family == _LANGUAGES.named("sh").family


def _is_output_of(command: str, name: str) -> bool:
    return bool(re.search(rf"(?:>|\s-o|--out[\w-]*)[= ]*{re.escape(name)}(?!\S)", command))


def _printed_file(step: ShownStep) -> str:
    words = step.command.partition(" #")[0].split()
    if words[:1] != ["cat"] or len(words) != 2 or step.skip or all(map(is_ellipsis, step.expected)):
        return ""
    name = words[1].strip("'\"")
    if not re.fullmatch(r"[\w.][\w./+-]*", name) or leaves_folder(name):
        return ""
    return name


def _mentions(step: ShownStep, name: str) -> bool:
    """By the file's own name, or by its folder's, as in `--out-dir build`."""
    names = [os.path.basename(name)]
    folder = os.path.dirname(os.path.normpath(name))
    if folder and not _only_looks(step):
        names.append(folder)
    text = "\n".join((step.command, *step.expected))
    if step.command.startswith("ls"):
        text = step.command
    return any(re.search(rf"(?<![\w.-]){re.escape(word)}(?![\w-]|[./]\w)", text) for word in names)


def _only_looks(step: ShownStep) -> bool:
    for command in simple_commands(step.command):
        if command.redirections or command.words[0] not in _ONLY_LOOKS:
            return False
    return True
