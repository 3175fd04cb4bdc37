"""How a long job ends on Ctrl-C, or on SIGTERM, which means the same."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, NoReturn

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
ENDING_SIGNALS = (signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C or SIGTERM stopped a run.

    Attributes:
        result: what the run had found by then, of the type that it would have returned.
    """

    def __init__(self, result: object) -> None:
        self.result = result


def interrupt_once(signals: Iterable[int] = STOP_SIGNALS) -> None:
    """For a command: the first stop signal raises KeyboardInterrupt, and later ones are ignored.

    So the report gets out, however often Ctrl-C is pressed.
    """
    for number in signals:
        signal.signal(number, _raise_once)


@dataclass
class StopRequest:
    received: bool = False


@contextmanager
def deferred_interrupts(on_stop: Callable[[], None] = lambda: None) -> Iterator[StopRequest]:
    """In this block, a stop signal is noted and calls `on_stop`, in place of raising.

    A program's own handler of SIGTERM is left in place. Outside the main thread none is changed.
    """
    stop = StopRequest()

    def handle(*_: object) -> None:
        stop.received = True
        on_stop()

    before = {}
    if threading.current_thread() is threading.main_thread():
        before = {number: signal.getsignal(number) for number in STOP_SIGNALS}
        if before[signal.SIGTERM] not in (signal.SIG_DFL, _raise_once):
            del before[signal.SIGTERM]
    for number in before:
        signal.signal(number, handle)
    try:
        yield stop
    finally:
        for number, handler in before.items():
            spent = stop.received and handler is _raise_once
            signal.signal(number, signal.SIG_IGN if spent else handler)


@contextmanager
def handling(signals: Iterable[int], handler: Callable[[int, Any], None]) -> Iterator[None]:
    """In this block, `handler` takes those of the signals that would end the process outright."""
    with ExitStack() as stack:
        for number in signals if threading.current_thread() is threading.main_thread() else ():
            if signal.getsignal(number) is signal.SIG_DFL:
                stack.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _raise_once(*_: object) -> NoReturn:
    for number in STOP_SIGNALS:
        if signal.getsignal(number) is _raise_once:
            signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt
