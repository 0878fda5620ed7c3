"""# Module: markup.manuals.prompts

Tells whether a literal block holds commands for a shell, or the output of those before it.

## Spec
- `prompt_sign(block)` is the `$`, `%`, `>` or `❯` of a block that shows a session, or None. `PROMPT` matches a prompt
  at the start of a line, with its sign as the group `sign`.
- `is_script(block)` is true of a block whose lines are commands with no prompt.
  `holds_commands(block)` is true of both kinds. `looks_like_a_command(text)` is a guess, for text with no label.
- `shows_output(block)` is true if a block is introduced as output, or is plain text or data straight after another.

## Agentic Contracts
- `prompt_sign` goes by a block's first line that is no comment, so a later `% Total` does not change a `$` session.
- Without a `run` directive, `is_script` is true only of a shell fence, and not of one that lists a script with a `#!`
  line.
- Without a `run` directive, `prompt_sign` finds no `>` or `%` in a block that is introduced as output, since programs
  print such lines. Outside a shell fence, `>` is a prompt only before something like a command.

## Evals
- other_languages_are_not_run: Python, TeX and PowerShell fences, a script listing → no steps
- angle_before_other_text_is_no_prompt: a quotation, an interpreter's session, npm's output → no commands
"""

import re

from module_harness.markup.manuals.blocks import CodeBlock

_VIRTUAL_ENVIRONMENT = r"\([\w.-]+\) ?"
_USER_AND_FOLDER = r"\[?[\w.-]+@[\w.-]+[: ][^\s$%]* ?|~[^\s$%]* ?"
# `>` stands alone, or the line `me@host:a > b` of some output would be a command.
PROMPT = re.compile(rf"(?:{_VIRTUAL_ENVIRONMENT})?(?:(?:{_USER_AND_FOLDER})(?!>))?(?P<sign>[$%❯>])(?:\s+|$)")

_SHELLS = ("sh", "bash", "shell", "zsh", "ksh", "shellscript", "shell-script")
_SESSIONS = re.compile(r"|console|term(inal)?|te?xt|plain(text)?|none|(sh|shell|bash)[-_]?session")
_COMMAND = re.compile(r"(?:[A-Z_]+=\S* )*[a-z./~][\w./+-]*(?: +[-\w'\"./<>\[$|~*]|$)", re.MULTILINE)
_CODE = re.compile(r"(?:from|import|def|class|let|const|var|fn|select|create|insert) |\S+ <- ")
_OUTPUT_LANGUAGES = re.compile(r"json[lc5]?|ndjson|ya?ml|[ct]sv|xml|log|diff")
_OUTPUT_LEAD = re.compile(
    r"[*_]*(?:(?:the |expected )?output(?: is)?|result|(?:this |it |which )?(?:will |should )?(?:prints?|outputs?)"
    r"|you (?:should|will) see)[*_]*:*[*_]*",
    re.IGNORECASE,
)


def prompt_sign(block: CodeBlock) -> str | None:
    prompt = PROMPT.match(_first_line(block))
    if prompt and _is_a_shells(prompt, block):
        return prompt["sign"]
    # A session may start with a remark, or with the output of something earlier.
    if block.language in (*_SHELLS, "console") and any(line.startswith("$ ") for line in block.dedented().lines):
        return "$"
    return None


def is_script(block: CodeBlock) -> bool:
    if prompt_sign(block):
        return False
    if block.directives.run:
        return True
    is_listing = block.text.lstrip().startswith("#!")
    return block.language in _SHELLS and not is_listing and not _is_called_output(block)


def holds_commands(block: CodeBlock) -> bool:
    return not block.directives.file and (is_script(block) or prompt_sign(block) is not None)


def looks_like_a_command(text: str) -> bool:
    return bool(_COMMAND.match(text)) and not _CODE.match(text)


def shows_output(block: CodeBlock) -> bool:
    if holds_commands(block) or block.directives.skip or block.directives.file:
        return False
    if _is_called_output(block):
        return True
    is_text_or_data = _SESSIONS.fullmatch(block.language) or _OUTPUT_LANGUAGES.fullmatch(block.language)
    return bool(is_text_or_data) and not block.lead and not block.title


def _is_a_shells(prompt: re.Match[str], block: CodeBlock) -> bool:
    if block.directives.run:
        return True
    if prompt["sign"] in ">%" and _is_called_output(block):
        return False
    if block.language in _SHELLS:
        return True
    # `>` also starts a quotation, the prompt of many interpreters, and npm's output.
    if prompt["sign"] == ">" and not looks_like_a_command(prompt.string[prompt.end() :]):
        return False
    return bool(_SESSIONS.fullmatch(block.language))


def _is_called_output(block: CodeBlock) -> bool:
    return block.language == "output" or bool(_OUTPUT_LEAD.fullmatch(block.lead))


def _first_line(block: CodeBlock) -> str:
    """The first that is neither blank nor a comment."""
    for line in map(str.strip, block.lines):
        if line and not line.startswith("#"):
            return line
    return ""
