"""The manual's examples run, its links lead somewhere, and it names every setting."""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from crosscheck.fronts.cli import COMMANDS, main

ROOT = Path(__file__).parents[1]
PAGES = {
    page: page.read_text(encoding="utf-8") for page in [ROOT / "README.md", *ROOT.glob("docs/*.md")]
}


def commands(text):
    """Those that need no key and no network: they read the examples, or what those wrote."""
    lines = re.findall(r"^crosscheck (?!serve)(.*examples/.*|trace .*)", text, re.MULTILINE)
    return [shlex.split(line, comments=True) for line in lines]


def programs(text):
    """Those that call the HTTP interface are run by the tests of `serve`."""
    blocks = re.findall(r"^```python\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    return [block for block in blocks if "import crosscheck" in block]


@pytest.mark.parametrize(
    "page",
    sorted(page for page, text in PAGES.items() if commands(text) or programs(text)),
    ids=lambda page: page.name,
)
def test_the_examples_of_a_page_run(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    for arguments in commands(PAGES[page]):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert (result.exit_code, bool(result.stdout)) == (0, True), result.output
    for source in programs(PAGES[page]):
        exec(source, {})


def test_every_link_leads_to_a_file():
    for page, text in PAGES.items():
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", text):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"


def test_every_command_and_option_is_in_the_manual():
    manual = "\n".join(PAGES.values())
    for name in COMMANDS:
        assert f"crosscheck {name}" in manual
        for option in main.get_command(None, name).params:
            assert any(flag in manual for flag in option.opts) or option.opts[0][0] != "-"


def test_every_setting_is_in_the_manual():
    from crosscheck.adapters.readers.fetch import FetchSettings
    from crosscheck.adapters.settings import Settings
    from crosscheck.models.settings import ModelSettings

    manual = "\n".join(PAGES.values())
    for settings in (Settings, ModelSettings, FetchSettings):
        for field in settings.model_fields.values():
            assert f"`{field.validation_alias}`" in manual
