import json

import pytest

from module_harness.hook.tools import paths_written

PATCH = """*** Begin Patch
*** Add File: new: file.py
+*** Add File: quoted.py
*** Update File: old.py
*** Move to: src/moved.py
@@ def load():
 *** Update File: context.py
-    pass
+    return 1
*** Delete File: gone.py
*** Update File: /top/kept.py
@@
+x = 1
*** End of File
*** End Patch
"""


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_patch_names_every_file_that_it_writes(line_end):
    written = paths_written({"command": PATCH.replace("\n", line_end)})
    assert written == ["new: file.py", "old.py", "src/moved.py", "gone.py", "/top/kept.py"]


@pytest.mark.parametrize(
    "arguments",
    [
        {"file_path": "a.py", "content": PATCH},
        {"filePath": "a.py"},
        {"command": "str_replace", "path": "a.py"},
        json.dumps({"path": "a.py"}),
        {"replacements": [{"filePath": "a.py"}]},
        "*** Begin Patch\n*** Update File: a.py\n*** End Patch",
        {"input": "*** Begin Patch\n*** Update File: a.py\n*** End Patch"},
    ],
)
def test_arguments_are_read_in_each_form(arguments):
    assert paths_written(arguments) == ["a.py"]
