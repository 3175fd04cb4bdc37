"""How a long job ends on Ctrl-C."""

import signal
from typing import NoReturn


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is what it had found by then."""

    def __init__(self, result: object) -> None:
        self.result = result


def interrupt_once(*_: object) -> NoReturn:
    """A command's handler of Ctrl-C. Later presses are ignored, so that the report gets out."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    raise KeyboardInterrupt
