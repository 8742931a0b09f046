"""Each handler's cold import, as a ratio to importing boto3 and making one client.

A handler makes its first client when it is first invoked, so the last column adds one to it. Each
figure is the least processor time of several fresh interpreters, taken in turns.
"""

import argparse
import os
import subprocess
import sys
from pathlib import Path

FUNCTIONS = Path(__file__).parents[1] / "functions"
TARGET = 2.5
TARGETS = {"analyze": 3.0, "fuse": 3.0}
# With its credentials and region given, a client looks nothing up and calls nothing.
PROGRAM = """
import time
began = time.process_time()
import {module}
imported = time.process_time()
import boto3
boto3.Session("made-up", "made-up", region_name="us-east-1").client("dynamodb")
print(imported - began, time.process_time() - began)
"""


def cold(module: str) -> tuple[float, float]:
    """Seconds to import the module, and to have a client as well."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("AWS_")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A layer ships with its bytecode.
    command = [sys.executable, "-c", PROGRAM.format(module=module)]
    imported, ready = subprocess.check_output(command, env=environment, text=True).split()
    return float(imported), float(ready)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    names = sorted(folder.name for folder in FUNCTIONS.iterdir())
    modules = ["boto3", *(f"crosscheck.fronts.handlers.{name}" for name in names)]
    rounds = [[cold(module) for module in modules] for _ in range(repeats)]
    (_, baseline), *handlers = (min(times) for times in zip(*rounds, strict=True))

    print(f"boto3 with one client: {baseline * 1000:.0f} ms")
    print(f"{'handler':<10} {'ms':>5} {'ratio':>6} {'target':>7} {'with a client':>14}")
    slow = []
    for name, (imported, ready) in zip(names, handlers, strict=True):
        ratio, target = imported / baseline, TARGETS.get(name, TARGET)
        row = f"{name:<10} {imported * 1000:>5.0f} {ratio:>6.2f} {target:>7.1f}"
        print(f"{row} {ready / baseline:>14.2f}")
        if ratio > target:
            slow.append(name)
    if slow:
        sys.exit(f"Over the target: {', '.join(slow)}.")


if __name__ == "__main__":
    main()
