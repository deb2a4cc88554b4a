import json

import pytest

from checks.scratch import Scratch


@pytest.fixture
def copy(tmp_path):
    return Scratch(tmp_path / "project")


@pytest.fixture
def other_kernel(tmp_path):
    """Settings under which the first "python3" kernel that Jupyter finds cannot run anything."""
    folder = tmp_path / "jupyter" / "kernels" / "python3"
    folder.mkdir(parents=True)
    spec = {"argv": ["false", "{connection_file}"], "display_name": "Other", "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec))
    return {"JUPYTER_PATH": str(tmp_path / "jupyter")}
