"""`python -m checks.refresh [notebook ...]`: run notebooks in place, storing only what repeats."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from checks.book import notebooks
from checks.kernel import use_own_kernel

# A widget's id is new on every run, and means nothing without the kernel that made it.
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET, None)
    nbformat.write(notebook, path)


if __name__ == "__main__":
    use_own_kernel()
    for notebook_path in map(Path, sys.argv[1:] or notebooks()):
        refresh(notebook_path)
        print(f"Refreshed {notebook_path.name}")
