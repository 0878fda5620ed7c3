from module_harness.analysis.literals import literals_differ

SAME = [("1_000", "1000"), ("0xff", "255u8"), ("'r'", '"r"'), ("true", "True"), ("1.0", "1"), ("0o755", "0755")]
IN_DOUBT = [("3.14", "3.14159"), ("30", "None"), ("5s", "5000"), ("8", "4 * 3"), ('"a…"', '"abc"'), ("MAX", "8")]
OTHER = [("8", "9"), ("0.5", "0.55"), ("'r'", "'rb'"), ("true", "false"), ("None", "1"), ("-1", "1"), (":a", ":b")]


def test_only_plain_literals_can_differ():
    assert [pair for pair in SAME + IN_DOUBT + OTHER if literals_differ(*pair)] == OTHER
