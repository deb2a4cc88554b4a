"""Search, from a file and on a phone."""

import pytest
from playwright.sync_api import expect

from checks.book import SITE


@pytest.fixture(scope="module")
def tab(lasting_reader):
    return lasting_reader(SITE.as_uri(), viewport={"width": 390, "height": 740})


@pytest.fixture(scope="module")
def page(tab):
    """The page of results, as a reader comes to it."""
    page = tab.open("index")
    page.get_by_role("button", name="Contents").click()
    page.get_by_role("searchbox").fill("gain")
    page.keyboard.press("Enter")
    expect(page.locator("#found")).to_contain_text("found")
    expect(page.locator("#results mark").first).to_contain_text("gain", ignore_case=True)
    return page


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
def test_it_lists_the_sections(page, query, first, marked):
    page.locator("#search input").fill(query)
    results = page.locator("#results li")
    assert first.lower() in results.first.locator("a").inner_text().lower()
    assert results.evaluate_all("all => all.every(each => each.querySelector('mark'))")
    in_reference = [
        "api.html" in a or "bibliography" in a
        for a in results.locator("a").evaluate_all("l => l.map(a => a.href)")
    ]
    assert in_reference == sorted(in_reference)
    assert not in_reference[0] or query == "held_out_loss"
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert marked.lower() in results.first.locator("mark").first.inner_text().lower()


@pytest.mark.parametrize(
    ("query", "marked"),
    [("Tweedie's formula", "Tweedie"), ("1.3", "1.3"), ("lambda", "λ"), ("saddles", "saddle")],
)
def test_a_result_opens_at_its_passage_and_back_keeps_the_query(page, query, marked):
    page.locator("#search input").fill(query)
    results = page.locator("#results li")
    results.first.locator("a").click()
    found = page.locator("mark, .marked").first
    expect(found).to_be_in_viewport()
    assert marked.lower() in found.text_content().lower()
    page.go_back(wait_until="commit")
    expect(page.locator("#search input")).to_have_value(query)


def test_a_phrase_is_found_whole_and_tex_is_not_found(tab, page):
    page.locator("#search input").fill("rank one")
    assert {mark.lower().replace("-", " ") for mark in page.locator("mark").all_inner_texts()} == {
        "rank one"
    }
    assert tab.violations() == []
    for query in ("mathbb", "lVert", "pmatrix", "<img src=x>", "1.39", "(["):
        page.locator("#search input").fill(query)
        expect(page.locator("#found")).to_have_text("No sections found.")
