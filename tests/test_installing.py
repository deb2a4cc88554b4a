"""What a reader downloads and installs."""

import os
import subprocess
import sys
import zipfile

import pytest

import tasks
from checks.book import ROOT, SITE
from checks.scratch import Scratch
from website.links import BUNDLE


def test_the_sites_download_holds_all_that_a_chapter_needs(tmp_path):
    def python(*arguments, folder, **settings):
        return subprocess.check_output(
            [sys.executable, *arguments], cwd=folder, env=os.environ | settings, text=True
        )

    zipfile.ZipFile(SITE / BUNDLE).extractall(tmp_path)
    unzipped, installed = tmp_path / "how-much-noise", tmp_path / "installed"
    python("-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path, folder=unzipped)
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(installed)
    alone = {"folder": unzipped / "chapters", "PYTHONPATH": str(installed), "PATH": ""}  # no Node
    assert python("-c", "import companion; print(companion.__file__)", **alone).startswith(
        str(installed)
    )
    (tmp_path / "pytest.ini").touch()  # so that only the installed package is found
    options = ["-c", tmp_path / "pytest.ini", "--nbval", "--nbval-current-env"]
    assert " passed" in python("-m", "pytest", *options, "c-rank-one.ipynb", **alone)
    assert all(
        'pip install \\".[lab]\\"' in path.read_text("utf-8") for path in unzipped.glob("*/*.ipynb")
    )


@pytest.mark.parametrize("version", [(3, 9, 18), (3, 16, 0)])
def test_another_python_gets_one_line_and_spoils_nothing(tmp_path, version):
    (tmp_path / "tasks.py").write_bytes((ROOT / "tasks.py").read_bytes())
    pretend = f"import runpy, sys; sys.version_info = {version}; runpy.run_path('tasks.py')"
    done = subprocess.run(
        [sys.executable, "-c", pretend, "book"], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 1 and done.stderr.count("\n") == 1
    assert "needs Python 3.11 to 3.15" in done.stderr
    assert {path.name for path in tmp_path.iterdir()} == {"tasks.py"}


def test_everything_of_others_that_the_site_serves_has_a_notice():
    ours = {path.name for part in ("companion", "website") for path in (ROOT / part).rglob("*")}
    ours |= {"sections.js", "companion.zip", "runtime", "notebooks", "practice"}
    theirs = {
        path.stem.lower()
        for path in [*SITE.glob("_assets/*/*"), *SITE.glob("_assets/*/runtime/*")]
        if path.name not in ours
    }
    notices = (SITE / "chapters" / "notices.html").read_text("utf-8").lower()
    assert theirs and all(name in notices for name in theirs), theirs
    assert "SIL OPEN FONT LICENSE" in (SITE / "_licences" / "OFL-1.1.txt").read_text("utf-8")
    assert (
        'href="notices.html"'
        in (SITE / "chapters" / "a-gains.html").read_text("utf-8").partition("<footer")[2]
    )


def test_once_installed_it_starts_offline_in_a_renamed_folder_whatever_the_settings(tmp_path):
    copy, outside = Scratch(tmp_path / "first"), tmp_path / "outside"
    copy.replace("tasks.py", '"check", "", ["checks.refresh"]', '"check", "", ["companion"]')
    (copy.root / "pyproject.toml").write_text(
        '[project]\nname = "a"\nversion = "1"\ndependencies = ["numpy"]\n'
        "optional-dependencies = {check = []}\n"
    )
    (tmp_path / "uv").mkdir()
    (tmp_path / "uv" / "uv.toml").write_text(f"[pip]\ntarget = '{outside}'\n")
    settings = os.environ | {
        "XDG_CONFIG_HOME": str(tmp_path),
        "UV_SYSTEM_PYTHON": "1",
        "UV_PYTHON": str(outside),
        "PIP_TARGET": str(outside),
    }
    command = [sys.executable, "tasks.py", "refresh"]
    assert b"13/10" in subprocess.check_output(command, cwd=copy.root, env=settings)
    assert not outside.exists()

    renamed = copy.root.rename(tmp_path / "second name")
    offline = settings | {"UV_OFFLINE": "1", "UV_NO_CACHE": "1", "PIP_NO_INDEX": "1"}
    printed = subprocess.check_output(command, cwd=renamed, env=offline)
    assert b"13/10" in printed and b"install" not in printed
    where = [
        renamed / ".venv/bin/python",
        "-I",
        "-c",
        "import companion; print(companion.__file__)",
    ]
    assert subprocess.check_output(where, text=True).startswith(str(renamed))


@pytest.mark.parametrize("setting", ["PIP_INDEX_URL", "UV_DEFAULT_INDEX"])
def test_one_setting_names_the_mirror_for_both_installers(monkeypatch, setting):
    for name in ("PIP_INDEX_URL", "UV_DEFAULT_INDEX"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv(setting, "https://mirror.example/simple")
    given = tasks.environment()
    assert given["PIP_INDEX_URL"] == given["UV_DEFAULT_INDEX"] == "https://mirror.example/simple"
