"""The executor that rescoring uses when it is given none."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor


def cores() -> int:
    """How many this process may use, which on a shared machine is fewer than it has."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def pool(jobs: int) -> Executor:
    if jobs <= 1:
        return ThreadPoolExecutor(1)
    # Forking is unsafe once Arrow has started its threads. Windows allows 61 workers.
    jobs = min(jobs, 61) if os.name == "nt" else jobs
    return ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _follow_parent)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it: a killed pool's workers would wait for ever."""

    def end_with(parent: multiprocessing.process.BaseProcess) -> None:
        parent.join()
        os._exit(1)

    sys.stdout = sys.stderr  # What a model prints must not get into the report.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with, args=[multiprocessing.parent_process()], daemon=True).start()
