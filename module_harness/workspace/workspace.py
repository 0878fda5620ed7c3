"""# Module: workspace.workspace

What is known of a project before any of its source is read.

## Spec
- `load_workspace(root, overlay)` gives a project's `Workspace`: its root, settings and languages.
- `Workspace.language(path, data)` goes by a file's name, and then by its shebang.
- `Workspace.read(path, data, language)` gives one named file's bytes and language, and refuses a file in no language.

## Agentic Contracts
- `load_workspace` reads only the settings. A project's own languages are read when they are first needed.

## Evals
- unknown_language_is_named: `notes.xyz` → one line with the file and the remedy
"""

import os
from typing import NamedTuple

from module_harness.languages.registry import Registry
from module_harness.model.errors import HarnessError
from module_harness.model.language import Language
from module_harness.workspace.files import Overlay, read_source
from module_harness.workspace.root import STATE_FOLDER
from module_harness.workspace.settings import Settings, load_settings

_BUILT_IN = Registry()


class Workspace(NamedTuple):
    """A project's root, settings and languages."""

    root: str
    settings: Settings
    settings_file: str
    languages: Registry

    def language(self, path: str, data: bytes) -> Language | None:
        return self.languages.for_path(path) or self.languages.for_shebang(data)

    def read(self, path: str, data: bytes | None = None, language: str | None = None) -> tuple[bytes, Language]:
        if data is None:
            data = read_source(path)
        if language:
            return data, self.languages.named(language)
        found = self.language(path, data)
        if found is None:
            raise HarnessError("not in a known language; `module-harness languages` lists them")
        return data, found


def load_workspace(root: str, overlay: Overlay | None = None) -> Workspace:
    settings, settings_file = load_settings(root, overlay or {})
    own_languages = os.path.join(root, STATE_FOLDER, "grammars")
    if os.path.isdir(own_languages):
        return Workspace(root, settings, settings_file, Registry(own_languages))
    return Workspace(root, settings, settings_file, _BUILT_IN)
