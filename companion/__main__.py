"""`python -m companion`: the worked answers, a variant's key, or sheets for a class."""

import argparse
import math
import os
import re
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

from . import EXAMPLE, Spectrum, worked_answers
from ._inputs import Number
from .problems.worked import MAX_DIRECTIONS

MAX_LENGTH = MAX_EXPONENT = 30  # 1e999999999 would take hours to expand


def exact_number(typed: str) -> Number:
    """What was typed, as a Fraction, so that 0.1 is one tenth."""
    text = re.sub(r"\s*/\s*", "/", typed.strip().lower().replace("−", "-"))
    if text in ("inf", "infinity", "∞"):
        return math.inf
    exponent = re.search(r"e[+-]?([\d_]+)$", text)
    try:
        if len(text) <= MAX_LENGTH and not (exponent and int(exponent[1]) > MAX_EXPONENT):
            return Fraction(text)
        allowed = f"at most {MAX_LENGTH} characters, with an exponent within ±{MAX_EXPONENT}"
    except (ValueError, ZeroDivisionError):
        allowed = "a number such as 4, 0.25, 1/4 or 1e-3"
        if "," in text:
            allowed += ", with a point for decimals and spaces between numbers"
    raise argparse.ArgumentTypeError(f"must be {allowed}; got {typed[:40]!r}")


class Once(argparse.Action):
    """Left to itself, argparse would silently drop the first of two values."""

    def __call__(self, parser: Any, options: Any, value: Any, option: Any = None) -> None:
        if getattr(options, self.dest) not in (None, value):
            parser.error(f"{option} takes one value; got two")
        setattr(options, self.dest, value)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="python -m companion",
        description="Print the worked answers to (a)-(e), exactly.",
        allow_abbrev=False,  # or --sigma 2 would silently mean --sigma2 2
    )
    parser.add_argument(
        "--sigma2",
        type=exact_number,
        action=Once,
        help="the noise variance, such as 4, 0.25, 1/4 or inf (default: 1)",
    )
    parser.add_argument(
        "--eigenvalues",
        type=exact_number,
        nargs="+",
        action="extend",
        metavar="VALUE",
        help="the data's variances (default: 4 1); two lie along the book's eigenvectors, "
        "any other number of them along the coordinate axes",
    )
    practice = parser.add_argument_group("whole problems with other numbers, to be done by hand")
    practice.add_argument("--variant", type=int, action=Once, metavar="N", help="print its key")
    practice.add_argument(
        "--sheets",
        type=int,
        action=Once,
        metavar="STUDENTS",
        help="write this many different question sheets, their keys and a table of answers; "
        "a --variant is the first of them",
    )
    practice.add_argument(
        "--seed", type=int, action=Once, help="chooses the set of sheets (default: 0)"
    )
    practice.add_argument(
        "--folder", type=Path, action=Once, help="where they go (default: sheets-SEED)"
    )
    # argparse would take -1/4 for an option, and complain of a missing value instead.
    typed = [re.sub(r"^-(?=[\d.]+[/eE])", "−", word) for word in arguments]
    try:
        print(_output(parser.parse_args(typed)), flush=True)
    except BrokenPipeError:  # the reader has seen enough, as with `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the exit would flush
    except KeyboardInterrupt:
        sys.exit(130)
    except (ValueError, OSError) as error:
        parser.error(str(error))


def _output(options: argparse.Namespace) -> str:
    sigma2, number = options.sigma2, options.variant
    if options.sheets is None and (options.seed is not None or options.folder):
        raise ValueError("--seed and --folder go with --sheets")
    if number is None and options.sheets is None:
        eigenvalues = options.eigenvalues or EXAMPLE.eigenvalues
        if (count := len(eigenvalues)) > MAX_DIRECTIONS:
            raise ValueError(f"--eigenvalues takes at most {MAX_DIRECTIONS} numbers; got {count}")
        vectors = EXAMPLE.eigenvectors if count == EXAMPLE.dimension else None
        return worked_answers(
            Spectrum(eigenvalues, vectors), sigma2=1 if sigma2 is None else sigma2
        )
    if sigma2 is not None or options.eigenvalues:
        raise ValueError("a variant has its own numbers, so leave out --sigma2 and --eigenvalues")

    from .problems import sheets, variants  # slow to import

    if options.sheets is None:
        return sheets.key(variants.variant(number))
    seed = options.seed or 0
    written = sheets.write_class(
        options.folder or Path(f"sheets-{seed}"), options.sheets, seed, number
    )
    return "\n".join(f"Wrote {path}" for path in written) + "\nPrint the pages from a browser."


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]  # σ and λ, when piped
    main(sys.argv[1:])
