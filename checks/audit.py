"""`python -m checks.audit`: prove that the checks catch wrong formulas and a wrong solver."""

import re
import sys
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from mutmut.mutation.diff_apply import get_diff_for_mutant

from . import page
from .book import ROOT, page_files
from .formulas import typos
from .scratch import Scratch

GOAL = 0.95
CAUGHT = ("killed", "timeout", "segfault")


def audit_formulas() -> bool:
    tried, left = Counter[str](), 0
    for path in [ROOT / "README.md", *page_files()]:
        if problems := page.check(path).problems:
            print(f"The check must pass before it is audited: {problems[0]}")
            return False
        for survivor in typos.survivors(page.items(path), page.own_scope(path), tried):
            print(survivor, flush=True)
            left += 1
    print(f"Typos: {tried.total() - left} of {tried.total()} caught, of the kinds {dict(tried)}.")
    print("Each one listed above must still be a true formula.")
    return True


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
    sys.exit(0 if all([audit_formulas(), audit_mathematics()]) else 1)
