"""What `sam build` left in .aws-sam/build. `make test-build` runs both."""

import json
import os
import subprocess

import pytest

from crosscheck.stack.moto import moto_stack
from tests.support.sample_events import ROOT, play_sample_events
from tests.support.stack import stand_in_providers
from tests.support.template import functions, read_template

pytestmark = pytest.mark.long

BUILD = ROOT / ".aws-sam/build"
LAMBDA_PYTHON = ROOT / ".tools/ministack/bin/python"
UNZIPPED_LIMIT = 250 * 1024 * 1024
# -I and -S leave the standard library and the given folders as all that can be imported.
RUNTIME = (
    "import json, sys; sys.path[:0] = sys.argv[1:]; import app;"
    " print(json.dumps(app.handler(json.load(sys.stdin), None)))"
)


def folders(function):
    template = read_template(BUILD / "template.yaml")
    own = functions(template)[function]
    layers = template["Globals"]["Function"]["Layers"] + own.get("Layers", [])
    return [BUILD / own["CodeUri"], *(BUILD / layer["Ref"] / "python" for layer in layers)]


def invoke(function, event):
    command = [LAMBDA_PYTHON, "-I", "-S", "-B", "-c", RUNTIME, *folders(function)]
    done = subprocess.run(
        command, input=json.dumps(event), env=os.environ, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


def test_each_built_function_handles_its_sample_event_with_only_its_layers(site, monkeypatch):
    with stand_in_providers(monkeypatch), moto_stack("dynamo") as stack:
        # Between them, these load every adapter that the template can choose.
        monkeypatch.setenv("CROSSCHECK_SEARCH", "tavily,wikipedia")
        monkeypatch.setenv("CROSSCHECK_FALLBACK", "openai:stand-in")
        play_sample_events(invoke, stack, site, monkeypatch)


@pytest.mark.parametrize("function", sorted(path.name for path in (ROOT / "functions").iterdir()))
def test_a_function_with_its_layers_fits_lambda(function):
    files = (file for folder in folders(function) for file in folder.rglob("*") if file.is_file())
    size = sum(file.stat().st_size for file in files)
    print(f"\n{function}: {size / 1024**2:.0f} MiB", end=" ")
    assert 0 < size < UNZIPPED_LIMIT
