"""Variants on paper: one's key as text, or a class's sheets, keys and table of answers."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import cache
from html import escape
from pathlib import Path

from latex2mathml.converter import convert

from .._inputs import whole_number
from ..display.typeset import in_full, plain
from ..simulation import random_stream
from .variants import COUNT, Variant, variant

_convert = cache(convert)  # most formulas are the same in every variant

PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ margin: 16mm; }}
body {{ max-width: 46em; margin: auto; font: 10.5pt/1.5 serif; }}
section + section {{ break-before: page; }}
h1 {{ display: flex; justify-content: space-between; font-size: 13pt; }}
p {{ margin: 0.5em 0; }}
math {{ white-space: nowrap; }}
.answers {{ display: flex; flex-wrap: wrap; justify-content: end; gap: 0 2em; }}
.blank .answers {{ margin-top: 6.5em; }}
@media screen {{ section {{ margin: 2em 1em; border-top: 1px solid; }} }}
</style>
{sections}
</html>
"""


def typeset(text: str) -> str:
    """Words with $LaTeX$ as HTML with MathML, which a browser shows with nothing installed."""
    pieces = re.split(r"\$(.+?)\$([.,:]?)", text)
    html = escape(pieces[0])
    for latex, stop, words in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        # Without a font made for mathematics, a tilde is a speck and a sign is spaced as a minus.
        formula = _convert(
            re.sub(r"(?<=[(,=]) ?(-[\d.]+)", r"{\1}", latex).replace(r"\tilde x", r"\text{𝑥̃}")
        )
        html += (
            f'<span translate="no" style="white-space:nowrap">{formula}{stop}</span>{escape(words)}'
        )
    return html


def key(problem: Variant) -> str:
    variances, (u1, u2) = problem.spectrum.eigenvalues, problem.spectrum.eigenvectors.T
    lines = [
        f"Variant {problem.number}: λ = {plain(variances)}, u₁ = {plain(u1)}, u₂ = {plain(u2)}, "
        f"σ² = {problem.sigma2}, and in (e), x̃ = {problem.noisy}",
        "",
    ]
    lines += [f"({part}) {label}: {in_full(answer)}" for part, label, answer in _answers(problem)]
    return "\n".join(lines)


def write_class(folder: Path, size: int, seed: int, first: int | None = None) -> list[Path]:
    """Write a different sheet for each student, the keys, and the answers. Nothing is replaced."""
    size = whole_number("the number of sheets", size, 1, COUNT)
    order = (1 + random_stream(seed).permutation(COUNT)).tolist()
    if first is not None:
        order.insert(0, first)
    problems = [variant(number) for number in [*dict.fromkeys(order)][:size]]
    files = {
        folder / "sheets.html": _pages("Question sheets", problems, blank=True),
        folder / "keys.html": _pages("Keys", problems, blank=False),
        folder / "answers.csv": "\ufeff" + _table(problems),  # the mark tells Excel it is UTF-8
    }
    if taken := [path for path in files if path.exists()]:
        raise ValueError(f"{taken[0]} is already there; move it, or choose another --folder")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        for path, text in files.items():
            path.write_text(text, "utf-8", newline="")
    except BaseException:  # a full disk or Ctrl-C: part of a set would block the next try
        for path in files:
            path.unlink(missing_ok=True)
        raise
    return [*files]


def _answers(problem: Variant) -> Iterator[tuple[str, str, Fraction]]:
    for letter, part in problem.parts.items():
        yield from ((letter, asked.asks, Fraction(asked.answer)) for asked in part.exercises)


def _pages(title: str, problems: Iterable[Variant], *, blank: bool) -> str:
    sections = []
    for sheet, problem in enumerate(problems, start=1):
        # A sheet does not give its variant's number, with which the Practice page would solve it.
        side = f"Name: {'_' * 24}" if blank else f"Key to variant {problem.number}"
        html = f"<h1><span>The best linear denoiser: sheet {sheet}</span><span>{side}</span></h1>"
        html += f"<p>{typeset(problem.given)}</p>"
        for letter, part in problem.parts.items():
            html += f"<p><b>({letter})</b> {typeset(part.question)}</p>"
            html += "" if blank else f"<p>{typeset(part.solution)}</p>"
            html += '<p class="answers">'
            for asked in part.exercises:
                answer = "_" * 10 if blank else f"<b>{in_full(asked.answer)}</b>"
                html += f"<span>{asked.asks}: {answer}</span>"
            html += "</p>"
        sections.append(f'<section class="{"blank" if blank else "key"}">{html}</section>')
    return PAGE.format(title=title, sections="\n".join(sections))


def _table(problems: Iterable[Variant]) -> str:
    """A spreadsheet takes 4/5 for a date, so a fraction is two columns of whole numbers."""
    text = io.StringIO()
    rows = csv.writer(text)
    rows.writerow(["sheet", "variant", "part", "question", "answer", "numerator", "denominator"])
    for sheet, problem in enumerate(problems, start=1):
        for part, label, answer in _answers(problem):
            exact = answer.as_integer_ratio()
            rows.writerow([sheet, problem.number, part, label, f"{float(answer):.6f}", *exact])
    return text.getvalue()
