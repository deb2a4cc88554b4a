"""`python -m checks.audit`: prove that the checks catch wrong numbers and wrong mathematics."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from mutmut.mutation.diff_apply import get_diff_for_mutant

from . import claims
from .scratch import Scratch
from .stated import Stated, stated_numbers

GOAL = 0.95
CAUGHT = ("killed", "timeout", "segfault")


def alterations(number: Stated) -> Iterator[str]:
    """The number with each digit changed in turn, with its sign changed, and deleted."""
    for digit in re.finditer(r"\d", number.text):
        other = str(int(digit[0]) % 9 + 1)
        yield number.text[: digit.start()] + other + number.text[digit.end() :]
    if number.value:
        yield number.text.lstrip("-−–") if number.value < 0 else f" -{number.text}"
    yield ""


def audit_numbers() -> bool:
    numbers = tried = missed = 0
    for passage in (passage for page in claims.pages() for passage in claims.passages(page)):
        if unaltered := list(claims.problems(passage)):
            sys.exit(f"The check must pass before it is audited: {unaltered[0]}")
        text = passage.markdown
        for number in stated_numbers(text):
            numbers += 1
            for other in alterations(number):
                tried += 1
                altered = text[: number.start] + other + text[number.start + len(number.text) :]
                if not any(claims.problems(replace(passage, markdown=altered))):
                    missed += 1
                    print(f"Missed in {passage.place}: {number.text!r} as {other!r}")
    print(f"Stated numbers: {tried - missed} of {tried} alterations of {numbers} numbers caught")
    return not missed


def audit_mathematics() -> bool:
    with TemporaryDirectory() as folder:
        copy = Scratch(Path(folder))
        ran, output = copy.run("mutmut", "run", timeout=7200, OPENBLAS_NUM_THREADS="1")
        fates = dict(
            re.findall(r"(\S+__mutmut_\d+): (.+)", copy.run("mutmut", "results", "--all=true")[1])
        )
        if not (ran and fates):
            sys.exit(output)
        with chdir(folder):
            for mutant in (name for name, fate in fates.items() if fate not in CAUGHT):
                changes = re.findall(r"^[-+] .*", get_diff_for_mutant(mutant), re.MULTILINE)
                print(mutant, *changes, sep="\n")
    caught = sum(fate in CAUGHT for fate in fates.values())
    print(f"Mutants: {caught} of {len(fates)} caught, {caught / len(fates):.1%}")
    print(dict(Counter(fates.values())))
    return caught >= GOAL * len(fates)


if __name__ == "__main__":
    sys.exit(0 if all([audit_numbers(), audit_mathematics()]) else 1)
