"""# Module: rules.quote_rules

The rules for quotes that the code proves false.

## Spec
- `QUOTE_RULES` turn each of a file's faults into a complaint about a stale name, a wrong signature or a wrong value. A
  mild fault is only a warning.

## Agentic Contracts
- `QUOTE_RULES` do not judge quotes: each only words the faults of its kind.

## Evals
- stale_name_says_where_it_went: function moved to another file → that file and line
  (test: test_stale_name_says_where_it_went)
"""

from collections.abc import Iterator, Sequence

from module_harness.model.digest import Complaint, Severity
from module_harness.model.outline import Fault
from module_harness.rules.rule import Lookup, Scope

QUOTE_RULES: Scope[Sequence[Fault]] = Scope()

_MEND_A_NAME = "rename or remove it, or qualify it with its module"


def _say_where_it_is_defined(lookup: Lookup, path: str, complaint: Complaint) -> Complaint:
    home = lookup.definitions.find_symbol(complaint.subject, path)
    if home is None:
        return complaint
    file, line = home
    # What has moved was not renamed.
    message = f"{complaint.message}; it is defined in {lookup.prefix}{file}:{line}"
    return complaint._replace(message=message, help=_MEND_A_NAME, fix=None)


@QUOTE_RULES.rule("error", suggest=_say_where_it_is_defined)
def _stale_mention(faults: Sequence[Fault]) -> Iterator[Complaint]:
    """The Spec or the Contracts describe something that the code does not have.

    A wrong harness is worse than none: a reader will call what it describes. A name is checked only when an entry
    claims it: in a code span that opens the entry, as an unqualified call, or as a member of one of the project's
    types. Inherited members, the rest of a Go package, a C++ header and re-exports all count as having it.

    Rename or remove the entry. To refer to another module's symbol, qualify it, as in `other.load()`.
    """
    yield from _complaints(faults, "name", _MEND_A_NAME)
    yield from _complaints(faults, "excuse", "remove the excuse")


@QUOTE_RULES.rule("error")
def _wrong_signature(faults: Sequence[Fault]) -> Iterator[Complaint]:
    """An entry quotes a call that fits no signature in the code.

    A reader will call it as it is quoted. The quote leaves out a required parameter, has too many, has them in another
    order, or gives another literal default. Another name for a parameter is an error where callers can pass it by
    name, and otherwise a warning.

    Quote the real parameters, and read the rest of the entry again. Optional ones may be left out, `…` stands for any
    others, and empty brackets claim nothing. `check --fix` mends a default or a name.
    """
    yield from _complaints(faults, "signature", "quote the real parameters, or write `…` for those left out")


@QUOTE_RULES.rule("error")
def _wrong_value(faults: Sequence[Fault]) -> Iterator[Complaint]:
    """An entry quotes a constant with a value that it does not have.

    A reader will rely on the number in the harness. Only literals are compared, so `1_000` equals `1000`, and
    a constant that is worked out is never a finding.

    Quote the real value, or only the name. `check --fix` puts the real value in.
    """
    yield from _complaints(faults, "value", "quote the real value, or only the name")


def _complaints(faults: Sequence[Fault], kind: str, remedy: str) -> Iterator[Complaint]:
    for fault in faults:
        if fault.kind != kind:
            continue
        advice = f"`check --fix` writes `{fault.fix[1]}`" if fault.fix else remedy
        severity: Severity | None = "warning" if fault.is_mild else None
        yield Complaint(fault.line, fault.subject, fault.message, advice, severity=severity, fix=fault.fix)
