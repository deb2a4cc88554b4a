"""Read a cell's stored output as statements, so that it is judged as the text is.

An output such as "L = 1.3", a row of a table and a figure's readouts all give numbers under
labels. A label that is one of the book's symbols, or is listed here, says what they must be.
"""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from .compare import in_words
from .evaluate import value
from .notation import expression
from .reading import Item
from .scope import Scope
from .spelling import plain
from .world import MEANINGS, Value, World

#: What the number under each label is. A # stands for a subscript.
LABELS = {
    "λ": r"\lambda",
    "noisy": r"\tilde x",
    "Gain g#": "g_#",
    "By the score, g#": "g_#",
    "By part (a), g#": "g_#",
    "Loss L#": "L_#",
    "losses": r"\sigma^2 g",
    "Loss": "L",
    "Total loss": "L",
    "Formula": "L",
    "formula": "L",
    "Loss of the best map": "L",
    "Loss of copying": "L(I)",
    "Loss of the mean": "L(0)",
    "Loss at rank one": "L(M_1)",
    "Squared error, before": "L(I)",
    "Squared error, after": "L",
    "Distortion": r"L_\text{clean}(w)",
    "Noise let through": r"L_\text{noise}(w)",
    "Your loss": "L(w)",
    "Best slope": "g",
    "Loss at this angle": r"L - \sin^2\theta L_1 - \cos^2\theta L_2"
    r" + \sin^2\theta \lambda_1 + \cos^2\theta \lambda_2",
    "clean term": r"L_\text{clean}",
    "noise term": r"L_\text{noise}",
    "copying": "L(I)",
    "the mean": "L(0)",
    "g#": "g_#",
    "L#": "L_#",
    "M#": "M_#",
    "projection on u#": r"u_# u_#^\top",
    "loss at rank one": "L(M_1)",
    "light": r"\sum_i (\sigma^2 - \sigma^4/\lambda_i)",
    "heavy": r"\sum_i (\lambda_i - \lambda_i^2/\sigma^2)",
    "score": r"\nabla \log p(\tilde x)",
    "estimate": "D",
    "covariance": r"S + \sigma^2 I",
    "S plus noise": r"S + \sigma^2 I",
    "Linear map's loss": "L",
    "Posterior mean's loss": "L_D",
    "Gap": "L - L_D",
    "Loss in use": r"L_\tau",
    "L new": r"L_\text{new}",
    "Loss, shrunk": r"L_\text{new}",
    "Measured": r"L_\text{new}",
    "Predicted": "L",
    "Loss, cut": r"L_\text{new}(M_\text{cut})",
    "Best cut": r"L_\text{new}(M_\text{cut})",
    "Copy": r"L_\text{new}(I)",
    "Keeping u#": r"L(g_# u_# u_#^\top)",
}
SUBSCRIPTS = str.maketrans("₁₂₃₄₅₆", "123456")
NUMBER = r"-?(?:\d+\.?\d*(?:e[-+]?\d+)?|∞)"
LABELLED = re.compile(
    r"(?P<label>[^=≈:]{1,45}?)(?: \((?:NumPy|solver)\))?(?::| =| ≈) "
    r"(?:[-\d/(), ]+ [=≈] |≈ )?(?P<numbers>[(-]*[\d∞][-+\d.e∞°(), ]*)"
)


class Shown(NamedTuple):
    place: str
    label: str
    numbers: str
    #: What the label means, as LaTeX, and the value of that. None if the check does not know it.
    meaning: str | None
    right: Value
    #: None if that value does not depend on it.
    sigma2: float | None


def read(output: Item, scope: Scope) -> list[Shown]:
    """Its values, at the σ² that it states or else at the data cell's."""
    shown = []
    for group in _statements(output.text):
        world = scope.without("M").world(0)
        if scope.sigma2 is not None:
            world = world.at_noise(scope.sigma2)
        results = []
        for label, numbers in group:
            if changed := _with_setting(world, label, numbers_in(numbers)[0]):
                world = changed
            else:
                results.append((label, numbers))
        for label, numbers in results:
            meaning = _meaning(label)
            world.seen.clear()
            right = meaning and value(expression(meaning), world)
            sigma2 = world.sigma2 if r"\sigma" in world.seen else None
            shown.append(Shown(output.place, label, numbers, meaning, right, sigma2))
    return shown


def disagreement(shown: Shown) -> str | None:
    if shown.meaning is None or _shows(shown.numbers, shown.right):
        return None
    level = "" if shown.sigma2 is None else f" at σ² = {shown.sigma2:.5g}"
    return (
        f"{shown.place}: the output has {shown.label} = {shown.numbers}\n    but for the text, "
        f"{shown.meaning} is {in_words(shown.right)}{level}"
    )


def require_quoted(number: Item, page: list[Item]) -> None:
    """A number that the text takes from an output, such as a simulation's, must be there."""
    groups = (group for item in page if item.kind == "output" for group in _statements(item.text))
    texts = [numbers for group in groups for label, numbers in group if label == number.output]
    if not texts:
        raise ValueError(f"no output on this page has the label {number.output!r}")
    stated = plain(number.text).replace(",", "")
    found = (x for text in texts for x in numbers_in(text))
    if not re.fullmatch(NUMBER, stated) or not any(_shows(stated, x) for x in found):
        raise ValueError(f"the output has {number.output} = {', '.join(texts)}")


def _statements(output: str) -> Iterator[list[tuple[str, str]]]:
    """Labels with their numbers, in groups that share their settings."""
    lines = output.replace("−", "-").splitlines()
    if len(lines) > 1 and all(" | " in line for line in lines):
        for row in lines[1:]:
            yield [*zip(lines[0].split(" | "), row.split(" | "), strict=False)]
    else:
        parts = (LABELLED.fullmatch(part) for line in lines for part in line.split("    "))
        yield [(found["label"], found["numbers"]) for found in parts if found]


def _meaning(label: str) -> str | None:
    subscript = re.search("[₁-₆]|(?<=[A-Za-z])[1-6]$", label)
    general = label.replace(subscript[0], "#") if subscript else label
    if general in LABELS:
        return LABELS[general].replace("#", subscript[0].translate(SUBSCRIPTS) if subscript else "")
    return label if label in MEANINGS else None


def _with_setting(world: World, label: str, amount: float) -> World | None:
    """If the label says what the other values were worked out for, the world in which it holds."""
    if label.endswith("σ²") or label == "σ² in training":
        return world.at_noise(amount)
    if label.endswith("τ²"):
        return world.where(**{r"\tau": amount**0.5})
    if label == "Angle θ from u₁":
        return world.where(**{r"\theta": np.radians(amount)})
    if label == "Your slope w":
        return world.where(w=amount)
    if label == "Training images":
        return world.with_data(world.data.first(round(amount)))
    return None


def numbers_in(text: str) -> list[float]:
    return [float(number.replace("∞", "inf")) for number in re.findall(NUMBER, text)]


def _shows(text: str, right: Value) -> bool:
    """Whether the text is this value, rounded to its last digit and to within a few percent."""
    written, right = re.findall(NUMBER, text), np.ravel(right)
    if len(written) != len(right):
        return False
    allowed = np.minimum([_half_step(number) for number in written], 0.05 * np.abs(right))
    pairs = zip(numbers_in(text), right, allowed, strict=True)
    return all(math.isclose(a, b, abs_tol=rounding + 1e-9) for a, b, rounding in pairs)


def _half_step(number: str) -> float:
    """Half the place value of its last digit."""
    digits, _, exponent = number.partition("e")
    return 10.0 ** (int(exponent or 0) - len(digits.partition(".")[2])) / 2
