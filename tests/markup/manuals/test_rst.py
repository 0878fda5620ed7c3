from tests.trials.manual.samples import (
    parse,
)


def test_rst_directive_bodies_are_searched():
    text = """\
.. tab:: Linux

   - Run::

       $ a
       x\ty

     Not output.

.. old notes::::
   Run::

      $ hidden

.. harness: skip

.. code:: sh

   b
"""
    steps = parse(text, "m.rst").steps
    assert [(step.line, step.command, step.expected, bool(step.skip)) for step in steps] == [
        (5, "a", ("x\ty",), False),
        (19, "b", (), True),
    ]
