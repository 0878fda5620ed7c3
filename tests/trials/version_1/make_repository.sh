#!/bin/sh
# Makes, in the working folder, the very commits that the stored task names.
set -eu
export GIT_AUTHOR_NAME=test GIT_AUTHOR_EMAIL=test@example.com GIT_AUTHOR_DATE=2020-01-01T00:00:00Z
export GIT_COMMITTER_NAME=test GIT_COMMITTER_EMAIL=test@example.com GIT_COMMITTER_DATE=2020-01-01T00:00:00Z
git init -q -b main
mkdir tests
printf '"""\n## Spec\n- `zero()` is 0.\n"""\ndef zero(): return 0\n' > calc.py
echo 'import calc; assert calc.zero() == 0' > tests/test_zero.py
git add calc.py tests
git commit -q -m Start
echo 'def one(): return 1' >> calc.py
echo 'import calc; assert calc.one() == 1' > tests/test_one.py
git add calc.py tests
git commit -q -m 'Add one'
