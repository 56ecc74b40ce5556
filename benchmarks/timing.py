"""Times things side by side, and prints the result as a table."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from statistics import median
from typing import Any

PROGRAM = str(Path(sys.executable).with_name("wordbridge"))

# A child's peak memory starts from its parent's, so a small parent stands between.
_MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def milliseconds(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def medians(
    rivals: Mapping[str, Callable[[Any], Any]], inputs: Iterable[Any], block: int = 20
) -> dict[str, float]:
    """Rivals take turns, a block of inputs at a time, so that each runs warm and all share the machine's moods."""
    items = list(inputs)
    times: dict[str, list[float]] = {name: [] for name in rivals}
    for start in range(0, len(items), block):
        for name, work in rivals.items():
            time.sleep(0.2)  # the last rival's threads may still be spinning
            times[name] += [milliseconds(lambda: work(item)) for item in items[start : start + block]]  # noqa: B023
    return {name: median(found) for name, found in times.items()}


def process(*command: str, typed: str = "", runs: int = 3) -> tuple[float, float]:
    """A command's median milliseconds, and its peak resident megabytes (on Linux)."""
    measure = [sys.executable, "-c", _MEASURE, *command]
    results = [
        subprocess.run(measure, input=typed, text=True, stdout=subprocess.PIPE, check=True)
        for _ in range(runs)
    ]
    seconds, kilobytes = zip(*(map(float, result.stdout.split()) for result in results), strict=True)
    return 1000 * median(seconds), max(kilobytes) / 1024


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def row(name: str, *cells: float | str) -> None:
    shown = (
        cell if isinstance(cell, str) else f"{cell:,.0f}" if cell >= 100 else f"{cell:.3g}" for cell in cells
    )
    print(f"| {name} | {' | '.join(shown)} |", flush=True)


def compare(name: str, ours: float, peer: float) -> None:
    row(name, ours, peer, f"{peer / ours:,.1f}x")


def gensim_python() -> str:
    return os.environ.get("GENSIM_PYTHON") or sys.exit("Set GENSIM_PYTHON to a Python 3.13 that has gensim.")


class Gensim:
    """Asks gensim_peer.py."""

    def __init__(self, *arguments: str | Path) -> None:
        command = [gensim_python(), Path(__file__).with_name("gensim_peer.py"), *arguments]
        self._process: Any = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.seconds = float(self._process.stdout.readline())

    def __call__(self, *words: str) -> Any:
        print(json.dumps(words), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())
