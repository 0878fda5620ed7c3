"""# Module: workspace.content

Names a file's bytes by their hash.

## Spec
- `content_hash(data)` gives twelve bytes that stand for the data.

## Agentic Contracts
- It imports nothing of the index, so the edit hook can use it.

## Evals
- fresh_checkout_reuses_a_kept_folder: same bytes, new files → nothing is parsed
  (test: test_fresh_checkout_reuses_a_kept_folder)
"""

from hashlib import blake2b


def content_hash(data: bytes) -> bytes:
    return blake2b(data, digest_size=12).digest()
