"""Processes for heavy work."""

import gc
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor


def process_pool(size: int) -> ProcessPoolExecutor:
    """Its processes end with this one, however that ends. They are not forked, which would share its connections."""
    return ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _begin)


def collect_seldom() -> None:
    """Requests and rules leave few cycles behind, and by default the collector would walk them many times over."""
    gc.set_threshold(10_000)


def _begin() -> None:
    collect_seldom()
    # Ctrl-C reaches the whole group of processes, and what follows is for the parent to say.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(1)
