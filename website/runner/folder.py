"""The folder that the reader's cells work in. It is in the browser's memory."""

import os
import tempfile
from base64 import b64encode
from collections.abc import Iterator
from pathlib import Path

FOLDER = Path(tempfile.mkdtemp())


def start_with(files: dict[str, bytes]) -> None:
    """Each run begins with only the files that the reader added."""
    os.chdir(FOLDER)
    for name in contents():
        (FOLDER / name).unlink()
    for name, data in files.items():
        (FOLDER / name).write_bytes(data)


def contents() -> dict[str, bytes]:
    files = (path for path in FOLDER.rglob("*") if path.is_file())
    return {str(path.relative_to(FOLDER)): path.read_bytes() for path in files}


def written_since(before: dict[str, bytes]) -> Iterator[tuple[str, str]]:
    """Each file that is new or has changed, in Base64."""
    for name, data in contents().items():
        if before.get(name) != data:
            yield name, b64encode(data).decode()
