"""The links at the top of a page: its notebook, the PDF, the repository and Binder."""

import os
import re
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

PDF = "how-much-noise.pdf"


def add_to_page(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    notebook = f"{page}.ipynb" if Path(app.srcdir, f"{page}.ipynb").exists() else None
    links = {}
    if notebook:
        links["Download notebook"] = context["pathto"](f"_sources/{notebook}", 1)
    if os.environ.get("BOOK_PDF"):  # set by `make pdf`, which then writes the file
        links["Book as PDF"] = context["pathto"](PDF, 1)
    context["page_links"] = links | repository_links(os.environ.get("BOOK_REPOSITORY"), notebook)


def repository_links(address: str | None, notebook: str | None) -> dict[str, str]:
    """Binder is offered only for GitHub, the one host whose addresses are tested."""
    if not address:
        return {}
    address = address.strip().rstrip("/").removesuffix(".git")
    match = re.fullmatch(r"https://([^/\s]+)/(\S+)", address)
    if not match:
        raise ConfigError(f"BOOK_REPOSITORY must be https://host/owner/name; got {address!r}")
    links = {"Repository": address}
    if notebook and match[1] == "github.com":
        links["Run on Binder"] = f"https://mybinder.org/v2/gh/{match[2]}/HEAD?labpath={notebook}"
    return links
