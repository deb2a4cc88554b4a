"""The links at the top of a page: its notebook, the PDF, the repository and Binder."""

import hashlib
import os
import re
import shutil
from functools import cache
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.errors import ConfigError

from checks.book import ROOT, SITE, page_files

PDF, BUNDLE = "how-much-noise.pdf", "how-much-noise.zip"
PRINTED_FROM = SITE.parent / "pdf-sources"  # the `fingerprint` of the book that the PDF shows


@cache
def fingerprint() -> str:
    """Changes whenever something that the site is made from does."""
    sources = (path for part in ("companion", "website") for path in (ROOT / part).rglob("*"))
    files = sorted(path for path in sources if path.is_file() and path.suffix != ".pyc")
    files += [*page_files(), ROOT / "_toc.yml", ROOT / "package-lock.json"]
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()


def assets_folder() -> str:
    """A page loads everything from here, so a browser cannot pair it with an older release."""
    return f"_assets/{fingerprint()[:12]}"


def clear_site(app: Sphinx) -> None:
    """Every build writes every file, so only a PDF of the same book is worth keeping."""
    if Path(app.outdir).resolve() != SITE:  # a folder that someone chose is theirs to clear
        return
    is_current = PRINTED_FROM.exists() and PRINTED_FROM.read_text("utf-8") == fingerprint()
    for path in SITE.glob("*"):
        if path.is_dir():
            shutil.rmtree(path)
        elif not (path.name == PDF and is_current):
            path.unlink()


def add_to_page(
    app: Sphinx, page: str, _template: str, context: dict[str, Any], _tree: Any
) -> None:
    notebook = f"{page}.ipynb" if Path(app.srcdir, f"{page}.ipynb").exists() else None
    links = {}
    if notebook:
        links["Download notebook"] = context["pathto"](f"_sources/{notebook}", 1)
    links["All notebooks"] = context["pathto"](BUNDLE, 1)
    is_coming = os.environ.get("BOOK_PDF")  # `make pdf` is about to write it
    if is_coming or Path(app.outdir, PDF).exists():
        links["Book as PDF"] = context["pathto"](PDF, 1)
    links = {name: f"{address}?v={fingerprint()[:12]}" for name, address in links.items()}
    context["assets"] = context["pathto"](assets_folder(), 1)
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
