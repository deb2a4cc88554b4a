"""A figure's numbers must come from its data, and a label that is an equation must hold."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from companion.drawing import Figure, Label, Stroke

from .formulas.evaluate import value
from .formulas.notation import parse
from .formulas.scope import Scope

QUANTITY = re.compile(
    r"\d|[¼-¾]|"
    r"\b(zero|half|thirds?|quarters?|twice|two|three|four|five|six|ten|twelve)\b(?! units)",
    re.I,
)
LATEX = {"σ": r"\sigma ", "λ": r"\lambda", "²": "^2", "−": "-"} | {
    small: f"_{i}" for i, small in enumerate("₁₂₃₄₅₆", start=1)
}


def typed_numbers(source: Path) -> Iterator[str]:
    """Numbers typed into the words of a figure's file. A key or a number format is no word."""
    tree = ast.parse(source.read_text("utf-8"))
    unseen: list[ast.AST | None] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr | ast.Raise):  # docstrings and errors
            unseen += ast.walk(node)
        elif isinstance(node, ast.FormattedValue) and node.format_spec:
            unseen += ast.walk(node.format_spec)
    for node in ast.walk(tree):
        is_text = isinstance(node, ast.Constant) and isinstance(node.value, str)
        if is_text and not any(node is each for each in unseen):
            text = str(node.value)  # type: ignore[attr-defined]
            if " " in text and re.search(r"[^\W\d]", text) and (found := QUANTITY.search(text)):
                yield f"{source.name}: {found[0]!r} is typed in {text!r}; compute it from the data"


def false_labels(figure: Figure) -> Iterator[str]:
    """Labels such as "λ₁ = 4", on the example, against where they are drawn."""
    for panel in figure.frame().panels:
        for mark in panel.marks.values():
            text = mark.label if isinstance(mark, Stroke) else getattr(mark, "text", "")
            if "=" not in text:
                continue
            points = np.reshape(mark.point if isinstance(mark, Label) else mark[0], (-1, 2))
            left, _, right = parse(text.translate(str.maketrans(LATEX)))[0].children
            world = Scope().world(0)
            for x, y in points:
                if not np.allclose([value(left, world), value(right, world)], y):
                    yield f"{figure.name}: {text!r} is drawn through ({x:g}, {y:g})"
                    break
