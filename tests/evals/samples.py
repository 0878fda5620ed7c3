from module_harness import Project


def matched(workspace, files, *paths):
    """The rule that covers each eval, by module."""
    workspace.write(files)
    modules = Project(cache=False).coverage(paths).modules
    return {each.file.removeprefix("./"): [it.test and it.test.rule for it in each.evals] for each in modules}
