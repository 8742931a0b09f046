"""Three made-up standards, and an auditor who answers their merged workbook."""

import io

import openpyxl

from tests.support.workbooks import saved

HANDS = "Staff wash their hands before work."
STANDARDS = {
    "Food": f"id,question,Level\nF1,{HANDS},Major\nF2,Flour silos are swept each year.,Minor\n",
    "Bio Zürich": f"id,question\nB1,Seed is untreated.\nB2,{HANDS}\n",
    "Safety": f"id,question\nS1,{HANDS}\nS2,Fire exits are kept clear.\n",
}


def answered(workbook, answers):
    """`answers` has a result and findings for the start of a question."""
    book = openpyxl.load_workbook(io.BytesIO(workbook))
    rows = list(book["Checklist"].iter_rows())
    header = next(row for row in rows if "Result" in [cell.value for cell in row])
    at = {cell.value: cell.column - 1 for cell in header}
    for start, (result, findings) in answers.items():
        (row,) = (row for row in rows if str(row[at["Question"]].value).startswith(start))
        row[at["Result"]].value, row[at["Findings"]].value = result, findings
    return saved(book)


def results_by_id(results):
    items = (item for standard in results["standards"] for item in standard["items"])
    return {item["id"]: item["result"] for item in items}
