from module_harness.claims.words import stems


def test_code_and_prose_share_stems():
    assert stems("MAX_ATTEMPTS = 3") == stems("maxAttempt 3") == stems("The maximum of attempts is 3.")
    assert stems("the maximum") == {"max"}
