"""Contestants in processes of their own, timed in turns so that they meet the same machine."""

import gc
import multiprocessing
import re
import time
from importlib import import_module
from pathlib import Path

import numpy as np

_job = None


def _prepare(function, *args):
    global _job
    module, name = function.rsplit(".", 1)
    _job = None
    _job = getattr(import_module(module), name)(*args)
    return np.asarray(_job()) if callable(_job) else _job


def _time(seconds):
    times, end = [], time.perf_counter() + seconds
    gc.collect()
    while not times or time.perf_counter() < end:
        start = time.perf_counter()
        _job()
        times.append(time.perf_counter() - start)
    return times


def _peak():
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


class Worker:
    def __init__(self):
        self._pool = multiprocessing.get_context("spawn").Pool(1)

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._pool.terminate()

    def prepare(self, function, *args):
        """Calls "module.function". If that gives a job, it is kept, and its picture returned."""
        return self._pool.apply(_prepare, (function, *args))

    def time(self, seconds):
        return self._pool.apply(_time, (seconds,))

    def peak_megabytes(self):
        return self._pool.apply(_peak)


def median_milliseconds(workers, seconds, rounds=5):
    times = [[] for _ in workers]
    for _ in range(rounds + 1):
        for worker, own in zip(workers, times, strict=True):
            own.append(worker.time(seconds / rounds))
    return [1000 * np.median(np.concatenate(own[1:])) for own in times]  # the first warms up
