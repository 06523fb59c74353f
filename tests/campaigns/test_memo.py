from threading import Event, Thread

import pytest

from campaigns.cache import LruCache
from tests.site import PATIENCE


def started(work):
    (thread := Thread(target=work, daemon=True)).start()
    return thread


def test_one_value_is_made_while_another_waits_for_it():
    memo, begun, made, waited = LruCache(4), Event(), Event(), []

    def wait():
        begun.set()
        waited.append(made.wait(PATIENCE / 10))

    thread = started(lambda: memo.get("first", wait))
    begun.wait()
    memo.get("second", made.set)
    thread.join()
    assert waited == [True]


def test_a_value_that_many_ask_for_together_is_made_once():
    memo, go, made = LruCache(4), Event(), []
    threads = [started(lambda: memo.get("key", lambda: made.append(go.wait()))) for _each in range(8)]
    go.set()
    for thread in threads:
        thread.join()
    assert made == [True]


def test_a_failure_is_not_kept_and_the_oldest_value_makes_way():
    memo = LruCache(2)
    with pytest.raises(ZeroDivisionError):
        memo.get("a", lambda: 1 / 0)
    assert [memo.get(key, lambda number=number: number) for number, key in enumerate("abacab")] == [0, 1, 0, 3, 0, 5]
