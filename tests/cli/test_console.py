import os
import pty
import subprocess
import sys


def test_progress_bar_shows_only_on_a_terminal():
    program = "from module_harness.cli.console import progress\nwith progress('Reading') as advance: advance(1, 2)"
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).stderr == b""
    screen, terminal = pty.openpty()
    subprocess.run([sys.executable, "-c", program], stderr=terminal, env={**os.environ, "TERM": "xterm"}, check=True)
    assert b"Reading" in os.read(screen, 65536)
