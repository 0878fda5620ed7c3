"""Checks entries against small projects."""

from module_harness import HarnessUpdate, Project

RULES = ("stale-mention", "wrong-signature", "wrong-value")


def write(folder, files, spec, contracts=()):
    """The first file gets the block."""
    (folder / "module-harness.toml").touch()
    for name, code in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code)
    path = folder / next(iter(files))
    Project(folder).format(path, HarnessUpdate("m", tuple(spec), tuple(contracts), ())).save()
    return path


def false_ones(folder, files, quotes):
    """Those of some quotes that draw a finding, each as the only entry."""
    return [quote for quote in quotes if refuted(folder, files, [f"`{quote}` works."])]


def refuted(folder, files, spec, contracts=()):
    path = write(folder, files, spec, contracts)
    project = Project(folder, cache=False)
    findings = [finding for finding in project.check([folder]).findings if finding.rule in RULES]
    said_alone = project.check_file(path) + project.check_file(path, follow_names=True)
    alone = {(complaint.rule, complaint.subject) for _, complaint in said_alone if complaint.rule in RULES}
    assert alone <= {(finding.rule, finding.subject) for finding in findings}
    return findings
