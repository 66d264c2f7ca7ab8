"""The seam on this machine's threads."""

import threading
import time
from functools import partial

import joblib
import pytest
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from polispeech.errors import InputError
from polispeech.parallel import spread, stream


@pytest.fixture
def four_cores(monkeypatch):
    monkeypatch.setattr(joblib, "cpu_count", lambda: 4)


def slowly(item):
    time.sleep(item % 3 / 1000)
    return -item


@given(st.lists(st.integers(0, 9), max_size=20), st.integers(1, 4))
def test_results_keep_their_order_on_any_number_of_threads(items, cores):
    fractions = []
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(joblib, "cpu_count", lambda: cores)
        results = spread(slowly, items, lambda fraction, _: fractions.append(fraction))
        assert results == list(stream(slowly, iter(items))) == [-item for item in items]
    assert fractions == [(done + 1) / len(items) for done in range(len(items))]


def test_a_stream_reads_few_items_past_a_slow_one(four_cores):
    read = []

    def first_is_slow(item):
        time.sleep(0.2 * (item == 0))
        return len(read) - item

    ahead = list(stream(first_is_slow, (read.append(item) or item for item in range(200))))
    assert 4 < max(ahead) <= 16


def test_a_spread_has_few_items_in_flight(four_cores):
    ended, in_flight = [], []
    items = (in_flight.append(number - len(ended)) or number for number in range(100))
    spread(lambda item: ended.append(slowly(item)), items)
    assert 1 < max(in_flight) <= 8


def threads_used(items):
    return set(spread(lambda _: time.sleep(0.001) or threading.get_ident(), items))


def test_inner_spreads_stay_in_their_thread_unless_the_outer_has_one_item(four_cores):
    assert [len(used) for used in spread(threads_used, [range(20)] * 5)] == [1] * 5
    assert len(spread(threads_used, [range(20)])[0]) > 1


def test_the_environment_can_limit_it_to_the_calling_thread(monkeypatch):
    monkeypatch.setenv("LOKY_MAX_CPU_COUNT", "1")
    assert threads_used(range(20)) == {threading.get_ident()}


def test_the_first_items_error_is_raised_even_if_a_later_one_fails_sooner(four_cores):
    def fail(item):
        time.sleep(0.1 * (item == 0))
        raise InputError(f"Row {item} is bad.")

    with pytest.raises(InputError, match="Row 0"):
        spread(fail, range(100))


def test_an_interruption_stops_inner_spreads(four_cores):
    def interrupt(fraction, message):
        raise KeyboardInterrupt

    done = []
    inner = partial(spread, lambda item: done.append(time.sleep(0.01)))
    with pytest.raises(KeyboardInterrupt):
        spread(inner, [range(2), range(1000)], interrupt)
    assert len(done) < 1000


def test_blas_has_one_thread_until_the_last_of_two_pools_ends(four_cores):
    def blas_threads(item=None):
        return {one["num_threads"] for one in threadpool_info() if one["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        assert spread(blas_threads, stream(abs, range(3), local=True)) == [{1}] * 3
        assert blas_threads() == {2}
