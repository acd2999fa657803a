"""Tries generated programs for some minutes, in a child process, and keeps the source of each that fails."""

import argparse
import itertools
import os
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from pathlib import Path

from .trials import KINDS, USUAL, attempt


def main():
    parser = argparse.ArgumentParser("python -m tests.native.fuzzing", description=__doc__)
    parser.add_argument("--minutes", type=float, default=5, help="0 tries the first seed alone")
    parser.add_argument("--seed", type=int, default=0, help="the first; each program has the next")
    parser.add_argument("--kind", choices=KINDS, action="append", help="by default, all")
    arguments = parser.parse_args()
    home, deadline = Path(tempfile.mkdtemp(prefix="feltwork-fuzz-")), time.time() + 60 * arguments.minutes
    os.environ["FELTWORK_CACHE"] = str(home / "cache")
    tried, compared, failed, pool = Counter(), Counter(), 0, ProcessPoolExecutor(1)
    for seed in itertools.count(arguments.seed):
        kinds = arguments.kind or USUAL
        kind, folder = kinds[seed % len(kinds)], home / str(seed)
        folder.mkdir()
        tried[kind] += 1
        try:
            compared[kind] += pool.submit(attempt, kind, seed, folder).result()
            shutil.rmtree(folder)
        except Exception as error:
            failed += 1
            print(f"--kind {kind} --seed {seed}, in {folder}: {error}", flush=True)
            pool = ProcessPoolExecutor(1) if isinstance(error, BrokenProcessPool) else pool
        if time.time() > deadline:
            break
    pool.shutdown()
    shutil.rmtree(home / "cache" if failed else home, ignore_errors=True)
    for kind, count in tried.items():
        print(f"{kind}: {count} programs, {compared[kind]} comparisons")
    print(f"{failed} failed. The next seed is {seed + 1}.")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
