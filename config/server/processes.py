"""Starts child processes afresh. A fork is not safe on macOS once some libraries are loaded."""

import multiprocessing
import os
import signal
import threading
from multiprocessing.process import BaseProcess

import django
from django.utils.module_loading import import_string


def spawn(function: str, *args: object) -> BaseProcess:
    """Call the function with this dotted path in a new process, which ends when this one does."""
    process = multiprocessing.get_context("spawn").Process(target=_main, args=[function, *args])
    process.start()
    return process


def end_with_parent() -> None:
    """Even a parent that is killed leaves nothing behind to hold its port or its work."""
    parent = multiprocessing.parent_process()

    def watch() -> None:
        if parent:
            parent.join()
            os.kill(os.getpid(), signal.SIGTERM)

    threading.Thread(target=watch, name="parent", daemon=True).start()


def _main(function: str, *args: object) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent, which ends this
    end_with_parent()
    django.setup()
    import_string(function)(*args)
