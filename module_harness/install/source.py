"""# Module: install.source

Finds where a CI job can install this tool from.

## Spec
- `find_source(given)` is what pip can install this tool from: `given`, or else where this copy came from.
  It is a URL, or the absolute path of a folder or archive.

## Agentic Contracts
- `find_source` never gives a bare name, which on a package index could be a stranger's code.
- A copy that was installed from a clone gives that clone's `origin` and commit, without any password in the URL. If
  the origin is no remote URL, it gives the folder.

## Evals
- source_is_where_this_copy_came_from: git, archive, clone or folder → a requirement for each
- bare_name_is_no_source: `--source module-harness`, or no record of the install → exit 2
"""

import json
import os
import re
from importlib.metadata import distribution
from urllib.parse import urlsplit
from urllib.request import url2pathname

from module_harness.model.errors import HarnessError
from module_harness.workspace.git import Git

_ARCHIVES = (".whl", ".zip", ".tar.gz", ".tgz")
_EXAMPLE = "such as git+https://example.com/module-harness.git@v0.3.0"


def find_source(given: str | None) -> str:
    if given is None:
        return _own_source()
    url = _url(given)
    if url:
        return url
    # The bare name reads as a package's, even where a folder has it.
    if not os.path.exists(given) or given == "module-harness":
        raise HarnessError(f"--source {given}: give a URL, {_EXAMPLE}, or the path of a copy, such as ./tools/copy")
    return os.path.abspath(given)


def _own_source() -> str:
    record = json.loads(distribution("module-harness").read_text("direct_url.json") or "{}")
    if "url" not in record:
        raise HarnessError(f"this copy does not record where it came from; give --source, {_EXAMPLE}")
    url: str = record["url"]
    fragment = f"#subdirectory={record['subdirectory']}" if "subdirectory" in record else ""
    vcs = record.get("vcs_info")
    if vcs:
        return f"{vcs['vcs']}+{url}@{vcs['commit_id']}{fragment}"
    if not url.startswith("file:"):
        return url + fragment
    path = url2pathname(urlsplit(url).path)
    return _upstream(path) or path


def _upstream(folder: str) -> str | None:
    if not os.path.exists(os.path.join(folder, ".git")):
        return None
    git = Git(folder)
    origin = git.answer("config", "--get", "remote.origin.url") or ""
    commit = git.head()
    url = _url(_without_secrets(origin))
    if url and url.startswith("git+") and commit:
        return f"{url}@{commit}"
    return None


def _without_secrets(url: str) -> str:
    # Over HTTP even the user's name can be a token.
    url = re.sub(r"^(https?://)[^/]*@", r"\1", url)
    return re.sub(r"(://[^/:]*):[^/]*(?=@)", r"\1", url)


def _url(text: str) -> str | None:
    scp = re.fullmatch(r"([\w.-]+@[\w.-]+):(?!//)/?(.+)", text)
    if scp:
        return f"git+ssh://{scp[1]}/{scp[2]}"
    scheme = re.match(r"[\w+]+(?=://)", text)
    if scheme is None:
        return None
    is_ready = "+" in scheme[0] or scheme[0] == "file" or urlsplit(text).path.endswith(_ARCHIVES)
    return text if is_ready else f"git+{text}"
