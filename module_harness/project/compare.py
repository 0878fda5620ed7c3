"""# Module: project.compare

Presents a change as `diff --since` prints it.

## Spec
- `compare(scan, parts, name)` gives the entries that changed since the merge base, those that were confirmed, and the
  metrics on both sides.

## Agentic Contracts
- `compare` holds a renamed file against its old self. A page counts if it is tracked on either side.

## Evals
- renamed_file_changes_no_entry: `git mv`, then `diff --since` → no entry added or removed
"""

from collections.abc import Sequence

from module_harness.analysis.entry_changes import entry_changes, section_changes
from module_harness.analysis.metrics import add_up, metrics_of
from module_harness.index.snapshot import Snapshot
from module_harness.model.block import Block
from module_harness.model.results import Comparison, ConfirmedEntry, EntryChange
from module_harness.project.assess import Assessment, assess_silently
from module_harness.project.claim_changes import ClaimChanges
from module_harness.project.scan import Part, Scan
from module_harness.project.since import Change, open_change


def compare(scan: Scan, parts: Sequence[Part], name: str) -> Comparison:
    changes = [open_change(scan, part, name) for part in parts]
    entries: list[EntryChange] = []
    confirmed: list[ConfirmedEntry] = []
    totals_before = []
    totals_after = []
    for change in changes:
        now = assess_silently(change.part)
        confirmed += ClaimChanges(change, now).confirmed()
        pairs = _old_and_new_paths(change, now)
        for old_path, path in pairs:
            if old_path in change.changed_paths:
                old_block = _block(change.before, old_path)
                entries += entry_changes(change.part.prefix + path, old_block, _block(now.snapshot, path))
        old_paths = [old_path for old_path, _ in pairs if old_path in change.before.tree.paths]
        then = Assessment(change.before, old_paths, selection=change.part.selection)
        entries += _page_changes(change, then, now)
        totals_before.append(then.totals)
        totals_after.append(now.totals)
    entries.sort(key=lambda entry: entry.file)
    before = metrics_of(add_up(totals_before))
    after = metrics_of(add_up(totals_after))
    return Comparison(changes[0].commit, tuple(entries), before, after, tuple(confirmed))


def _old_and_new_paths(change: Change, now: Assessment) -> list[tuple[str, str]]:
    """Each asked file with the path that it had. A deleted file stands for itself."""
    pairs = {change.old_path(path): path for path in now.digests}
    moved = {*change.renamed, *change.renamed.values()}
    for path in change.changed_paths:
        if path in change.before.tree.paths and change.part.selection.covers(path) and path not in moved:
            pairs.setdefault(path, path)
    return list(pairs.items())


def _page_changes(change: Change, then: Assessment, now: Assessment) -> list[EntryChange]:
    pairs = {change.old_path(page): page for page in now.pages}
    for old_page in then.pages:
        pairs.setdefault(old_page, old_page)
    changes: list[EntryChange] = []
    for old_page, page in pairs.items():
        if old_page not in change.changed_paths:
            continue
        old_pages = then.ledger.pages
        pages = now.ledger.pages
        old_texts = {passage.text for passage in old_pages.passages.of(old_page)}
        texts = {passage.text for passage in pages.passages.of(page)}
        # A passage that is on both sides is no change, even if it is an entry on only one.
        removed = [entry.text for entry in old_pages.sort(old_page).entries if entry.text not in texts]
        added = [entry.text for entry in pages.sort(page).entries if entry.text not in old_texts]
        changes += section_changes(change.part.prefix + page, "page", removed, added)
    return changes


def _block(snapshot: Snapshot, path: str) -> Block | None:
    digest = snapshot.digests([path]).get(path)
    if digest is None or digest.summary is None:
        return None
    facts = snapshot.facts(path)
    return facts.block if facts else None
