from module_harness.trials.expect.differences import reconcile, unified


def test_diff_keeps_patterns_that_hold():
    expected = ["took [..] ms", "2 rows", "...", "done"]
    new = reconcile(expected, ["took 9 ms", "3 rows", "x", "y", "done"])
    assert unified(expected, new) == " took [..] ms\n-2 rows\n+3 rows\n ...\n done"
