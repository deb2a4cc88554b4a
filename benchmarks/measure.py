"""Timing, and the rows of the report."""

import subprocess
import time
import timeit
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

from checks.book import ROOT


def side_by_side(*jobs: Callable[[], object]) -> list[float]:
    """Each job's median milliseconds. They take turns, so that a slow spell hits them alike."""
    repeats = [max(1, int(0.05 / timeit.timeit(job, number=1))) for job in jobs]
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(5):
        for job, count, record in zip(jobs, repeats, times, strict=True):
            time.sleep(0.15)  # NumPy and SciPy each have BLAS threads, which spin after a job
            record.append(1000 * timeit.timeit(job, number=count) / count)
    return [median(record) for record in times]


def seconds(*command: str | Path, cwd: Path = ROOT, **options: Any) -> float:
    start = time.perf_counter()
    subprocess.run(command, cwd=cwd, check=True, capture_output=True, **options)
    return time.perf_counter() - start


def row(work: str, ours: float, peer: float, unit: str, goal: float) -> str:
    """The goal is the least that the peer's amount, divided by ours, should be. 0 is none."""
    amounts = " | ".join(f"{float(f'{amount:.3g}'):g} {unit}" for amount in (ours, peer))
    verdict = "yes" if peer / ours >= goal else "**no**"
    target = f"{goal:.2g} | {verdict}" if goal else "none | "
    return f"| {work} | {amounts} | {peer / ours:.3g} | {target} |"
