"""# Module: index.index

Opens the stores and tables that a project's scans share.

## Spec
- `Index(folder)` keeps its files in a folder, or with None in memory. `Index.tables(workspace)` gives the same tables
  for the same project, so a server reads them once.

## Agentic Contracts
- `Index.tables` gives other tables once the settings count other visibilities, and opens another store for other
  language data.

## Evals
- changed_settings_are_a_miss: `also-public` added → the new symbols count at once
"""

from module_harness.index.location import index_file, index_version
from module_harness.index.store import Store
from module_harness.index.tables import Tables
from module_harness.workspace.workspace import Workspace


class Index:
    """All that is remembered, of any number of projects."""

    def __init__(self, folder: str | None) -> None:
        self._folder = folder
        self._stores: dict[str, Store] = {}
        self._tables: dict[tuple[str, str], Tables] = {}

    def tables(self, workspace: Workspace) -> Tables:
        version = index_version(workspace.languages)
        if version not in self._stores:
            path = index_file(self._folder, version) if self._folder else None
            self._stores[version] = Store(path)
        project_key = " ".join([*workspace.settings.levels, workspace.root])
        if (version, project_key) not in self._tables:
            self._tables[version, project_key] = Tables(self._stores[version], project_key)
        return self._tables[version, project_key]
