"""A check with the local engine: beside a baseline release, after an edit, and at ten times.

Each runs in a new process, so its processor time includes loading the cached models. Only the
check after an edit finds anything in its home.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.newsroom import write_case

CHECK = """
import sys, crosscheck
print(len(crosscheck.check(sys.argv[1], evidence=sys.argv[2]).claims))
"""
# As under `serve`, where the models stay loaded. It prints the second check's share of the first.
TWICE = """
import pathlib, sys, time, crosscheck
draft, times = pathlib.Path(sys.argv[1]), [time.process_time()]
for _ in range(2):
    crosscheck.check(draft, evidence=sys.argv[2])
    times.append(time.process_time())
    draft.write_text(draft.read_text("utf-8").replace(" the ", " the old ", 1), "utf-8")
print((times[2] - times[1]) / (times[1] - times[0]))
"""


def in_one_process(draft: Path, evidence: Path, home: Path) -> float:
    environment = os.environ | {"CROSSCHECK_HOME": str(home), "CROSSCHECK_ENGINE": "local"}
    command = [sys.executable, "-c", TWICE, str(draft), str(evidence)]
    return float(subprocess.check_output(command, env=environment))


def measure(name: str, python: str, draft: Path, evidence: Path, home: Path) -> float:
    """Print a row for one check, and return its processor time."""
    environment = os.environ | {"CROSSCHECK_HOME": str(home), "CROSSCHECK_ENGINE": "local"}
    command = [python, "-c", CHECK, str(draft), str(evidence)]
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as process:
        _, status, usage = os.wait4(process.pid, 0)
        claims = process.communicate()[0].strip()
    if status:
        sys.exit(f"The check failed: {name}")
    seconds = usage.ru_utime + usage.ru_stime
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(f"{name:28}{claims:>5} claims{seconds:8.1f} s{peak:7.0f} MiB", flush=True)
    return seconds


def made_up(folder: Path, words: int, evidence_words: int) -> tuple[Path, Path]:
    folder.mkdir()
    return write_case(folder, words, evidence_words)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", metavar="PYTHON", help="an interpreter with another release")
    parser.add_argument("--words", type=int, default=600, help="the made-up draft's length")
    parser.add_argument("--own", nargs=2, type=Path, metavar=("DRAFT", "EVIDENCE"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder, python, longer = Path(scratch), sys.executable, 10 * args.words
        given, evidence = args.own or made_up(folder / "case", args.words, longer)
        draft = Path(shutil.copy(given, folder / f"draft{given.suffix}"))
        first = measure("first check", python, draft, evidence, folder / "home")
        ratios = {}
        if args.baseline:
            baseline = measure("baseline", args.baseline, draft, evidence, folder / "baseline")
            ratios["first check / baseline"] = first / baseline
        text = draft.read_text(encoding="utf-8")
        draft.write_text(text.replace(" the ", " the old ", 1), encoding="utf-8")
        again = measure("after one edit", python, draft, evidence, folder / "home")
        ratios["after one edit / first check"] = again / first
        ratios["the same, in one process"] = in_one_process(draft, evidence, folder / "warm")
        scaled = {"draft": (longer, longer), "sources": (args.words, 10 * longer)}
        for name, sizes in {} if args.own else scaled.items():
            case = made_up(folder / name, *sizes)
            seconds = measure(f"ten times the {name}", python, *case, folder / name)
            ratios[f"ten times the {name} / first check"] = seconds / first
    for name, ratio in ratios.items():
        print(f"{name:40}{ratio:6.2f}")


if __name__ == "__main__":
    main()
