r"""# Module: trials.manual.skips

Knows the commands that a manual shows but that cannot be checked here.

## Spec
- `skip_reason(step, lead, earlier, allow_network)` says why a command should not be run, or is empty. `lead` is the
  text above its block.

## Agentic Contracts
- `skip_reason` is about what can be checked, and not about safety: the sandbox contains whatever does run.
- For `skip_reason` a word counts only as a program, so `echo sudo` runs, as does `grep '<b>'`. A network tool counts
  also behind another program, as in `timeout 5 ping example.com`, if a host follows it.

## Evals
- unrunnable_commands_are_skipped: installers, sudo, docker, other hosts, placeholders → each with its reason
- lookalikes_are_not_skipped: redirections, quoted markup, this host, those words as arguments → run
"""

import os
import re
from collections.abc import Sequence

from module_harness.syntax.commands import SimpleCommand, simple_commands, without_heredocs
from module_harness.trials.manual.model import ShownStep

_INSTALLERS = "|".join(
    (
        r"apt|apt-get|aptitude|dnf|yum|zypper|pacman|yay|apk|emerge|brew|flatpak|choco|scoop|winget",
        r"nix-env|conda|mamba|micromamba|easy_install|rustup|nvm|asdf",
        r"virtualenv|mkvirtualenv|uvx|pipx|add-apt-repository",
        r"(?:pip[\d.]*|uv pip|uv tool|uv python|pyenv|gem|cargo|go|bundle|composer|poetry|pipenv|pdm"
        r"|npm|pnpm|yarn|bun|make|pkg|port|snap|cabal|stack|opam|mise|dotnet tool|pre-commit|python\S* setup\.py) "
        r"(?:[-+]\S+ )*"
        r"(?:install|uninstall|binstall|add|upgrade|update|sync|develop|require|get|global|ci|i)",
        r"uv (?:add|sync|venv)|venv|ensurepip|yarn$|(?:source|\.) \S*/activate|deactivate",
    )
)
_PROGRAMS = {
    "needs root": re.compile(r"(?:sudo|doas|su|systemctl)(?: |$)"),
    "needs a container engine": re.compile(r"(?:docker|docker-compose|podman|nerdctl)(?: |$)"),
    "installs software": re.compile(rf"(?:{_INSTALLERS})(?: |$)"),
    "is interactive": re.compile(r"(?:vi|vim|nvim|nano|emacs|code|xdg-open|open|man|watch|\$EDITOR)(?: |$)"),
}
_LAUNCHER = re.compile(r"^(?:(?:python[\d.]*|py) -m |env (?:\w+=\S* )*)")
_PIPED_SCRIPT = re.compile(
    r"\b(?:curl|wget)\b.*\|\s*(?:\w*sh|python[\d.]*)(?: -(?![mc]).*|\s*)$|sh\b.*[$<]\((?:curl|wget)\b"
)

_TAKES_A_HOST = re.compile(r"dig|host|nslookup|whois|ping6?|trace(?:route|path)6?|mtr|nmap|ssh|sftp|telnet|ftp|nc|ncat")
_TAKES_A_URL = re.compile(r"curl|wget|https?|xh|aria2c")
_COPIES_FROM_A_HOST = re.compile(r"git|hg|svn|scp|rsync")
_GIT_VERBS_THAT_CONNECT = ("clone", "fetch", "pull", "push", "ls-remote", "submodule")
_THIS_HOST = re.compile(r"(?:\w+://)?(?:[^/@]*@)?(?:localhost\b|127\.|0\.0\.0\.0|\[?::1\b|:\d|/|\$)")
_HOST = re.compile(r"\w+://|@?(?:[\w.-]+@)?(?:[a-z0-9][\w-]*\.)+(?:[a-z]{2,}|\d+)|[0-9a-f]*:[0-9a-f]*:", re.IGNORECASE)
_REMOTE_PATH = re.compile(r"\w+://|[\w.@-]{2,}:")

_QUOTED = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<!\S)#.*""")
_PRINTED = re.compile(r"\b(?:echo|printf) [^|;&\n]*")
_PLACEHOLDER = re.compile(r"(?<!<)<[A-Za-z][\w ./|:=-]*(?<! )(?<! \d)>(?![A-Za-z0-9])")
_SYNOPSIS = re.compile(
    r"(?<!\S)\[(?:-+[A-Za-z]|[A-Z]{3}|options|flags|args)[^\]]*\]|(?<!\S)(?:[A-Z]*\.\.\.|…)(?!\S)|\bpath/to/"
)
_QUOTED_PLACEHOLDER = re.compile(r"<(?:[A-Z]+(?:[_-][A-Z]+)+|(?i:your)[\w -]*|TOKEN|KEY)>")
_FOR_WINDOWS = re.compile(
    r"(?i)[*_]*(?:or,? )?(?:(?:on|for|in|using|with) )?(?:windows|powershell)(?: \((?!wsl).*\))?[*_:]*"
)


def skip_reason(step: ShownStep, lead: str, earlier: Sequence[ShownStep], allow_network: bool) -> str:
    commands = simple_commands(step.command)
    text = without_heredocs(step.command).replace("\\\n", " ")
    spellings = [_spelling(command) for command in commands]
    for reason, pattern in _PROGRAMS.items():
        if any(map(pattern.match, spellings)):
            return reason
    if _PIPED_SCRIPT.search(text) and not _PRINTED.match(text):
        return "runs a downloaded script"
    placeholder = _placeholder(text)
    if placeholder:
        return f"has a placeholder, {placeholder[0]}"
    if not allow_network and any(_names_another_host(command.argv) for command in commands):
        return "needs the network (--allow-network)"
    if _FOR_WINDOWS.fullmatch(lead):
        return "is for Windows"
    if _shows_typing(step):
        return "is interactive"
    if earlier and earlier[-1].skip and _depends_on(text, earlier[-1]):
        return "depends on the skipped command before it"
    return ""


def _spelling(command: SimpleCommand) -> str:
    program, *arguments = command.argv or [""]
    return _LAUNCHER.sub("", " ".join([os.path.basename(program), *arguments]))


def _placeholder(text: str) -> re.Match[str] | None:
    unquoted = _QUOTED.sub("''", text)
    in_brackets = _PLACEHOLDER.search(unquoted) or _QUOTED_PLACEHOLDER.search(text)
    return in_brackets or _SYNOPSIS.search(_PRINTED.sub("", unquoted))


def _names_another_host(argv: list[str]) -> bool:
    if argv[:1] in (["echo"], ["printf"]):
        return False
    for position, word in enumerate(argv):
        program = os.path.basename(word)
        operands = [argument for argument in argv[position + 1 :] if not argument.startswith("-")]
        if _is_elsewhere(program, operands, is_first_word=position == 0):
            return True
    return False


def _is_elsewhere(program: str, operands: list[str], *, is_first_word: bool) -> bool:
    if program == "git" and not set(operands[:3]).intersection(_GIT_VERBS_THAT_CONNECT):
        return False
    others = [operand for operand in operands if not _THIS_HOST.match(operand)]
    if _COPIES_FROM_A_HOST.fullmatch(program):
        return any(map(_REMOTE_PATH.match, others))
    if not _TAKES_A_HOST.fullmatch(program) and not _TAKES_A_URL.fullmatch(program):
        return False
    if any("://" in operand and _HOST.match(operand) for operand in others):
        return True
    # Beside this host, a word with a dot is more likely a file, as in `curl localhost -o a.json`.
    if any(_THIS_HOST.match(operand) and not operand.startswith("/") for operand in operands):
        return False
    if is_first_word and _TAKES_A_HOST.fullmatch(program):
        return not all(operand.isdigit() for operand in others)
    return any(map(_HOST.match, others))


def _shows_typing(step: ShownStep) -> bool:
    if any(line.startswith(("^C", "^D")) for line in step.expected):
        return True
    is_bare_program = len(step.command.split()) == 1
    return is_bare_program and any(line.startswith(">>> ") for line in step.expected)


def _depends_on(text: str, previous: ShownStep) -> bool:
    # The private copy stands in for a clone.
    enters_clone = text.startswith("cd ") and previous.command.startswith("git clone")
    return enters_clone or text.startswith(("echo $?", 'echo "$?'))
