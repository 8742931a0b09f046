"""Input past each stated limit is refused by a process that has little time and memory."""

import io
import json
import resource
import subprocess
import zipfile

import pytest

from crosscheck.factcheck.analysis.filing import ANALYSES
from tests.faults.jobs import EXAMPLES
from tests.faults.test_processes import COMMAND
from tests.support.desk_files import book, run, word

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


def office(content, part, markup):
    """A Word file or workbook with other markup in one part."""

    def write(path):
        with (
            zipfile.ZipFile(io.BytesIO(content())) as sound,
            zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        ):
            for name in sound.namelist():
                data = sound.read(name)
                archive.writestr(name, markup(data.decode()) if name == part else data)

    return write


def body(markup):
    def filled(xml):
        return xml.replace("<w:body>", f"<w:body>{markup()}")

    return office(word, "word/document.xml", filled)


def sheet(rows):
    def filled(xml):
        return xml.replace("</sheetData>", f"{rows()}</sheetData>")

    return office(lambda: book([["Route", "Fare"]]), "xl/worksheets/sheet1.xml", filled)


def document_bomb(path):
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive,
        archive.open("word/document.xml", "w") as part,
    ):
        for _ in range(1000):
            part.write(bytes(1_000_000))


def many_parts(path):
    with zipfile.ZipFile(path, "w") as archive:
        for number in range(100_000):
            archive.writestr(str(number), "")


def multipart(parts):
    return text(lambda: f"Subject: a\nContent-Type: multipart/mixed; boundary=b\n\n{parts()}")


CELL = "<c><v>1</v></c>"
CUE = "00:00:01.000 --> 00:00:02.000\nIt rained.\n\n"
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
    "long-evidence.md": (INDEX, text(lambda: "It *rained*.\n\n" * 6_000_000)),
    "long-evidence.html": (INDEX, text(lambda: "<html>" + "<p>It rained.</p>" * 5_000_000)),
    "long-evidence.vtt": (INDEX, text(lambda: "WEBVTT\n\n" + CUE * 2_000_000)),
    "long-evidence.srt": (INDEX, text(lambda: f"1\n{CUE}".replace(".0", ",0") * 200_000)),
    "long-evidence.csv": (INDEX, text(lambda: "Osby,4\n" * 3_000_000)),
    "wide-evidence.csv": (INDEX, text(lambda: "ab," * 30_000_000)),
    "long-evidence.eml": (INDEX, text(lambda: "Subject: a\n\n" + "It rained.\n" * 8_000_000)),
    "many-attachments.eml": (INDEX, multipart(lambda: "--b\nContent-Type: a/b\n\n" * 100_000)),
    "many-parts.eml": (INDEX, multipart(lambda: "--b\n\na\n" * 200_000)),
    "evidence-bomb.docx": (INDEX, document_bomb),
    "evidence-bomb.xlsx": (INDEX, workbook_bomb),
    "many-parts.xlsx": (INDEX, many_parts),
    "many-cells.xlsx": (INDEX, sheet(lambda: f"<row>{CELL * 100}</row>" * 30_000)),
    "many-rows.xlsx": (INDEX, sheet(lambda: f"<row>{CELL * 10}</row>" * 150_000)),
    "many-paragraphs.docx": (INDEX, body(lambda: "<w:p/>" * 4_000_000)),
    "long-markup.docx": (INDEX, body(lambda: "<w:p/>" * 15_000_000)),
    "long-draft.docx": (ANALYZE, body(lambda: f"<w:p>{run('It rained all day.')}</w:p>" * 90_000)),
    "draft-bomb.docx": (ANALYZE, document_bomb),
    "long-draft.pdf": (ANALYZE, pages(2001)),
    "long-draft.eml": (ANALYZE, text(lambda: "Subject: a\n\n" + "It rained.\n" * 1_500_000)),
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
