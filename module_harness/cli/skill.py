"""# Module: cli.skill

The `skill install` command, which teaches a coding agent to keep harnesses.

## Spec
- `install` copies the agent skill for the project or the user, and on request adds the hook to each named agent.

## Agentic Contracts
- `install` reads every named agent's settings first, so a wrong name or unreadable settings stop it before anything
  is written.

## Evals
- skill_is_installed_for_every_agent: from a subfolder → valid copies in `.agents` and `.claude` at the root
- user_install_stays_in_the_home_folder: `--user --hook` → nothing in the project
- mistake_installs_nothing: unknown agent, `--agent` alone, or one bad file of two → exit 2, and no file
"""

from pathlib import Path
from typing import Annotated

import typer

from module_harness.install.agents import AGENTS, settings_file
from module_harness.install.hook import PlannedHook, plan_hook
from module_harness.install.skill import install_skill
from module_harness.model.errors import ExitCode, HarnessError
from module_harness.workspace.root import find_root

_HELP = """Install the agent skill that writes and audits harnesses.

\b
Examples:
  module-harness skill install --hook
"""

app = typer.Typer(rich_markup_mode=None, help=_HELP)


@app.command()
def install(
    user: Annotated[bool, typer.Option("--user", help="Install for all your projects, not for this one.")] = False,
    hook: Annotated[bool, typer.Option("--hook", help="Also have the agent check each edit.")] = False,
    agents: Annotated[
        list[str] | None,
        typer.Option(
            "--agent", metavar="NAME", help=f"Whose hook: {', '.join(AGENTS)}. Repeatable. By default, Claude Code's."
        ),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace files that have local edits.")] = False,
) -> None:
    """Copy the skill into .agents/skills and .claude/skills, or bring it up to date.

    A file with local edits is kept, and the status is then 1.

    \b
    Examples:
      module-harness skill install
      module-harness skill install --user --hook
      module-harness skill install --hook --agent codex --agent cursor
    """
    if agents and not hook:
        raise HarnessError("`--agent` says whose hook to install, so it needs `--hook`; the skill is the same for all")
    root = None if user else find_root()
    base = Path(root) if root else Path.home()
    claude_folder = settings_file(AGENTS["claude"], root).parent
    if hook:
        plans = _plan_hooks(agents or [], root)
        for plan in plans:
            print(plan.save().line)
    has_edits = False
    for folder in (base / ".agents", claude_folder):
        for outcome in install_skill(folder / "skills" / "module-harness", force=force):
            print(outcome.line)
            if outcome.action == "kept":
                has_edits = True
    print("\nNext, in your agent: /module-harness batch .")
    raise typer.Exit(ExitCode.FINDINGS if has_edits else ExitCode.OK)


def _plan_hooks(agents: list[str], root: str | None) -> list[PlannedHook]:
    if not agents:
        return [plan_hook(None, root)]
    return [plan_hook(name, root) for name in dict.fromkeys(agents)]
