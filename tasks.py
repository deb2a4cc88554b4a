"""`python tasks.py book`, and every other command. Each installs what it needs in `.venv`.

This runs before anything is installed, so it uses the standard library alone, and no syntax that
would keep an old Python from reaching the line that turns it away.
"""

import os
import re
import subprocess
import sys
import venv
from pathlib import Path

if not (3, 11) <= sys.version_info[:2] <= (3, 15):
    sys.exit(
        f"The book needs Python 3.11 to 3.15, and this is {sys.version.split()[0]}. "
        "Try: make PYTHON=python3.12 ..., or py -3.12 tasks.py ..."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
READERS_LOCK, FULL_LOCK = "requirements.txt", "requirements-dev.txt"

BUILD = "jupyter-book build . --warningiserror --keep-going"
WORKERS = 0 if os.name == "nt" else 2  # checks/kernel.py says why
PYTEST = f"OMP_NUM_THREADS=1 pytest -q -n {WORKERS} --dist loadfile"
LINT = ["ruff check .", "ruff format --check .", "mypy"]
CHECK = [f"{PYTEST} --nbval chapters README.md tests/book"]
PDF = [f"BOOK_PDF=1 {BUILD}", "python -m website.pdf"]
LOCK = "uv pip compile -q --universal --python-version 3.11 --no-annotate"

#: For each command: what it does, the extras and the groups of pyproject.toml that it needs, and
#: its steps.
TASKS = {
    "book": ("run the chapters, and build the site in _build/html", "book", "", [BUILD]),
    "serve": (
        "build the site, and serve it on this machine",
        "book",
        "",
        [BUILD, "python -m website.serve"],
    ),
    "install": ("only install what `lab` and `check` need", "lab check", "", []),
    "lab": (
        "open the chapters in JupyterLab",
        "lab",
        "",
        ["jupyter-lab --allow-root chapters/index.ipynb"],
    ),
    "pdf": ("build the site with a PDF of the whole book", "book", "browser", PDF),
    "check": ("check the outputs, formulas and figures", "check", "", CHECK),
    "refresh": ("run the notebooks in place", "check", "", ["python -m checks.refresh"]),
    "lint": ("run ruff and mypy", "book check", "browser lint", LINT),
    "test": (
        "lint, check, pdf and all the other tests",
        "book check lab",
        "browser lint test",
        [
            "python -m website.chromium",
            "python -m website.assets",
            *LINT,
            *CHECK,
            *PDF,
            f"{PYTEST} tests --ignore tests/book",
        ],
    ),
    "firefox": (
        "try the site in your Firefox",
        "book",
        "browser firefox",
        [BUILD, "python -m tests.support.firefox"],
    ),
    "audit": (
        "plant typos in every formula, and mutate the solver",
        "check",
        "test audit",
        ["python -m checks.audit"],
    ),
    "bench": (
        "print the benchmarks",
        "book check lab",
        "browser test",
        [BUILD, "python -m benchmarks"],
    ),
    "lock": (
        "move both locks to the newest versions allowed",
        "",
        "",
        [
            f"{LOCK} --upgrade pyproject.toml --all-extras --group all -o {FULL_LOCK}",
            f"{LOCK} requirements.in -c {FULL_LOCK} -o {READERS_LOCK}",
        ],
    ),
}


def main(arguments: list[str]) -> None:
    if not arguments or set(arguments) - TASKS.keys():
        sys.exit("\n".join(["The commands are:", *(f"  {n:8} {t[0]}" for n, t in TASKS.items())]))
    try:
        for name in arguments:
            _, extras, groups, steps = TASKS[name]
            install(extras.split(), groups.split())
            for step in steps:
                run(step)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


def install(extras: list[str], groups: list[str]) -> None:
    """With uv, which is many times faster than pip, and does nothing if all is there."""
    settings = VENV / "pyvenv.cfg"
    made_by = (
        re.search(r"version\w* = (\d+\.\d+)", settings.read_text("utf-8"))
        if settings.exists()
        else None
    )
    version = "{}.{}".format(*sys.version_info)
    if not (made_by and made_by[1] == version and any(BIN.glob("uv*"))):
        print(f"Making .venv with Python {version}, and fetching the installer", flush=True)
        is_other = not made_by or made_by[1] != version
        venv.create(VENV, clear=is_other, symlinks=os.name != "nt", with_pip=True)
        run(f"python -m pip install --quiet --disable-pip-version-check uv -c {FULL_LOCK}")
    if extras:
        wanted = f"-e .[{','.join(extras)}]" + "".join(f" --group {group}" for group in groups)
        if "test" in groups:  # they start Python many times, often where it may save no bytecode
            wanted += " --compile-bytecode"
        run(f"uv pip install {wanted} -c {FULL_LOCK}")


def run(step: str) -> None:
    print(f"\n> {step}", flush=True)
    settings = {
        "VIRTUAL_ENV": str(VENV),
        "UV_SYSTEM_CERTS": "1",  # as a campus or company network may need
        "PYTHONUTF8": "1",
        "JUPYTER_PATH": str(VENV / "share" / "jupyter"),  # so that "python3" is this kernel
    }
    words = step.split()
    while "=" in words[0]:
        settings.update([words.pop(0).partition("=")[::2]])
    subprocess.run([BIN / words[0], *words[1:]], cwd=ROOT, env=os.environ | settings, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
