"""The package as a stranger installs it: plain pip, the newest versions, an empty folder."""

import json
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.support.served import serving

ROOT = Path(__file__).parents[1]

pytestmark = pytest.mark.long


def wheel(folder):
    uv = Path(sys.executable).with_name("uv")
    subprocess.run([uv, "build", "--quiet", "--out-dir", folder, ROOT], check=True)
    return next(folder.glob("*.whl"))


def git_url(_folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_install_runs_both_jobs_from_an_empty_folder(source, tmp_path):
    venv.create(tmp_path / "venv", with_pip=True)
    pip, crosscheck = (tmp_path / "venv/bin" / name for name in ("pip", "crosscheck"))
    subprocess.run([pip, "install", "--quiet", source(tmp_path)], check=True)
    assert "torch" not in subprocess.check_output([pip, "list"], text=True)
    given = shutil.copytree(ROOT / "examples", tmp_path / "given")
    (empty := tmp_path / "empty").mkdir()

    def run(*arguments):
        command = [crosscheck, *arguments]
        return subprocess.run(command, cwd=empty, capture_output=True, text=True, check=False)

    article, evidence = given / "harbour/article.md", given / "harbour/evidence"
    report = json.loads(
        run("check", article, "--evidence", evidence, "--json", "--html", "r.html").stdout
    )
    assert {"supported", "refuted"} <= {claim["verdict"] for claim in report["claims"]}
    lists = given / "checklists/food-safety.csv", given / "checklists/supplier-code.json"
    assert json.loads(run("fuse", *lists, "--json", "-o", "f.xlsx").stdout)["summary"][
        "fusable_pairs"
    ]
    assert sorted(path.name for path in empty.iterdir()) == ["f.xlsx", "r.html"]
    assert "pip install '.[serve]'" in run("serve").stderr
    subprocess.run([pip, "install", "--quiet", f"{ROOT}[serve]"], check=True)
    assert not {"moto", "flask"} & {*subprocess.getoutput(f"{pip} list").lower().split()}
    with serving(tmp_path / "home", crosscheck) as server:
        files = [{"name": path.name, "text": path.read_text(encoding="utf-8")} for path in lists]
        runs = (
            server.start("/checks", text=article.read_text(encoding="utf-8")),
            server.start("/fusions", doc1=files[0], doc2=files[1]),
        )
        assert [server.ended(run)["status"] for run in runs] == ["complete", "complete"]
