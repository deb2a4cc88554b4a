"""Search, from a file and on a phone."""

import pytest
from playwright.sync_api import expect

from checks.book import SITE


def search(tab, query):
    page = tab.open("index")
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("searchbox").fill(query)
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text("found")
    return page


@pytest.fixture
def tab(reader):
    return reader(SITE.as_uri(), viewport={"width": 390, "height": 740})


@pytest.mark.parametrize(
    ("query", "first", "marked"),
    [
        ("bottleneck", "bottleneck", "bottleneck"),
        ("Tweedie", "(e)", "Tweedie"),
        ("Tweedie's formula", "(e)", "Tweedie"),
        ("denoising", "", "denois"),
        ("PCA", "", "PCA"),
        ("Frobenius", "(a)", "Frobenius"),
        ("rank one", "rank", "rank"),
        ("1.3", "", "1.3"),
        ("I.12.8", "(e)", "I.12.8"),
        ("λ", "", "λ"),
        ("lambda", "", "λ"),
        ("saddles", "Learning the map", "saddle"),
        ("held_out_loss", "", "held"),
    ],
)
def test_it_lists_sections_and_opens_at_the_passage(tab, query, first, marked):
    page = search(tab, query)
    results = page.locator("#results li")
    assert first.lower() in results.first.locator("a").inner_text().lower()
    assert all(each.locator("mark").count() for each in results.all())
    in_reference = [
        "api.html" in a or "bibliography" in a
        for a in results.locator("a").evaluate_all("l => l.map(a => a.href)")
    ]
    assert in_reference == sorted(in_reference)
    assert not in_reference[0] or query == "held_out_loss"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    results.first.locator("a").click()
    found = page.locator("mark, .marked").first
    expect(found).to_be_in_viewport()
    assert marked.lower() in found.text_content().lower()
    page.go_back(wait_until="commit")
    expect(page.locator("#search input")).to_have_value(query)


def test_a_phrase_is_found_whole_and_tex_is_not_found(tab):
    page = search(tab, "rank one")
    assert {mark.lower().replace("-", " ") for mark in page.locator("mark").all_inner_texts()} == {
        "rank one"
    }
    assert tab.violations() == []
    for query in ("mathbb", "lVert", "pmatrix", "<img src=x>", "1.39", "(["):
        page.locator("#search input").fill(query)
        expect(page.locator("#found")).to_have_text("No sections found.")
