"""Setting up and the check, against pip and against nbval alone."""

import os
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from checks.book import notebooks
from checks.scratch import Scratch

from .measure import row, seconds

NBVAL = sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env"


def rows() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        copy, stock = Scratch(Path(folder, "copy")).root, Path(folder, "stock")
        no_cache = os.environ | {"UV_CACHE_DIR": f"{folder}/cache", "PIP_NO_CACHE_DIR": "1"}
        ours = seconds(sys.executable, "tasks.py", "install", cwd=copy, env=no_cache)
        peer = seconds(sys.executable, "-m", "venv", stock)
        peer += seconds(stock / "bin" / "pip", "install", ".[lab,check]", cwd=copy, env=no_cache)
        yield row("Setting up with no cache, against pip", ours, peer, "s", 2)

        whole = seconds(sys.executable, "tasks.py", "check")
        one = seconds(*NBVAL, "chapters/b-optimal-map.ipynb")
        yield row("Checking one chapter, against `make check`", one, whole, "s", 4)
        alone = seconds(*NBVAL, *(shutil.copy(path, folder) for path in notebooks()), cwd=stock)
        yield row("`make check`, against nbval on the outputs alone", whole, alone, "s", 2)
