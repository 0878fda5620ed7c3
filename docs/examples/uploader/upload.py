TRIES = 3


def send(post, data):
    return any(post(data) for _ in range(TRIES))
