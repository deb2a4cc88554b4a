"""Fetch the pinned third-party files that the site serves, and copy them and our own into it."""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np

from checks.book import ROOT, page_files
from companion.beyond.sample_images import read_digits, read_photograph
from companion.drawing.page import style_sheet

from .links import BUNDLE, assets_folder

MODULES = ROOT / "node_modules"
KATEX = MODULES / "katex" / "dist"
AXE = MODULES / "axe-core" / "axe.min.js"
WHEELS = MODULES / ".wheels"
WHEEL_PINS = ROOT / "website" / "runner" / "requirements.txt"
# The Python inside the Pyodide version that package.json pins.
PYODIDE_TARGET = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
PACKAGE_FILES = ("pyproject.toml", "LICENSE")
PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.*", "pyodide-lock.json", "python_stdlib.zip")


def install(*, for_tests: bool = False) -> None:
    """Download what is missing or out of date."""
    npm = shutil.which("npm")  # on Windows it is npm.cmd, which only this finds
    if not (npm and shutil.which("node")):
        sys.exit("Building the site needs Node.js (node and npm), which is not on PATH.")
    pins = (ROOT / "package-lock.json").read_bytes() + WHEEL_PINS.read_bytes()
    stamp = WHEELS / "pins"
    if stamp.exists() and stamp.read_bytes() == pins and (AXE.exists() or not for_tests):
        return
    print("Fetching KaTeX, Pyodide and the other files that the site serves", flush=True)
    options = [
        "--ignore-scripts",
        "--no-audit",
        "--no-fund",
        "--include=dev" if for_tests else "--omit=dev",
    ]
    subprocess.run([npm, "ci", *options], cwd=ROOT, check=True)
    download = [sys.executable, "-m", "pip", "download", "--quiet", "--only-binary=:all:"]
    subprocess.run([*download, *PYODIDE_TARGET, "-r", WHEEL_PINS, "-d", WHEELS], check=True)
    stamp.write_bytes(pins)


def copy_into(site: Path) -> Path:
    """Returns the folder that pages load their files from."""
    static = site / assets_folder()
    runtime = static / "runtime"
    shutil.rmtree(site / "_static")  # Sphinx's, most of which no page links to
    _copy(ROOT / "website" / "theme" / "static", static, "*")
    _copy(ROOT / "companion", static, "drawing/static/figure.js", "explore/static/*.js")
    (static / "companion.css").write_text(style_sheet(), "utf-8")
    _copy(ROOT / "website" / "playground", static, "*.css")
    _copy(KATEX, static / "katex", "katex.min.css", "katex.min.js")
    _copy(KATEX / "fonts", static / "katex" / "fonts", "*.woff2")
    shutil.copyfile(MODULES / "minisearch" / "dist" / "umd" / "index.js", static / "minisearch.js")

    _copy(ROOT / "website", runtime, "runner/*.js", "playground/*.js")
    _copy(MODULES / "pyodide", runtime / "pyodide", *PYODIDE_FILES)
    shutil.copyfile(next(WHEELS.glob("numpy-*.whl")), runtime / "numpy.whl")
    with _archive(runtime / "companion.zip", "", ["companion"]) as archive:
        archive.write(ROOT / "website" / "runner" / "cell.py", "cell.py")
        archive.write(ROOT / "website" / "runner" / "folder.py", "folder.py")
        for name, pixels in {"digits": read_digits(), "photograph": read_photograph()}.items():
            with archive.open(f"{name}.npy", "w") as file:
                np.save(file, pixels.astype(np.uint8))

    _copy_licences(site / "_licences")

    pages = [page.relative_to(ROOT).as_posix() for page in page_files()]
    top = Path(BUNDLE).stem
    with _archive(site / BUNDLE, top, ["companion", *pages, *PACKAGE_FILES]) as archive:
        archive.write(ROOT / "website" / "download.md", f"{top}/README.md")
    return static


def _copy_licences(folder: Path) -> None:
    """The texts that chapters/notices.md links to."""
    folder.mkdir(exist_ok=True)
    own = {
        "book": ROOT / "LICENSE",
        "katex": KATEX.parent / "LICENSE",
        "minisearch": MODULES / "minisearch" / "LICENSE.txt",
    }
    texts = {name: path.read_text("utf-8") for name, path in own.items()}
    with zipfile.ZipFile(next(WHEELS.glob("numpy-*.whl"))) as wheel:
        names = (
            name for name in wheel.namelist() if ".dist-info/licenses/" in name and name[-1] != "/"
        )
        texts["numpy"] = "\n\n".join(f"{name}\n\n{wheel.read(name).decode()}" for name in names)
    notices = (ROOT / "chapters" / "notices.md").read_text("utf-8")
    for name in set(re.findall(r"_licences/(.+?)\.txt", notices)) - texts.keys():
        standard = MODULES / "spdx-license-list" / "licenses" / f"{name}.json"
        texts[name] = json.loads(standard.read_text("utf-8"))["licenseText"]
    for name, text in texts.items():
        # With a byte-order mark, or a browser may guess the encoding wrong.
        (folder / f"{name}.txt").write_text(text, "utf-8-sig")


def _archive(path: Path, folder: str, names: list[str]) -> zipfile.ZipFile:
    """An open archive of these files and folders of the project, inside `folder`."""
    archive = zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED)
    for name in names:
        for source in sorted([ROOT / name, *(ROOT / name).rglob("*")]):
            if source.is_file() and "__pycache__" not in source.parts:
                archive.write(source, folder / source.relative_to(ROOT))
    return archive


def _copy(source: Path, target: Path, *patterns: str) -> None:
    target.mkdir(parents=True, exist_ok=True)
    for pattern in patterns:
        for path in source.glob(pattern):
            shutil.copyfile(path, target / path.name)


if __name__ == "__main__":
    install(for_tests=True)
