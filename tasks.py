"""`python tasks.py book`, and every other command. Each installs what it needs in `.venv`.

This runs before anything is installed, so it uses the standard library alone, and no syntax that
would keep an old Python from reaching the line that turns it away.
"""

import hashlib
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

if not (3, 11) <= sys.version_info[:2] <= (3, 15):
    sys.exit(
        f"The book needs Python 3.11 to 3.15, and this is {sys.version.split()[0]}. "
        "Try: make PYTHON=python3.12 ..., or py -3.12 tasks.py ..."
    )

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
VERSION = "{}.{}".format(*sys.version_info)
if os.name == "nt":
    PYTHON, PACKAGES = VENV / "Scripts/python.exe", VENV / "Lib/site-packages"
else:
    PYTHON, PACKAGES = VENV / "bin/python", VENV / f"lib/python{VERSION}/site-packages"
INSTALLED = PACKAGES / "book-installed.txt"
READERS_LOCK, FULL_LOCK = "requirements.txt", "requirements-dev.txt"
#: The user's uv settings that say where packages come from. Others could send them elsewhere.
UV_SOURCES = re.compile(r"UV_(\w*INDEX\w*|CACHE_DIR|NO_CACHE|OFFLINE|HTTP_\w+|INSECURE_HOST)")

# A step is a module of Python and its arguments. A script would remember the folder's old name.
# Steps that are joined by & run side by side.
BUILD = "website --warningiserror --keep-going"
WORKERS = 0 if os.name == "nt" else 2  # checks/kernel.py says why
# In the order given, the slow files of tests come early, and short ones fill in at the end.
PYTEST = f"OMP_NUM_THREADS=1 pytest -q -n {WORKERS} --dist loadfile --no-loadscope-reorder"
RUFF = ["ruff check .", "ruff format --check ."]
CHECK = f"{PYTEST} --nbval chapters README.md tests/book"
BUILD_FOR_PDF = f"BOOK_PDF=1 {BUILD}"
LOCK = "uv pip compile -q --universal --python-version 3.11 --no-annotate"

#: For each command: what it does, the extras and the groups of pyproject.toml that it needs, and
#: its steps.
TASKS = {
    "lab": (
        "open the chapters in JupyterLab",
        "lab check",
        "",
        ["jupyterlab --allow-root chapters/index.ipynb"],
    ),
    "install": ("only install what `lab` and `check` need", "lab check", "", []),
    "book": ("run the chapters, and build the site in _build/html", "book", "", [BUILD]),
    "serve": ("build the site, and serve it on this machine", "book", "", [BUILD, "website.serve"]),
    "pdf": (
        "build the site with a PDF of the whole book",
        "book",
        "browser",
        [BUILD_FOR_PDF, "website.pdf"],
    ),
    "check": ("check the outputs, formulas and figures", "check", "", [CHECK]),
    "refresh": ("run the notebooks in place", "check", "", ["checks.refresh"]),
    "lint": ("run ruff and mypy", "book check", "browser lint", [*RUFF, "mypy"]),
    "test": (
        "lint, check, pdf and all the other tests",
        "book check lab",
        "browser lint test",
        [
            "website.chromium",
            "website.assets",
            *RUFF,
            f"{BUILD_FOR_PDF} & mypy",
            f"website.pdf & {CHECK}",
            f"{PYTEST} tests --ignore tests/book",
        ],
    ),
    "firefox": (
        "try the site in your Firefox",
        "book",
        "browser firefox",
        [BUILD, "tests.support.firefox"],
    ),
    "audit": (
        "plant typos in every formula, and mutate the solver",
        "check",
        "test audit",
        ["checks.audit"],
    ),
    "bench": ("print the benchmarks", "book check lab", "browser test", [BUILD, "benchmarks"]),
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
            make_environment()
            wanted = [f"--extra={x}" for x in extras.split()]
            install({*wanted, *(f"--group={group}" for group in groups.split())})
            with ThreadPoolExecutor() as threads:
                for step in steps:
                    list(threads.map(run, step.split(" & ")))
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except KeyboardInterrupt:
        sys.exit(130)


def make_environment() -> None:
    """With uv in it, which is many times faster than pip."""
    if PYTHON.exists() and (PACKAGES / "uv").exists() and made_by() == VERSION:
        return
    import venv  # slow to import

    print(f"Making .venv with Python {VERSION}, and fetching the installer", flush=True)
    venv.create(VENV, clear=made_by() != VERSION, symlinks=os.name != "nt", with_pip=True)
    run(f"pip install --quiet --disable-pip-version-check --prefix .venv uv -c {FULL_LOCK}")


def made_by() -> str | None:
    settings = VENV / "pyvenv.cfg"
    found = settings.exists() and re.search(r"version\w* = (\d+\.\d+)", settings.read_text("utf-8"))
    return found[1] if found else None


def install(wanted: set[str]) -> None:
    """Only if something is missing, so that a second run is quick and needs no network."""
    pins = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", FULL_LOCK))
    digest = hashlib.sha256(pins).hexdigest()
    installed = INSTALLED.read_text("utf-8").split() if INSTALLED.exists() else []
    present = set(installed) if digest in installed else {digest}
    if wanted <= present:
        return
    options = " ".join(sorted(wanted))
    run(f"uv pip install --python .venv -r pyproject.toml {options} -c {FULL_LOCK}")
    # The book's own package is found by a relative path, so the folder may be renamed or copied.
    for absolute in PACKAGES.glob("*noise_shrinkage*.pth"):
        absolute.unlink()
    (PACKAGES / "noise_shrinkage.pth").write_text(os.path.relpath(ROOT, PACKAGES), "utf-8")
    INSTALLED.write_text("\n".join(sorted(present | wanted)), "utf-8")


def run(step: str) -> None:
    print(f"\n> {step}", flush=True)
    words, settings = step.split(), environment()
    while "=" in words[0]:
        name, _, value = words.pop(0).partition("=")
        settings[name] = value
    subprocess.run([PYTHON, "-m", *words], cwd=ROOT, env=settings, check=True)


def environment() -> dict[str, str]:
    settings = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("UV_") or UV_SOURCES.fullmatch(name)
    }
    for name in ("PIP_TARGET", "PIP_ROOT"):
        settings.pop(name, None)
    if mirror := settings.get("PIP_INDEX_URL") or settings.get("UV_DEFAULT_INDEX"):
        settings = {"PIP_INDEX_URL": mirror, "UV_DEFAULT_INDEX": mirror} | settings
    return settings | {
        "UV_NO_CONFIG": "1",
        "UV_SYSTEM_CERTS": "1",  # as a campus or company network may need
        "PIP_USER": "0",
        "PYTHONUTF8": "1",
        "PYTHONDONTWRITEBYTECODE": "",  # uv compiles nothing, so each start would be slow
        "JUPYTER_PATH": str(VENV / "share" / "jupyter"),  # so that "python3" is this kernel
    }


if __name__ == "__main__":
    main(sys.argv[1:])
