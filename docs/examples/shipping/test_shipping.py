from shipping import fee


def test_small_order_pays():
    assert fee(1000) == 495
