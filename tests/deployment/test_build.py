"""What `sam build` left in .aws-sam/build. `make test-build` runs both."""

import pytest

from tests.support.sample_events import ROOT, invoke_apart, play_sample_events
from tests.support.stack import dynamo_stack, stand_in_providers
from tests.support.template import functions, layers, read_template

pytestmark = pytest.mark.long

BUILD = ROOT / ".aws-sam/build"
LAMBDA_PYTHON = ROOT / ".tools/ministack/bin/python"
UNZIPPED_LIMIT = 250 * 1024 * 1024


def folders(function):
    template = read_template(BUILD / "template.yaml")
    code = BUILD / functions(template)[function]["CodeUri"]
    return [code, *(BUILD / layer / "python" for layer in layers(template, function))]


def invoke(function, event):
    """-I and -S leave the standard library and the given folders as all that can be imported."""
    paths = [str(folder) for folder in folders(function)]
    return invoke_apart([LAMBDA_PYTHON, "-I", "-S", "-B"], f"sys.path[:0] = {paths}", event)


def test_each_built_function_handles_its_sample_event_with_only_its_layers(site, monkeypatch):
    with stand_in_providers(monkeypatch), dynamo_stack() as stack:
        play_sample_events(invoke, stack, site, monkeypatch)


@pytest.mark.parametrize("function", sorted(path.name for path in (ROOT / "functions").iterdir()))
def test_a_function_with_its_layers_fits_lambda(function):
    files = (file for folder in folders(function) for file in folder.rglob("*") if file.is_file())
    size = sum(file.stat().st_size for file in files)
    print(f"\n{function}: {size / 1024**2:.0f} MiB", end=" ")
    assert 0 < size < UNZIPPED_LIMIT
