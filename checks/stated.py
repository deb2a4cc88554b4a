"""Find every number that a piece of Markdown states, and judge it at the precision shown."""

import re
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any

# Digits that are names or addresses, not quantities.
NOT_QUANTITIES = re.compile(
    r"""
      ^```sh\n[\s\S]*?^```                   # commands
    | <!--[\s\S]*?-->
    | (?:19|20)\d\d\]\([^)]*\) | \]\([^)]*\) # a cited year; a link's address
    | \bI\.12\.\w+                           # the textbook's labels
    | ^\#+\ Exercise\ \d+ | ^(?:1\.|-)(?=\ ) # numbering and bullets
    """,
    re.VERBOSE | re.MULTILINE,
)
MATHEMATICS = re.compile(r"\$\$.+?\$\$|\$.+?\$", re.DOTALL)
# Inside mathematics: scripts on a symbol, and the 1 of (1 − g). Coefficients are not exempt.
ALGEBRA = re.compile(
    r"""
      (?<![\d.])[_^](?:\d|\{[^{}.]*\}) | (?<=_\d)\^\d
    | (?<![\d.])1(?=\ -\ (?:[A-Za-z]|\\tanh))
    """,
    re.VERBOSE,
)
# Forms that would be misread, and so are refused.
UNREADABLE = re.compile(r"[¼-¾⅐-⅞]|\d[⁰¹²³⁴-⁹⁻]|frac\s*\d|/0(?![.\d])|\}\{0\}")
_DECIMAL = r"(?:\d{1,3}(?:(?:,|\{,\})\d{3})+(?!\d)|\d*\.\d+|\d+)"
NUMBER = re.compile(
    rf"""
    (?P<minus>(?:(?<![A-Za-z-])[-–]|−)(?:[\s$]|\\[,;!\ ])*)?
    (?: \\[dt]?frac\{{(?P<top>{_DECIMAL})\}}\{{(?P<bottom>{_DECIMAL})\}}
      | (?<![A-Za-z\d])(?P<digits>{_DECIMAL})
        (?: /(?P<over>{_DECIMAL}) | (?:e|\s*\\times\s*10\^\{{)(?P<power>-?\d+)\}}? )?
    )
    (?P<percent>[\s$\\,]*%)?
    """,
    re.VERBOSE,
)


@dataclass(frozen=True)
class Stated:
    text: str
    start: int
    value: Fraction
    #: The place value of the last digit of a decimal; 0 for an integer or a fraction.
    step: Fraction

    def agrees_with(self, computed: Any) -> bool:
        """A decimal must be correctly rounded. An integer or a fraction must be exact."""
        try:
            gap = abs(Fraction(computed) - self.value)
        except (ValueError, OverflowError):  # NaN or infinity
            return False
        float_error = 0 if isinstance(computed, int | Fraction) else abs(self.value) / 10**9
        return gap <= self.step / 2 + float_error


def stated_numbers(markdown: str) -> list[Stated]:
    text = NOT_QUANTITIES.sub(_blank, markdown)
    if form := UNREADABLE.search(text):
        raise ValueError(f"cannot read {form[0]!r}; write a decimal, a/b or \\frac{{a}}{{b}}")
    text = MATHEMATICS.sub(_without_algebra, text)
    return [_read(match) for match in NUMBER.finditer(text)]


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])  # the same length, so that positions still hold


def _without_algebra(mathematics: re.Match[str]) -> str:
    # A command's name is blanked last, or the 5 of \le5 would pass for part of a word.
    return re.sub(r"\\(?![dt]?frac|times)[A-Za-z]+", _blank, ALGEBRA.sub(_blank, mathematics[0]))


def _read(match: re.Match[str]) -> Stated:
    def number(text: str) -> Decimal:
        return Decimal(re.sub(r"[{,}]", "", text))

    top, bottom = number(match["top"] or match["digits"]), match["bottom"] or match["over"]
    scale = Fraction(10) ** (int(match["power"] or 0) - 2 * bool(match["percent"]))
    decimals = -int(top.as_tuple().exponent)
    step = scale / 10**decimals if (decimals or match["power"]) and not bottom else Fraction(0)
    value = Fraction(top) * scale / Fraction(number(bottom or "1"))
    return Stated(match[0], match.start(), -value if match["minus"] else value, step)
