from tests.trials.manual.samples import (
    parse,
)


def test_nested_fences_keep_their_lines():
    text = """\
1. First:

   ```console
   $ a
   ```

> ```sh
> b
> ```

!!! note
    Text.

    ```console
    $ c
    ```

<!--
```sh
hidden
```
-->

````markdown
<!-- harness: skip -->
```sh
shown
```
````
Write `<!-- harness: skip -->` to skip.

```sh
d
```
"""
    steps = parse(text).steps
    assert [(step.line, step.command, step.place.margin, step.skip) for step in steps] == [
        (4, "a", "   ", ""),
        (8, "b", "> ", ""),
        (15, "c", "    ", ""),
        (33, "d", "", ""),
    ]
