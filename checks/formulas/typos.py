"""Plant typos in every formula, one at a time, and list those that the check lets by."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from .judge import Judge
from .notation import LETTER, SYMBOL
from .reading import Item
from .scope import Scope

SWAPS = {
    "M": "S", "W": "M", "S": "M", "I": "S", "A": "B", "B": "A", "D": "x",
    "g": r"\lambda", r"\lambda": "g",
    r"\sigma": r"\tau", r"\tau": r"\sigma", "v": "w", "w": "v", "u": "x", "L": "g", "p": "q",
    "q": "p", r"\varepsilon": "x", r"\mu": "x", "n": "d", "d": "n", "h": "g", "a": "g", "z": "x",
    r"\sin": r"\cos", r"\cos": r"\sin", r"\tanh": r"\sin", r"\min": r"\max", r"\max": r"\min",
    "<": ">", ">": "<", r"\le": r"\ge", r"\infty": "0", r"\log": "", r"\sqrt": "", "'": "",
}  # fmt: skip
# Each kind of typo, as patterns and what may replace them.
TYPOS = {
    "sign": [(r"\+", "-"), (r"(?<!\^\{)-", "+")],
    "power": [(r"\^2", ""), (r"\^2", "^3"), (r"\^4", "^2"), (r"(?<=\^\{)-?1/2", "1")],
    "index": [
        ("_i", "_j"),
        ("_j", "_i"),
        ("_1", "_2"),
        ("_2", "_1"),
        ("ij", "ji"),
        ("ii|jj", "ij"),
    ],
    "transpose": [(r"\^\\top", ""), (r"(?<![\\a-z])[ABGMW](?![_^'])", r"\g<0>^\\top ")],
    "inverse": [(r"\^\{-1\}", ""), (r"\^\{-1\}", "^{-2}"), (r"(?<=\^\{)-(?=1/2)", "")],
    "symbol": [(r"\\tilde (?=x)", ""), (r"(?<!\\tilde )(?<![\\a-z])x(?![_a-z])", r"\\tilde x")],
}
MARKUP = re.compile(r"\\(?:begin|end|text|mathrm|mathbb|mathcal)\{[^}]*\}|\\frac\{d\}\{d|\bd[xy]\b")


def typos(latex: str) -> Iterator[tuple[str, str]]:
    """The kind of each typo, and the formula with it."""
    searched = MARKUP.sub(lambda markup: "§" * len(markup[0]), latex)

    def planted(found: re.Match[str], new: str) -> str:
        return latex[: found.start()] + new + latex[found.end() :]

    for kind, changes in TYPOS.items():
        for pattern, replacement in changes:
            for found in re.finditer(pattern, searched):
                yield kind, planted(found, found.expand(replacement))
    for found in re.finditer(rf"\\[a-zA-Z]+|{LETTER}|[<>']", searched):
        if found[0] in SWAPS:
            yield "symbol", planted(found, f" {SWAPS[found[0]]}")
    for found in re.finditer(r"(?<![_^])\d", searched):
        yield "digit", planted(found, str(int(found[0]) % 9 + 1))


def survivors(items: list[Item], scope: Scope, tried: Counter[str]) -> Iterator[str]:
    starts = [0, *(i for i, item in enumerate(items) if item.kind == "heading"), len(items)]
    for start, end in pairwise(starts):
        for i, item in enumerate(items[start:end], start):
            # A symbol by itself is a word of its sentence, and only a box can make it false.
            is_word = re.fullmatch(rf"{SYMBOL}(\^\d)?", item.text) and not item.name
            is_asked = [later.kind for later in items[i + 1 : i + 2]] == ["box"]
            if (
                item.kind not in ("inline", "displayed")
                or item.excuse
                or (is_word and not is_asked)
            ):
                continue
            for kind, text in typos(item.text):
                altered = [*items[:i], replace(item, text=text), *items[i + 1 :]]
                tried[kind] += 1
                if not any(Judge(altered, scope).problems(altered[start:end])):
                    yield f"{item.place} ({kind}): {' '.join(text.split())}"
