"""Programs and short cuts for the tests of the runner."""

import os


def write_program(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{text}\n")
    path.chmod(0o755)


def put_on_path(monkeypatch, *folders):
    monkeypatch.setenv("PATH", os.pathsep.join([*map(str, folders), os.environ["PATH"]]))


def output_of(case_folder, command, **options):
    return case_folder.run(command, **options).last.stdout.decode()
