"""Reading and writing blocks given as text."""

from module_harness import HarnessUpdate
from module_harness.languages.registry import Registry
from module_harness.markup.export import to_harness
from module_harness.rewrite.plan import strip_block, write_block
from module_harness.syntax.reading import read_head

LANGUAGES = Registry()

ODD = """Summary.

# Module:   store

## Spec (draft)
* `open` opens,
      oddly
  wrapped
*   `close` closes

```text
- no entry
```

## Design
Notes stay.

## Tests
1. **opens_twice** — again → same
<!-- and so do comments -->"""


def rust(markup):
    return "".join(f"//! {line}".rstrip() + "\n" for line in markup.split("\n"))


def block_of(text, language="rust"):
    return read_head(text.encode(), LANGUAGES.named(language)).block


def harness_of(text, language="rust"):
    return to_harness(block_of(text, language))


def written(text, language="rust", **keys):
    return write_block(text.encode(), LANGUAGES.named(language), HarnessUpdate(**keys)).decode()


def stripped(text, language="rust"):
    return strip_block(text.encode(), LANGUAGES.named(language)).decode()
