"""Runs `feltwork` commands for the `cli` fixture, each in a fork, so that imports are paid once.

A request is a line of JSON, and the reply is the command's exit status. The command's standard
streams are the files 0, 1 and 2 in the request's `streams` folder.
"""

import functools
import gc
import importlib
import json
import os
import pkgutil
import signal
import sys
from pathlib import Path

import typer

import feltwork
from feltwork.cli.main import app, main

PATIENCE_SECONDS = 120
SELDOM_USED = ("__main__", "cluster", "envs", "web")


def import_below(package):
    for found in pkgutil.iter_modules(package.__path__):
        if found.name not in SELDOM_USED:
            module = importlib.import_module(f"{package.__name__}.{found.name}")
            if found.ispkg:
                import_below(module)


def serve():
    """Returns only in a fork, with the request that it is to run."""
    for line in sys.stdin:
        if not (child := os.fork()):
            return json.loads(line)
        signal.signal(signal.SIGALRM, lambda *_, child=child: os.kill(child, signal.SIGKILL))
        signal.alarm(PATIENCE_SECONDS)
        status = os.waitpid(child, 0)[1]
        signal.alarm(0)
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
        print(os.waitstatus_to_exitcode(status), flush=True)
    sys.exit()


def become(args, cwd, env, streams):
    """Leave this process as `python -m feltwork` would find it."""
    for descriptor, mode in enumerate("rww"):
        with (Path(streams) / str(descriptor)).open(mode) as file:
            os.dup2(file.fileno(), descriptor)
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.path[0] = cwd
    sys.argv[1:] = args


if __name__ == "__main__":
    import_below(feltwork)
    # Typer builds every command at each start, and imports more when it first parses one.
    typer.main.get_command = functools.cache(typer.main.get_command)
    typer.main.get_command(app).commands["match"].make_context("match", ["a", "b"])
    gc.freeze()
    become(**serve())
    main()
