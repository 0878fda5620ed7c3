r"""# Module: trials.manual.skips

## Spec
- `skip_reason(step, earlier, allow_network)` says why a command should not be run, or nothing.

## Agentic Contracts
- This is about what can be checked, and not about safety: the sandbox contains whatever does run.
- A word counts only as a program, so `echo sudo` and `grep '<b>'` run.

## Evals
- unrunnable_commands_are_skipped: installers, sudo, docker, piped scripts, placeholders → each with its reason
- lookalikes_are_not_skipped: redirections, quoted markup, those words as arguments → run
"""

import os
import re
from collections.abc import Sequence

from module_harness.trials.manual.model import ShownStep
from module_harness.trials.manual.shell_syntax import Simple, simple_commands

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
_DOWNLOAD = re.compile(r"(?:curl|wget|git clone) .*?(?:\w://|git@)(?!localhost|127\.|0\.0\.0\.0|\[::1|/|\$)")
_PIPED_SCRIPT = re.compile(
    r"\b(?:curl|wget)\b.*\|\s*(?:\w*sh|python[\d.]*)(?: -(?![mc]).*|\s*)$|sh\b.*[$<]\((?:curl|wget)\b"
)
_QUOTED = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.|(?<!\S)#.*""")
_PLACEHOLDER = re.compile(r"(?<!<)<[A-Za-z][\w ./|:=-]*(?<! )(?<! \d)>(?![A-Za-z0-9])")
_SYNOPSIS = re.compile(
    r"(?<!\S)\[(?:-+[A-Za-z]|[A-Z]{3}|options|flags|args)[^\]]*\]|(?<!\S)(?:[A-Z]*\.\.\.|…)(?!\S)|\bpath/to/"
)
_QUOTED_PLACEHOLDER = re.compile(r"<(?:[A-Z]+(?:[_-][A-Z]+)+|(?i:your)[\w -]*|TOKEN|KEY)>")


def skip_reason(step: ShownStep, earlier: Sequence[ShownStep], allow_network: bool) -> str:
    commands = [_spelling(command) for command in simple_commands(step.command)]
    text = step.command.partition("\n")[0] if "<<" in step.command else step.command.replace("\\\n", " ")
    unquoted = _QUOTED.sub("''", text)
    for reason, pattern in _PROGRAMS.items():
        if any(map(pattern.match, commands)):
            return reason
    prints = text.startswith(("echo ", "printf "))
    if _PIPED_SCRIPT.search(text) and not prints:
        return "runs a downloaded script"
    placeholder = _PLACEHOLDER.search(unquoted) or _QUOTED_PLACEHOLDER.search(text)
    if placeholder := placeholder or (None if prints else _SYNOPSIS.search(unquoted)):
        return f"has a placeholder, {placeholder[0]}"
    if not allow_network and any(map(_DOWNLOAD.match, commands)):
        return "needs the network (--allow-network)"
    if any(line.startswith(("^C", "^D")) for line in step.expected) or (
        len(commands) == 1 and " " not in commands[0] and any(line.startswith(">>> ") for line in step.expected)
    ):
        return "is interactive"
    if earlier and earlier[-1].skip:
        # The private copy stands in for a clone.
        enters_clone = text.startswith("cd ") and earlier[-1].command.startswith("git clone")
        if enters_clone or text.startswith(("echo $?", 'echo "$?')):
            return "depends on the skipped command before it"
    return ""


def _spelling(command: Simple) -> str:
    program, *arguments = command.argv or [""]
    text = " ".join([os.path.basename(program), *arguments])
    return re.sub(r"^(?:(?:python[\d.]*|py) -m |env (?:\w+=\S* )*)", "", text)
