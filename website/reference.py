"""Turn the package's docstrings into the markup that the reference page needs."""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.ext.napoleon import Config
from sphinx.ext.napoleon.docstring import GoogleDocstring


def translate(
    _app: Sphinx, what: str, _name: str, _thing: Any, _options: Any, lines: list[str]
) -> None:
    # Not attributes, whose first colon Napoleon would take for the end of a type's name.
    if what in ("function", "method", "class"):
        lines[:] = GoogleDocstring(lines, Config(), what=what).lines()  # type: ignore[arg-type]
    lines[:] = [re.sub(r"\$(.+?)\$", r":math:`\1`", line) for line in lines]
