"""# Module: trials.manual.labels

## Spec
- `shown_file(block, previous_command)` reads a block as a file, if a directive, its title or the line above names one.

## Agentic Contracts
- A file that the text says a command wrote is checked, never written: writing it would hide the fault.
- A sentence is weaker evidence than a bare name, so it never replaces a file of the project.

## Evals
- labels_name_fixtures_and_outputs: bare names, sentences, excerpts and version numbers → the right role, or none
"""

import re

from module_harness.markup.manuals.blocks import CodeBlock
from module_harness.trials.manual.model import Role, ShownFile

_FILE_NAME = re.compile(r"[\w./~-]*\.[A-Za-z]\w{0,9}|(?:[\w.-]+/)*(?:Makefile|Dockerfile|Justfile)")
_CODE_SPAN = re.compile(r"(?:`+|\*\*)([^`*\s]+)(?:`+|\*\*)")
_WRITTEN = re.compile(
    r"(?i)\b(?:writes|wrote|creates|generates|generated|produces|resulting|will (?:now )?(?:create|write|"
    r"generate|produce|contain|look)|now (?:contains|holds|has|looks|reads))\b"
)
_EXCERPT = re.compile(r"(?i)\b(?:add|append|excerpt|snippet|section|run|runs|running|output|prints|usage|call)\b")
_SAVE = re.compile(r"(?i)\b(?:save|create|write|put|edit|change|replace)\b")
_INTRODUCES = re.compile(
    r"(?i)\b(?:file|contents?|contain\w*|given|named|called|start with|suppose|consider|here is)\b"
)


def shown_file(block: CodeBlock, previous_command: str) -> ShownFile | None:
    def shown(name: str, role: Role) -> ShownFile:
        return ShownFile(block.start + 1, name, "\n".join(block.lines).strip("\n") + "\n", role)

    def was_written(name: str) -> bool:
        named_as_output = re.search(rf"(?:>|\s-o|--out[\w-]*)[= ]*{re.escape(name)}(?!\S)", previous_command)
        return bool(named_as_output and not _SAVE.search(sentence)) or says_written

    sentence = re.split(r"(?<=[.!?])\s+(?=[A-Z])", block.lead)[-1]
    says_written = bool(previous_command and _WRITTEN.search(sentence))
    if block.directives.file:
        return shown(block.directives.file, Role.FIXTURE)
    if _FILE_NAME.fullmatch(title := block.title):
        return shown(title, Role.OUTPUT if says_written and title in sentence else Role.FIXTURE)
    label = re.sub(r"^(?::file:|[Ff]ile(?: ?name)?:? )", "", block.lead.rpartition("\n")[2].strip("*# "))
    if _FILE_NAME.fullmatch(name := label.strip("`*: ")):
        return shown(name, Role.OUTPUT if was_written(name) else Role.FIXTURE)
    names = {name for name in _CODE_SPAN.findall(sentence) if _FILE_NAME.fullmatch(name)}
    if len(names) != 1 or not sentence.endswith(":"):
        return None
    name, words = names.pop(), _CODE_SPAN.sub("", sentence)
    if was_written(name):
        return shown(name, Role.OUTPUT)
    is_file = _SAVE.search(words) or (_INTRODUCES.search(words) and not name.endswith((".sh", ".bash")))
    return shown(name, Role.FIXTURE_UNLESS_IN_PROJECT) if is_file and not _EXCERPT.search(words) else None
