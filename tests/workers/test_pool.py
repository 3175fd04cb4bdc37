import signal

import pytest

from feltwork.workers.pool import Pool


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_job_that_finished_just_before_a_stop_is_known_to_be_whole(number):
    def jobs():
        yield "first"
        signal.raise_signal(number)  # the first result is in, but has not been handed on
        yield "second"

    before = signal.getsignal(number)
    with Pool(lambda job, _: job, 1) as pool:
        results = [(result, pool.stopping) for result in pool.results(jobs())]
    assert pool.interrupted
    assert results[0] == ("first", False)
    assert ("second", False) not in results
    assert signal.getsignal(number) is before
