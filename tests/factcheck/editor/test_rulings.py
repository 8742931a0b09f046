import pytest

from crosscheck.factcheck.editor.rulings import RULINGS, editor_work, rule, sign_off
from crosscheck.runtime.ledger import new_run, open_run
from tests.support.reports import make_claim, make_report


@pytest.fixture
def version(store):
    """Makes the reports v1, v2 and so on, with a claim for each word."""
    reports = []

    def make(words):
        number = len(reports) + 1
        run = new_run("check", "draft", run_id=f"v{number}")
        open_run(store, run.model_copy(update={"started": number}))
        claims = [make_claim(f"c{n}", text=word) for n, word in enumerate(words.split(), 1)]
        reports.append(make_report(run_id=run.run_id, claims=claims))
        return reports[-1]

    return make


def notes(store, report):
    work = editor_work(store, report)
    return {r.claim_id: (r.note, r.carried_from) for r in work.rulings} if work else {}


def test_rulings_follow_their_words_to_the_next_version_and_the_sign_off_does_not(store, version):
    first = version("a b c")
    rule(store, first, "c2", "refuted", "on b", False)
    rule(store, first, "c3", None, "on c", True)
    sign_off(store, first, "The night editor")
    second = version("new a b changed")
    assert notes(store, second) == {"c3": ("on b", "v1")}
    assert editor_work(store, second).sign_off is None
    assert editor_work(store, first).sign_off.name == "The night editor"


def test_another_story_with_one_sentence_in_common_gets_no_ruling(store, version):
    rule(store, version("a b c d"), "c1", None, "on a", True)
    assert notes(store, version("a x y z")) == {}


def test_a_ruling_that_was_taken_back_stays_away_and_older_versions_keep_theirs(store, version):
    before, first, unruled, third = (version("a b") for _ in range(4))
    rule(store, first, "c1", None, "on a", True)
    rule(store, third, "c1", None, "", False)
    rule(store, third, "c2", None, "on b", False)
    assert notes(store, before) == {}
    assert notes(store, first) == {"c1": ("on a", None)}
    assert notes(store, unruled) == {"c1": ("on a", "v2")}
    assert notes(store, version("a b")) == {"c2": ("on b", "v4")}


def test_a_signed_report_changes_only_by_a_ruling_of_its_own_which_unsigns_it(store, version):
    first, second = version("a b"), version("a b")
    rule(store, first, "c1", None, "on a", True)
    sign_off(store, second, "The night editor")
    rule(store, first, "c2", None, "too late", True)
    assert notes(store, second) == {"c1": ("on a", "v1")}
    rule(store, second, "c2", None, "on b", True)
    assert editor_work(store, second).sign_off is None


def test_a_repeated_sentence_keeps_its_own_ruling(store, version):
    rule(store, version("a b a"), "c3", None, "the second", True)
    assert notes(store, version("a a b")) == {"c2": ("the second", "v1")}


def test_a_damaged_ruling_is_named_hides_no_other_and_is_mended_by_ruling_again(store, version):
    first = version("a b")
    rule(store, first, "c1", None, "on a", True)
    (torn,) = store.page(f"{RULINGS}/v1", 1).names
    rule(store, first, "c2", None, "on b", True)
    store.put(f"{RULINGS}/v1", torn, "{")
    for report in (first, version("a b")):
        assert list(notes(store, report)) == ["c2"]
        assert f"rulings/v1/{torn} is damaged" in editor_work(store, report).damaged[0]
    rule(store, first, "c1", None, "on a", True)
    assert editor_work(store, first).damaged == ()


def test_a_damaged_record_of_an_earlier_version_does_not_stop_the_next(store, version):
    sign_off(store, version("a b"), "The night editor")
    store.put("run/v1", "version", "{")
    assert "run/v1/version is damaged" in editor_work(store, version("a b")).damaged[0]
