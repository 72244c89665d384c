import threading
import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def until(condition, timeout=20):
    """The first true value of `condition`. The timeout only ends a test that has failed."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still false after {timeout} s: {condition}"
        time.sleep(0.03)
    return value


def race(*actions):
    """Runs the actions at once, each on its own connection. Gives what each returned or raised."""
    start = threading.Barrier(len(actions))

    def run(action):
        try:
            connection.ensure_connection()
            start.wait()
            return action()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(actions)) as threads:
        return list(threads.map(run, actions))
