"""Indexing beside the release: a PDF of 150 pages, and one file added to 500.

Each figure is the processor time of a new process, with the imports of the indexer left out.
"""

import argparse
import random
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

from benchmarks.corpus import made_up
from tests.support import pdfs

PAGES, LINES, FILES = 150, 55, 500
# About 600 words.
FACTS_A_FILE = 18

TIMED = """
import sys, time
from pathlib import Path
try:
    from crosscheck.adapters.evidence.folder_index import index_folders
    index = lambda path, folder: index_folders([path], folder)
except ImportError:
    from crosscheck.evidence.corpus_index import build_index as index
started = time.process_time()
index(Path(sys.argv[1]), Path(sys.argv[2]))
print(time.process_time() - started)
"""


def seconds(python: str, evidence: Path, indexes: Path) -> float:
    command = [python, "-c", TIMED, str(evidence), str(indexes)]
    return float(subprocess.run(command, cwd=evidence, capture_output=True, check=True).stdout)


def measure(python: str) -> dict[str, float]:
    facts = [text for _, text in made_up(FILES * FACTS_A_FILE)]
    lines = textwrap.wrap(" ".join(facts[: PAGES * LINES // 2]), 100)
    pages = (pdfs.lines(50, 60, *lines[at * LINES : (at + 1) * LINES]) for at in range(PAGES))
    with tempfile.TemporaryDirectory() as name:
        report, notes, indexes = (Path(name, part) for part in ("report", "notes", "indexes"))
        report.mkdir()
        notes.mkdir()
        (report / "report.pdf").write_bytes(pdfs.pdf(*pages))
        for number in range(FILES):
            (notes / f"{number}.txt").write_text("\n\n".join(facts[number::FILES]))
        figures = {
            f"a PDF of {PAGES} pages": seconds(python, report, indexes),
            f"{FILES} files": seconds(python, notes, indexes),
        }
        (notes / "new.txt").write_text("\n\n".join(random.Random(1).sample(facts, FACTS_A_FILE)))
        return figures | {"one file more": seconds(python, notes, indexes)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baseline", required=True, help="a Python that has the release")
    release = measure(str(Path(parser.parse_args().baseline).absolute()))
    ours = measure(sys.executable)
    print(f"{'processor seconds':24}{'release':>10}{'now':>10}{'ratio':>8}")
    for name, before in release.items():
        print(f"{name:24}{before:10.3f}{ours[name]:10.3f}{before / ours[name]:8.1f}")
    shares = (side["one file more"] / side[f"{FILES} files"] for side in (release, ours))
    print(f"{'its share of the first':24}" + "".join(f"{share:10.1%}" for share in shares))


if __name__ == "__main__":
    main()
