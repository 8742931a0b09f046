import base64
import json

import httpx
import pytest

from crosscheck.fusion.checklist import Checklist
from crosscheck.runtime.folder import run_folder
from tests.support.api import post, refusal, run_id_of

CSV = "id,question\n1,Is the café clean?\n"
INLINE = {"name": "site.csv", "text": CSV}


def fuse(doc2, **fields):
    return post("/fusions", {"doc1": INLINE, "doc2": doc2, **fields})


def upload(data):
    offer = post("/uploads").json
    httpx.post(offer["url"], data=offer["fields"], files={"file": data}).raise_for_status()
    return {"name": "site.csv", "upload_id": offer["upload_id"]}


def test_text_base64_and_an_upload_are_the_same_checklist(started, store):
    encoded = {"name": "site.csv", "base64": base64.encodebytes(CSV.encode()).decode()}
    (run_id,) = {run_id_of(fuse(doc2)) for doc2 in (INLINE, encoded, upload(CSV.encode()))}
    (item,) = run_folder(store, run_id).require("doc2", Checklist).items
    assert item.question == "Is the café clean?"


def test_an_upload_is_signed_for_one_key_and_a_limited_size():
    offer = post("/uploads").json
    conditions = json.loads(base64.b64decode(offer["fields"]["policy"]))["conditions"]
    assert ["content-length-range", 0, offer["max_bytes"]] in conditions
    assert {"key": f"incoming/{offer['upload_id']}"} in conditions


def test_an_upload_past_the_limit_is_not_read(started, monkeypatch):
    sent = upload(CSV.encode())
    monkeypatch.setattr("crosscheck.fronts.api.fusion_routes.MAX_FILE_BYTES", 10)
    assert refusal(fuse(sent))[0] == 413


@pytest.mark.parametrize(
    ("doc2", "cause"),
    [
        ({"name": "a.csv"}, "one of text, base64 and upload_id"),
        ({"name": "a.csv", "base64": "not base64!"}, "a.csv: its base64"),
        ({"name": "a.json", "text": '[{"id": '}, "a.json, line 1"),
        ({"name": "a.csv", "upload_id": "0" * 32}, "Nothing was uploaded"),
        ({"name": "a.csv", "upload_id": "../results/x"}, "upload_id"),
    ],
)
def test_a_bad_checklist_is_refused_with_its_cause(started, doc2, cause):
    status, message = refusal(fuse(doc2))
    assert (status, started) == (400, [])
    assert cause in message


def test_decisions_must_name_items_of_a_fusion(started):
    decisions = {"decisions": [{"doc1_item_id": "1", "doc2_item_id": "9", "decision": "accept"}]}
    fusion, check = run_id_of(fuse(INLINE)), run_id_of(post("/checks", {"text": "A bridge."}))
    assert "has no item '9'" in refusal(post(f"/runs/{fusion}/decisions", decisions))[1]
    assert refusal(post(f"/runs/{check}/decisions", decisions))[0] == 409
    assert len(started) == 2
