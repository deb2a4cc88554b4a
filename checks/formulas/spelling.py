"""Bring the usual ways to write one formula to the one spelling that the grammar reads."""

import re
from functools import cache

BRACED = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
# What TeX takes as an argument: a group, a command, or else one character.
ARGUMENT = rf"(?:{BRACED}|\\text{BRACED}|\\[A-Za-z]+(?![A-Za-z])|[^\s\\{{}}])"
END = "(?![A-Za-z])"
STYLE = rf"\\(?:mathbf|boldsymbol|bm|mathsf|mathit|vec){END}"

#: In order. Each changes how a formula looks, and never what it says.
SPELLINGS = [
    # Layout
    (r"\{bmatrix\}", "{pmatrix}"),
    (rf"\\(?:tag|label)\*?{BRACED}|\\(?:nonumber|notag|displaystyle|textstyle|limits){END}", " "),
    (
        r"(\\begin\{pmatrix\}.*?\\end\{pmatrix\})"
        r"|\\(?:begin|end)\{(?:aligned|gathered|split)\}|&|\\\\(?:\[\S*?\])?",
        r"\1 ",
    ),
    (rf"\\underbrace({BRACED})_{ARGUMENT}", r"\1"),
    (rf"(\\\\)(?:\[\S*?\])?|\\[,;:! ]|~|\\(?:q?quad|[bB]igg?[lr]?|left|right){END}|\{{\}}", r"\1 "),
    (r"(?<=\d)\{,\}", ""),
    # Other names for one thing
    (rf"\\(?:long)?rightarrow{END}", r"\\to"),
    (rf"\\(?:coloneqq|equiv){END}|:=", "="),
    (r"\\simeq", r"\\approx"),
    (r"\\([lg])eq(?:slant)?", r"\\\1e"),
    (r"\\epsilon", r"\\varepsilon"),
    (r"\\[dt]frac", r"\\frac"),
    (r"\\wide(?=tilde|hat)", r"\\"),
    (r"\\(?:text|operatorname|mathrm)\{(?:[tT]r|trace)\}", r"\\mathrm{tr}"),
    (r"\\(?:text|operatorname)\{(rank|diag)\}", r"\\mathrm{\1}"),
    (r"\\(?:mathbb|mathrm|operatorname) ?(?:\{E\}|E)", r"\\mathbb{E}"),
    (r"\\mathcal ?N", r"\\mathcal{N}"),
    (r"\\mathrm ?(?:\{([deFT])\}|([deFT]))", r"\1\2"),
    (r"_\{(\\text\{\w+\})\}", r"_\1"),
    (r"(?:\\\||\\Vert)(.*?)(?:\\\||\\Vert)", r"\\lVert \1\\rVert "),
    (r"(?<!\\)\|", r"\\mid "),
    # Bold and arrows, and then accents with or without braces
    (rf"{STYLE} ?\{{((?:[^{{}}]|{BRACED})*)\}}", r" \1 "),
    (rf"{STYLE} ?\{{([^{{}}]*)\}}", r" \1 "),  # one inside another
    (STYLE, " "),
    (r"\\(tilde|hat|bar)\s*\{\s*([^{}]*?)\s*\}", r"\\\1 \2"),
    (r"\s+", " "),
    (r" ?([_^]) ?", r"\1"),
    # Braces round every argument, and the subscript before the power
    (rf"(\\frac ?{ARGUMENT}) ?((?!\{{){ARGUMENT})", r"\1{\2}"),
    (rf"(\\frac|\\sqrt(?!\[)|\^) ?((?!\{{){ARGUMENT})", r"\1{\2}"),
    (r"\} \{", "}{"),
    (rf"(\^{BRACED})(_{ARGUMENT})", r"\2\1"),
    (r"\^\{ ?(?:\\top|\\intercal|T) ?\}", r"^{\\top}"),
    (rf"(_{ARGUMENT})?\^\{{(?:\*|\\ast|\\star)\}}", r"*\1"),
    (r"\\rVert_\{ ?([F2]) ?\}", r"\\rVert_\1"),
    # What a reader takes them for
    (r"(?<![\w.])(\d+) ?(\\frac\{\d+\}\{\d+\})", r"(\1 + \2)"),
    (r"\\frac\{(?:d|\\partial)\}\{(?:d|\\partial) ?([^{}]*)\}", r"\\nabla_{\1}"),
    (r"\\frac\{(?:d|\\partial) ?([^{}]*)\}\{(?:d|\\partial) ?([^{}]+)\}", r"\\nabla_{\2}{\1}"),
    (r"(?<=\\mathbb\{E\}) (?=\[)|(?<=[A-Za-z}]) (?=\()|^ |[ .,]+$", ""),
]


@cache
def plain(latex: str) -> str:
    for pattern, replacement in SPELLINGS:
        latex = re.sub(pattern, replacement, latex, flags=re.DOTALL)
    return latex


def words(latex: str) -> str:
    """Its commands and characters, each between spaces, so that one formula can quote another."""
    found = re.findall(r"\\[A-Za-z]+|\d+\.?\d*|\S", plain(latex))
    return f" {' '.join(found)} "
