import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner
from openpyxl import load_workbook

from crosscheck.fronts.cli import main

EXAMPLES = Path(__file__).parents[3] / "examples/checklists"
PAIR = ("food-safety.csv", "supplier-code.json")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(EXAMPLES, tmp_path / "work"))


def run(*arguments, files=PAIR):
    return CliRunner().invoke(main, ["fuse", *files, *arguments], catch_exceptions=False)


def report(*arguments, files=PAIR):
    (line,) = run("--json", *arguments, files=files).stdout.splitlines()
    return json.loads(line)


def fusions(result):
    fused = (entry for entry in result["checklist"] if entry["decided_by"])
    return {entry["sources"]["doc1"]["id"]: entry["decided_by"] for entry in fused}


def test_the_example_shows_fusions_a_doubtful_pair_and_a_veto():
    result = report()
    assert fusions(result) == dict.fromkeys(("FS-1", "FS-3", "FS-7"), "engine")
    assert [pair["doc2_item_id"] for pair in result["review"]] == ["S4", "S5"]


def test_the_example_decisions_leave_nothing_to_review():
    result = report("--decisions", "decisions.csv")
    assert (fusions(result)["FS-4"], result["review"]) == ("auditor", [])


def test_the_summary_shows_the_pairs_to_review_and_the_next_step():
    shown = " ".join(run("-o", "merged.xlsx").stdout.split())
    assert "FS-5 and S5" in shown
    assert "--decisions merged.xlsx" in shown


def test_a_reviewed_workbook_is_honoured_and_may_be_replaced():
    run("-o", "merged.xlsx")
    book = load_workbook("merged.xlsx")
    for row in book["Review"].iter_rows(min_row=4):
        row[7].value = {"FS-5": "accept", "FS-1": "reject"}.get(row[9].value)
    book.save("merged.xlsx")
    for _ in range(2):
        fused = fusions(report("--decisions", "merged.xlsx", "-o", "merged.xlsx"))
        assert (fused["FS-5"], fused.get("FS-1")) == ("auditor", None)


def test_a_decision_on_an_item_that_has_since_changed_is_listed_and_the_others_hold():
    run("--decisions", "decisions.csv", "-o", "merged.xlsx")
    question = next(i["question"] for i in report()["doc1"]["items"] if i["id"] == "FS-4")
    source = Path(PAIR[0])
    source.write_bytes(source.read_bytes().replace(question.encode(), b"Is the roof sound?"))
    result = report("--decisions", "merged.xlsx", "-o", "merged.xlsx")
    [stale] = result["decide_again"]
    assert "'FS-4' is no longer the question" in stale["reason"]
    assert [made["doc1_item_id"] for made in result["decisions"]] == ["FS-5"]
    states = [row[1] for row in load_workbook("merged.xlsx")["Review"].values]
    assert "Decide again" in states


def test_a_workbook_with_findings_is_not_replaced():
    run("-o", "merged.xlsx")
    book = load_workbook("merged.xlsx")
    book["Checklist"]["F5"] = "No soap at the east door."
    book.save("merged.xlsx")
    result = run("-o", "merged.xlsx")
    assert (result.exit_code, "has findings" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "output", ["merged.pdf", "absent/m.csv", *PAIR, "link.csv", "decisions.csv"]
)
def test_a_bad_output_is_refused_before_any_work(home, output):
    Path("link.csv").hardlink_to(PAIR[0])
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = run("--decisions", "decisions.csv", "-o", output)
    assert (result.exit_code, output in result.stderr, home.exists()) == (2, True, False)
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_full_disk_leaves_the_earlier_output_as_it_was(monkeypatch):
    def fill_up(path, data):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    Path("merged.csv").write_text("earlier")
    before = set(Path().iterdir())
    monkeypatch.setattr(Path, "write_bytes", fill_up)
    result = run("-o", "merged.csv")
    assert (result.exit_code, "No space left" in result.stderr) == (1, True)
    assert (Path("merged.csv").read_text(), set(Path().iterdir())) == ("earlier", before)


def test_each_file_may_need_its_own_question_column():
    Path("a.csv").write_text("Was,Wer\nIst das Tor zu?,Wache\n")
    Path("b.csv").write_text("Quoi,Qui\nLa cour est-elle propre ?,Garde\n")
    files = ("a.csv", "b.csv")
    refused = run("--json", files=files)
    assert (refused.exit_code, refused.stdout) == (2, "")
    assert "--question-column" in refused.stderr
    result = report("--question-column", "was", "--question-column", "quoi", files=files)
    assert result["doc2"]["items"][0]["question"] == "La cour est-elle propre ?"


def test_a_workbook_is_not_replaced_without_its_decisions():
    for _ in range(2):
        assert run("--decisions", "decisions.csv", "-o", "merged.xlsx").exit_code == 0
    result = run("-o", "merged.xlsx")
    assert (result.exit_code, "has decisions" in result.stderr) == (2, True)
