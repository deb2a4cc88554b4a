"""The folder that the reader's cells work in. It is in the browser's memory."""

import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(tempfile.mkdtemp())
#: What each file held when it was last looked at.
_known: dict[str, bytes] = {}


def start_with(files: dict[str, bytes]) -> None:
    """Each run begins with only the files that the reader added."""
    os.chdir(FOLDER)
    for path in _paths():
        path.unlink()
    _known.clear()
    for name, data in files.items():
        _known[name] = bytes(data)
        (FOLDER / name).write_bytes(data)


def newly_written() -> Iterator[tuple[str, str]]:
    """Each file that is new or has changed since the last look, in Base64."""
    for path in _paths():
        name, data = str(path.relative_to(FOLDER)), path.read_bytes()
        if _known.get(name) != data:
            _known[name] = data
            yield name, b64encode(data).decode()


def _paths() -> list[Path]:
    return [path for path in FOLDER.rglob("*") if path.is_file()]
