import os
import signal
import time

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


def test_a_job_that_is_slow_to_add_up_its_deals_is_waited_for(monkeypatch):
    monkeypatch.setattr("feltwork.workers.pool.STOP_GRACE_SECONDS", 0)

    def work(job, referee):
        os.kill(os.getppid(), signal.SIGTERM)
        while not referee.stopped:
            time.sleep(0.01)
        return job

    with Pool(work, 1) as pool:
        assert list(pool.results(["the deals so far"])) == ["the deals so far"]
    assert pool.interrupted
