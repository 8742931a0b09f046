import json
from pathlib import Path

import pytest
from pydantic import ValidationError

from crosscheck.factcheck.analysis.contract import CanonicalAnalysis

SNAPSHOT = Path(__file__).with_name("snapshot.json").read_text(encoding="utf-8")


def test_the_stored_shape_is_the_snapshot():
    record = CanonicalAnalysis.model_validate_json(SNAPSHOT)
    assert record.model_dump_json(indent=2) == SNAPSHOT.strip()


def test_an_absent_field_is_left_out():
    optional = {"confidence", "perspectives", "engine", "warnings"}
    bare = {name: value for name, value in json.loads(SNAPSHOT).items() if name not in optional}
    assert json.loads(CanonicalAnalysis.model_validate(bare).model_dump_json()) == bare


@pytest.mark.parametrize(
    "change",
    [
        {"biases": []},
        {"counterpoints": ["One.", "Two."]},
        {"summary": ""},
        {"sentimentScore": 1.1},
        {"sentimentScore": "0.1"},
        {"confidence": None},
        {"confidence": -0.1},
        {"schemaVersion": "canonical-analysis-v2"},
        {"url": "no address"},
        {"timestamp": 1.5},
        {"engine": {"id": "x", "kind": "other", "modelName": "x"}},
        {"extra": 1},
    ],
    ids=str,
)
def test_a_payload_that_breaks_the_contract_is_rejected(change):
    with pytest.raises(ValidationError):
        CanonicalAnalysis.model_validate(json.loads(SNAPSHOT) | change)
