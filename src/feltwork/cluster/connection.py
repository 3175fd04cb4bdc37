"""Joins a Dask cluster, or starts one that never leaves this machine's loopback address."""

import logging
import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import dask.config
from distributed import Client, LocalCluster

from feltwork.errors import InputError
from feltwork.text import quote

LOOPBACK = "127.0.0.1"
CONNECT_SECONDS = 10
_ADDRESS = re.compile(r"((tcp|tls)://)?(?P<host>[\w.-]+|\[[\da-fA-F:]+\]):(?P<port>\d{1,5})")
_LOCAL_SETTINGS = {
    # Dask always serves HTTP. Here that is on loopback, and has no pages.
    "distributed.scheduler.http.routes": [],
    "distributed.worker.http.routes": [],
    # Its measurements of itself would take cores from the bots, and nobody would see them.
    "distributed.worker.profile.enabled": False,
    "distributed.admin.tick.interval": "1s",
    "distributed.admin.system-monitor.interval": "5s",
}


@contextmanager
def connect(cluster: str, workers: int) -> Iterator[Any]:
    """A client of the scheduler at this address, or of a `local` one with so many workers."""
    with ExitStack() as stack:
        # Dask logs each lost connection with a traceback. What matters comes back as an error.
        for name in (
            "distributed",
            "distributed.client",
            "distributed.gc",
            "tornado.application",
            "asyncio",
        ):
            logger = logging.getLogger(name)
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        address = _start_local(stack, workers) if cluster == "local" else _checked(cluster)
        try:
            client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, RuntimeError, TypeError) as error:
            why = str(error).partition("\n")[0].rstrip(".")
            raise InputError(f"Cannot reach a Dask scheduler at {cluster}: {why}.") from None
        stack.callback(client.close)
        yield client


def _checked(address: object) -> str:
    # With another scheme or no host, Dask would look for an address by aiming at a public one.
    found = _ADDRESS.fullmatch(address) if isinstance(address, str) else None
    if not found or found["host"] in ("0.0.0.0", "[::]") or not 0 < int(found["port"]) < 1 << 16:
        raise InputError(
            f"cluster must be 'local' or an address such as tcp://head:8786, not {quote(address)}."
        )
    return found[0]


def _start_local(stack: ExitStack, workers: int) -> str:
    folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="feltwork-dask-"))
    stack.enter_context(dask.config.set({**_LOCAL_SETTINGS, "temporary-directory": folder}))
    local = LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        # Play happens in the agents' processes. Dask's own would import the user's script again.
        processes=False,
        # Both are needed: without them Dask picks `inproc`, which aims a socket at 8.8.8.8.
        host=LOOPBACK,
        protocol="tcp://",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": f"{LOOPBACK}:0"},
        memory_limit=0,
        silence_logs=logging.CRITICAL,
    )
    stack.callback(local.close)
    return str(local.scheduler_address)
