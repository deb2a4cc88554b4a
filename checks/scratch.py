"""A scratch copy of the project, where a fault can be planted to prove that it is caught."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from checks.book import ROOT

PARTS = ("chapters", "checks", "companion", "tests", "website")
FILES = (
    "LICENSE",
    "README.md",
    "conftest.py",
    "_config.yml",
    "_toc.yml",
    "package-lock.json",
    "pyproject.toml",
    "requirements-dev.txt",
    "tasks.py",
)
#: Bytecode that another process is writing. It may be gone before it can be copied.
HALF_WRITTEN = shutil.ignore_patterns("*.pyc.*")


class Scratch:
    def __init__(self, root: Path) -> None:
        self.root = root
        for part in PARTS:
            shutil.copytree(ROOT / part, root / part, ignore=HALF_WRITTEN)
        for name in FILES:
            shutil.copy(ROOT / name, root)
        (root / "node_modules").symlink_to(ROOT / "node_modules")

    def replace(self, name: str, old: str, new: str) -> None:
        text = (self.root / name).read_text("utf-8")
        if old not in text:
            raise ValueError(f"{name} does not hold {old!r}, so the fault cannot be planted")
        (self.root / name).write_text(text.replace(old, new, 1), "utf-8")
        # Bytecode would outlast an edit of the same length within one second.
        shutil.rmtree((self.root / name).parent / "__pycache__", ignore_errors=True)

    def run(self, *command: str, timeout: int = 300, **settings: str) -> tuple[bool, str]:
        """Run `python -m command` on the copy's code. Returns whether it passed, and its output."""
        own = {"PYTHONPATH": str(self.root)}
        done = subprocess.run(
            [sys.executable, "-m", *command],
            cwd=self.root,
            env=os.environ | own | settings,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=timeout,
        )
        return done.returncode == 0, done.stdout
