"""# Module: project.titles

Chooses the name that a new block gives its module.

## Spec
- `module_title(path, language)` is the file's stem, or its folder's name if the file stands for that. The top index
  file of a package, such as `src/lib.rs`, takes the name in the package's manifest.

## Agentic Contracts
- Without a manifest that can be read, `module_title` names an index file in `src` after the folder above that.

## Evals
- top_index_file_is_named_after_its_package: `src/lib.rs`, `src/index.ts` → the name in the manifest
- package_without_a_readable_manifest_is_named_after_its_folder: broken, nameless or missing → the folder above `src`
"""

import json
import os
import tomllib
from pathlib import Path

from module_harness.evals.file_names import own_name
from module_harness.model.language import Language

_SOURCE_FOLDERS = ("src", "lib", "source")


def module_title(path: str, language: Language) -> str:
    file = Path(os.path.abspath(path))
    name = own_name(file.as_posix(), language)
    if file.stem not in language.index_files:
        return name
    package = file.parent
    if package.name in _SOURCE_FOLDERS:
        package = package.parent
    for manifest in language.package_manifests:
        declared = _declared_name(package / manifest)
        if declared:
            return declared
    # Away from a manifest, `lib` and `source` can be the names of modules.
    if name == "src" and package.name:
        return package.name
    return name


def _declared_name(manifest: Path) -> str | None:
    parse = tomllib.loads if manifest.suffix == ".toml" else json.loads
    try:
        content = parse(manifest.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError):
        return None
    match content:
        case {"name": str(name)} | {"package": {"name": str(name)}} | {"project": {"name": str(name)}}:
            return name.strip()
    return None
