"""What readers kept from earlier releases. `released/` has each one's code cells and outputs."""

import csv
import json
import re
from pathlib import Path

import pytest
from pytest import approx

from checks.book import ROOT, is_data_cell
from companion.problems.sheets import write_class
from tests.support.cells import code_cells, run

RELEASES = {
    path.stem: json.loads(path.read_text("utf-8"))
    for path in sorted((Path(__file__).parent / "released").glob("*.json"))
}
COPIES = [(release, chapter) for release in RELEASES for chapter in RELEASES[release]]


def readouts(caption):
    found = re.findall(r"(\S[^:\n]*?): ≈? ?([-\d.e]+)(?:    |$)", caption.replace("−", "-"), re.M)
    return {name: float(number) for name, number in found}


@pytest.mark.parametrize(("release", "chapter"), COPIES)
def test_a_readers_copy_of_a_released_notebook_gives_its_results(release, chapter):
    cells = RELEASES[release][chapter]
    for cell, value in zip(cells, run(cell["code"] for cell in cells), strict=True):
        called = cell["code"].splitlines()[-1]
        if "digit_samples" in called:  # its steps now go on to fainter noise
            assert readouts(repr(value))["Noise variance σ²"] < 1e-4
        elif called.startswith("explore("):  # a figure may gain or lose readouts
            now, then = readouts(repr(value)), readouts(cell["shown"])
            kept = now.keys() & then.keys()
            assert kept and [now[n] for n in kept] == approx([then[n] for n in kept], rel=5e-3)
        elif cell["shown"] and not re.search(r"^(ask|grade)\(|\.plot\(", cell["code"], re.M):
            assert repr(value) == cell["shown"]


@pytest.mark.parametrize("chapter", RELEASES["ce1fdc1"])
def test_data_and_exercises_saved_in_a_browser_run_among_todays_cells(chapter):
    today = code_cells(ROOT / "chapters" / f"{chapter}.ipynb")
    cells = RELEASES["ce1fdc1"][chapter]
    saved = {c["id"]: c["code"] for c in cells if is_data_cell(c["code"]) or "grade(" in c["code"]}
    assert saved and saved.keys() <= today.keys()
    run((today | saved).values())


@pytest.mark.parametrize(("seed", "numbers"), [(0, [110, 72, 38, 75]), (2027, [93, 199, 1, 104])])
def test_a_seed_gives_the_sheets_that_it_always_gave(tmp_path, seed, numbers):
    answers = write_class(tmp_path, 4, seed=seed)[2].read_text("utf-8-sig")
    variants = [int(row["variant"]) for row in csv.DictReader(answers.splitlines())]
    assert [*dict.fromkeys(variants)] == numbers
