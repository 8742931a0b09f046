"""An editor's round in Chromium, against a real `crosscheck serve`."""

import socket
from urllib.parse import urlsplit

from playwright.sync_api import expect

from crosscheck.adapters.stores.sqlite import SqliteStore
from crosscheck.factcheck.analysis.filing import ANALYSES
from crosscheck.runtime.folder import Folder
from crosscheck.runtime.ledger import end_run, new_run, open_run
from tests.support import desk
from tests.support.browser import await_result, download, press
from tests.support.reports import make_analysis, make_claim, make_report, make_wrong_claim
from tests.support.served import held_up, serving

GERMAN = (
    "Der Stadtrat hat am Montag den Bau einer neuen Brücke über den Hafen beschlossen. "
    "Die Arbeiten sollen im Frühjahr beginnen und zwei Jahre dauern."
)


def as_files(files):
    return [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]


def wrong_words(page):
    return page.locator("#fixes .fix:not(.settled) mark.different").all_inner_texts()


def test_a_word_draft_is_checked_ruled_on_fixed_and_signed_off(page, server):
    page.goto(server.url)
    page.get_by_label("the draft as a file").set_input_files(
        as_files({"a.docx": desk.word_draft()})
    )
    for name, data in (desk.sources() | desk.unreadable()).items():
        page.locator("[name=sources]").set_input_files(as_files({name: data}))
    press(page, "Check the claims")
    await_result(page)
    heads = page.locator("#fixes .fix")
    for number, (wrong, right) in enumerate(desk.PLANTED.items()):
        marked = heads.nth(number).locator("mark.different, mark.found")
        assert marked.all_inner_texts() == [wrong, right]
    assert wrong_words(page) == list(desk.PLANTED)
    expect(page.locator("#fixes")).to_contain_text("3 sources were skipped.")
    assert page.locator("#sources input").count() == 0
    for name in desk.unreadable():
        expect(page.locator("#sources").get_by_text(f"Skipped: {name}")).to_be_visible()

    ferry = heads.filter(has_text="Ferry bookings")
    ferry.get_by_label("Checked").check()
    ferry.get_by_label("Overrule").select_option("supported")
    ferry.get_by_label("Note").fill("The operator confirmed it.")
    expect(ferry.locator(".ruling")).to_contain_text("The operator confirmed it.")
    page.reload()
    expect(ferry).to_contain_class("settled")
    said = desk.comments(download(page, "Word").path().read_bytes())
    for wrong, right in desk.PLANTED.items():
        assert any(wrong in words and right in comment for words, comment in said)
    assert "The operator confirmed it." in said[-1][1]

    page.get_by_text("Check the next version").click()
    fixed = as_files({"a.docx": desk.word_draft(cost="$36 million")})
    page.get_by_label("the draft as a file").set_input_files(fixed)
    with page.expect_navigation():
        press(page, "Check again")
    await_result(page)
    assert wrong_words(page) == ["510", "cheapest"]
    expect(ferry.locator(".ruling")).to_contain_text("Carried over")

    page.get_by_label("Your name").fill("Night desk")
    press(page, "Sign off")
    expect(page.locator("#signed")).to_contain_text("Signed off by Night desk")
    page.get_by_role("link", name="Runs").click()
    runs = page.locator(".listed", has_text="Kestle Bay opens its sea wall")
    expect(runs.locator("strong")).to_have_text(["Signed off", "Complete"])


def test_rulings_made_offline_are_saved_later_and_the_list_follows_them(page, server, shared_home):
    store = SqliteStore(shared_home / "store.sqlite")
    run_id = open_run(store, new_run("check", "https://news.example/bridge")).run_id
    claims = [make_claim(), make_wrong_claim()]
    end_run(store, run_id, "complete", make_report(run_id=run_id, claims=claims))
    page.goto(f"{server.url}/?view=run&id={run_id}")
    page.locator(".pointer.supported").click()
    page.context.set_offline(True)
    page.locator(".fix").get_by_label("Checked").check()
    page.locator("#card-2").get_by_label("Note").fill("Asked the builder.")
    page.locator("#card-1").get_by_label("Overrule").select_option("refuted")
    expect(page.get_by_text("not saved yet")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#fixes .fix h3")).to_contain_text(["Wrong statement", "Wrong number"])
    expect(page.locator("#problem")).to_be_hidden()
    rulings = server.run(run_id)["report"]["editor"]["rulings"]
    assert [(r["verdict"], r["checked"], r["note"]) for r in rulings] == [
        ("refuted", False, ""),
        (None, True, "Asked the builder."),
    ]


def test_an_analysis_is_withdrawn_on_its_page(page, server, shared_home):
    store, analysis = SqliteStore(shared_home / "store.sqlite"), make_analysis(urlHash="a" * 16)
    Folder(store, ANALYSES).create(analysis.urlHash, analysis)
    page.goto(f"{server.url}/?view=analysis&id={analysis.urlHash}")
    page.get_by_text("Withdraw this analysis").click()
    page.get_by_label("Reason").fill("A consent wall.")
    press(page, "Withdraw")
    expect(page.locator("#view .grave")).to_contain_text("A consent wall.")


def test_runs_names_a_damaged_record_and_lists_the_others(page, server, shared_home):
    store = SqliteStore(shared_home / "store.sqlite")
    for name in ("whole", "torn"):
        open_run(store, new_run("check", f"https://news.example/{name}", run_id=name))
    end_run(store, "whole", "complete", make_report(run_id="whole"))
    store.put("run/torn", "ending", "{")
    page.goto(f"{server.url}/?view=runs")
    expect(page.locator(".listed", has_text="example/whole")).to_contain_text("Complete")
    expect(page.locator(".listed", has_text="example/torn")).to_contain_text("Damaged")
    expect(page.locator("#view .grave")).to_contain_text("run/torn/ending is damaged")


def test_a_language_that_the_engine_cannot_read_is_not_shown_as_unbiased(page, server):
    page.goto(server.url)
    page.get_by_label("Web address or text").fill(GERMAN)
    press(page, "Summary and bias only")
    expect(page.locator("#bias")).to_contain_text("Not read for bias")
    assert "Tone" not in page.locator("#view").inner_text()
    page.get_by_role("link", name="Analyses").click()
    expect(page.locator(".listed", has_text="Stadtrat")).to_contain_text("Not read for bias")


def test_an_address_that_fails_is_named_with_the_cause(page, server):
    with socket.socket() as shut:
        shut.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{shut.getsockname()[1]}/story"
        page.goto(server.url)
        page.get_by_label("Web address or text").fill(address)
        press(page, "Check the claims")
        expect(page.locator("#view").get_by_role("alert")).to_contain_text("This run failed.")
    cause = server.run(page.url.rpartition("=")[2])["error"]["message"]
    assert cause in page.locator("#view").inner_text()
    expect(page.get_by_role("link", name=address)).to_be_visible()
    page.get_by_text("Try again", exact=True).click()
    expect(page.get_by_label("Web address or text")).to_have_value(address)


def test_the_page_catches_up_when_the_server_is_back(page, home, store):
    with held_up(store, "The ferry to Marrow Island is late.") as text, serving(home) as killed:
        page.goto(f"{killed.url}/?view=run&id={killed.start('/checks', text=text)}")
        expect(page.locator("[aria-current=step]")).to_be_visible()
    expect(page.get_by_text("cannot be reached")).to_be_visible()
    with serving(home, port=urlsplit(killed.url).port):
        expect(page.get_by_text("The server stopped before the run ended.")).to_be_visible()
        expect(page.locator("#problem")).to_be_hidden()
        expect(page.get_by_text("Try again", exact=True)).to_be_visible()
