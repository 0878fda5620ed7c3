import subprocess
import sys


def test_only_a_crash_is_not_survived(tmp_path):
    program = (
        "import os; from module_harness.syntax.rehearsal import survives\n"
        "print(survives(os.abort), survives(lambda: 1 / 0), survives(lambda: os.write(2, b'noise')))"
    )
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("False True True\n", "")
