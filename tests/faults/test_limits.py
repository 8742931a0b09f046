"""Input past each stated limit is refused by a process that has little time and memory."""

import json
import resource
import subprocess
import zipfile

import pytest

from crosscheck.factcheck.analysis.filing import ANALYSES
from tests.faults.jobs import EXAMPLES
from tests.faults.test_processes import COMMAND

pytestmark = pytest.mark.long

CPU_SECONDS = 10
MEMORY_BYTES = 1_500_000_000
CHECKLIST = EXAMPLES / "checklists/food-safety.csv"
EVIDENCE = ("--evidence", EXAMPLES / "harbour/evidence")


def text(content):
    return lambda path: path.write_text(content())


def sparse(path):
    with path.open("wb") as file:
        file.truncate(20_000_000_000)


def workbook_bomb(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")
        with archive.open("xl/sharedStrings.xml", "w") as part:
            for _ in range(2000):
                part.write(bytes(1_000_000))


def pages(count):
    kids = " ".join(f"{3 + n} 0 R" for n in range(count))
    objects = ["/Type/Catalog/Pages 2 0 R", f"/Type/Pages/Count {count}/Kids[{kids}]"]
    objects += ["/Type/Page/Parent 2 0 R/MediaBox[0 0 99 99]"] * count
    body = "".join(f"{n} 0 obj<<{fields}>>endobj\n" for n, fields in enumerate(objects, 1))
    return text(lambda: f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n")


ANALYZE, VERIFY, FUSE = ("analyze",), ("verify", *EVIDENCE), ("fuse", CHECKLIST)
INDEX = ("verify", EXAMPLES / "harbour/claims.jsonl", "--evidence")
CASES = {
    "huge-article.txt": (ANALYZE, sparse),
    "long-article.txt": (ANALYZE, text(lambda: "It rained. " * 1_500_000)),
    "long-article.md": (ANALYZE, text(lambda: "It *rained*.\n\n" * 1_000_000)),
    "long-article.html": (ANALYZE, text(lambda: "<html>" + "<p>It rained all day.</p>" * 700_000)),
    "many-claims.txt": (VERIFY, text(lambda: "It rained.\n" * 1_500_000)),
    "long-claim.txt": (VERIFY, text(lambda: "rain " * 3_000_000)),
    "deep-claim.jsonl": (VERIFY, text(lambda: '{"claim":' + "[" * 1_000_000)),
    "huge-evidence.txt": (INDEX, sparse),
    "huge-evidence.jsonl": (INDEX, sparse),
    "long-evidence.pdf": (INDEX, pages(2001)),
    "huge-checklist.csv": (FUSE, sparse),
    "many-rows.csv": (FUSE, text(lambda: "question\n" + "Is it locked?\n" * 3_000_000)),
    "many-items.json": (FUSE, text(lambda: json.dumps([{"question": "Locked?"}] * 1_000_000))),
    "deep-checklist.json": (FUSE, text(lambda: "[" * 1_000_000)),
    "bomb.xlsx": (FUSE, workbook_bomb),
    "long-form.pdf": (FUSE, pages(301)),
    "huge-trace.jsonl": (("trace",), sparse),
}


def cap():
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_and_nothing_is_filed(name, tmp_path, store):
    arguments, write = CASES[name]
    write(path := tmp_path / name)
    command = [*COMMAND, *arguments, path]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    path.unlink()
    assert done.returncode == 2, done.stderr[-500:]
    assert "limit" in done.stderr.replace(str(tmp_path), "")
    assert not store.bodies(ANALYSES)
