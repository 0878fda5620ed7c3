from module_harness.analysis.literals import literals_differ

SAME = [("1_000", "1000"), ("0xff", "255u8"), ("'r'", '"r"'), ("true", "True"), ("1.0", "1"), ("0o755", "0755")]
SAME += [('r"\\d"', '"\\\\d"'), ("'a'", "`a`"), ("644", "0o644"), ("8", "8 as const")]
IN_DOUBT = [("3.14", "3.14159"), ("30", "None"), ("5s", "5000"), ("8", "4 * 3"), ('"a…"', '"abc"'), ("MAX", "8")]
IN_DOUBT += [('"\\n"', '"\\x0a"'), ("3", "(1) + (2)"), ("30d", "720"), ("5m", "300")]
OTHER = [("8", "9"), ("0.5", "0.55"), ("'r'", "'rb'"), ("true", "false"), ("None", "1"), ("-1", "1"), (":a", ":b")]
OTHER += [('"\\n"', '"\\t"'), ("9", "8 as const"), ("1", "(2)"), ("0.6m", "0.5m"), ("'a'", "`b`")]


def test_only_plain_literals_can_differ():
    assert [pair for pair in SAME + IN_DOUBT + OTHER if literals_differ(*pair)] == OTHER
