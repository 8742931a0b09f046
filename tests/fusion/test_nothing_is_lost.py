from collections import Counter

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from crosscheck.fusion.checklist import Item, Option
from crosscheck.fusion.pairs import Judgement
from tests.support.fusion import ScriptedEngine, checklist, run_fusion

QUESTIONS = ["Floors are clean", "Floors are not clean", "Le sol est propre", "At most 5 kg", "?"]
LABELS = ["Yes", "yes", "No", "Oui", "N/A", "is clean", "is not clean", "≤ 5 kg", ""]
STRICTNESS = [None, "RNE", "RN"]

items = st.builds(
    Item,
    id=st.just("x"),
    section=st.sampled_from(["", "Kitchen", "厨房"]),
    question=st.sampled_from(QUESTIONS) | st.text(min_size=1).filter(str.strip),
    status=st.sampled_from(STRICTNESS),
    options=st.lists(
        st.builds(Option, label=st.sampled_from(LABELS), checked=st.none() | st.booleans()),
        max_size=4,
    ),
)
judgements = st.builds(
    Judgement,
    relation=st.just("equal") | st.sampled_from(["subset", "intersects", "unrelated", None]),
    confidence=st.sampled_from([100, 90, 0]),
    reason=st.text(max_size=5),
    question=st.none() | st.text(max_size=10),
)
lists = st.lists(items, min_size=1, max_size=6)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=150)
@given(lists, lists, st.data())
def test_every_item_and_option_appears_once_and_the_strictest_status_wins(store, one, other, data):
    docs = {"doc1": checklist("a", *one), "doc2": checklist("b", *other)}
    report = run_fusion(store, *docs.values(), ScriptedEngine(lambda pair: data.draw(judgements)))

    statuses = {entry.id: [] for entry in report.checklist}
    assert len(statuses) == len(report.checklist)
    for side, doc in docs.items():
        for item in doc.items:
            sources = ((entry, getattr(entry.sources, side)) for entry in report.checklist)
            [(entry, source)] = [
                (e, source) for e, source in sources if source and source.id == item.id
            ]
            kept = (getattr(option, f"original_{side}") for option in entry.options)
            assert source.question == item.question
            assert Counter(label for label in kept if label is not None) == Counter(
                option.label for option in item.options
            )
            statuses[entry.id].append(item.status)
    for entry in report.checklist:
        assert entry.status == max(statuses[entry.id], key=STRICTNESS.index)
