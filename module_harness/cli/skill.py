"""# Module: cli.skill

## Spec
- `install` copies the agent skill for the project or the user, and on request adds the hook to Claude Code.

## Agentic Contracts
- The hook goes in first, so that settings that cannot be read stop the command before anything is written.

## Evals
- skill_is_installed_for_every_agent: from a subfolder → valid copies in `.agents` and `.claude` at the root
- user_install_stays_in_the_home_folder: `--user --hook` → nothing in the project
"""

import os
from pathlib import Path
from typing import Annotated

import typer

from module_harness.install.claude_hook import add_hook, hook_command
from module_harness.install.skill import install_skill
from module_harness.model.errors import ExitCode
from module_harness.workspace.root import find_root

_HELP = """Install the agent skill that writes and audits blocks.

\b
Examples:
  module-harness skill install --hook
"""

app = typer.Typer(rich_markup_mode=None, help=_HELP)


@app.command()
def install(
    user: Annotated[bool, typer.Option("--user", help="Install for all your projects, not for this one.")] = False,
    hook: Annotated[bool, typer.Option("--hook", help="Also have Claude Code check each edit.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace files that have local edits.")] = False,
) -> None:
    """Copy the skill into .agents/skills and .claude/skills, or bring it up to date.

    A file with local edits is kept, and the status is then 1.

    \b
    Examples:
      module-harness skill install
      module-harness skill install --user --hook
    """
    root = None if user else find_root()
    base = Path(root) if root else Path.home()
    claude = Path((user and os.environ.get("CLAUDE_CONFIG_DIR")) or base / ".claude")
    if hook:
        print(add_hook(claude / "settings.json", hook_command(root)).line)
    has_edits = False
    for folder in (base / ".agents", claude):
        for outcome in install_skill(folder / "skills" / "module-harness", force=force):
            print(outcome.line)
            has_edits |= outcome.action == "kept"
    print("\nNext, in your agent: /module-harness batch .")
    raise typer.Exit(ExitCode.FINDINGS if has_edits else ExitCode.OK)
