"""
# Module: shipping

## Spec
- `fee(total)` is the cost of sending an order, in cents.

## Agentic Contracts
- An order of 5000 cents or more ships free.

## Evals
- small_order_pays: 1000 cents → 495
"""

from prices import FLAT_FEE, FREE_FROM


def fee(total):
    if total >= FREE_FROM:
        return 0
    return FLAT_FEE
