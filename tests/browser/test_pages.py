"""What every page must be: typeset, light, accessible, and whole on paper."""

import re
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup, SoupStrainer
from playwright.sync_api import expect

from checks.book import ROOT, SITE, listed_pages
from companion.drawing.marks import PALETTE
from companion.problems.sheets import write_class
from tests.support import pdf
from website.links import PDF

PAGES = [Path(page).name for page in listed_pages()]
LOADED = "performance.getEntriesByType('resource').map(each => each.name)"


@pytest.fixture(scope="module")
def phone(lasting_reader):
    return lasting_reader(color_scheme="dark", viewport={"width": 390, "height": 800})


# The playground loads Python at once, so it is looked at with its own tests.
@pytest.mark.parametrize("name", [name for name in PAGES if name != "playground"])
def test_a_page_is_light_accessible_and_fits(phone, name):
    page = phone.open(name)
    phone.look_over(in_both_themes=name in ("b-optimal-map", "practice"))  # which use every colour
    # From the files, since the browser gives no size for some of what it has cached.
    files = {SITE / address.removeprefix(f"{phone.site}/") for address in page.evaluate(LOADED)}
    files.add(SITE / "chapters" / f"{name}.html")
    assert len(files) > 5 and sum(file.stat().st_size for file in files) <= 1_500_000


def test_a_chapter_offers_its_notebook(reader):
    page = reader().open("d-limits")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download notebook").click()
    assert download.value.path().read_bytes() == (ROOT / "chapters/d-limits.ipynb").read_bytes()


@pytest.mark.parametrize("name", PAGES)
def test_every_link_and_picture_leads_somewhere(name):
    text = (SITE / "chapters" / f"{name}.html").read_text("utf-8")
    page = BeautifulSoup(text, "html.parser", parse_only=SoupStrainer(["a", "img"]))
    for element in page.select("a[href], img"):
        address = urlsplit(element.get("href") or element["src"])
        assert address.scheme or not address.path or (SITE / "chapters" / address.path).is_file()
        assert "_images" not in element.get("alt", "")
    assert (SITE / ".nojekyll").exists()


def test_a_link_to_a_section_opens_at_it(reader):
    page = reader().open("e-tweedie")
    page.get_by_role("link", name="Bayes").first.click()
    expect(page.locator("section:target > h2")).to_contain_text("Bayes")


def test_the_theme_survives_back_from_the_cache(reader):
    page = reader().open("index")
    page.evaluate("window.neverReloaded = true")
    page.locator("[rel=next]").click()
    page.get_by_role("button", name="Dark theme").click()
    page.go_back(wait_until="commit")
    page.wait_for_function("window.neverReloaded")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(21, 24, 29)"


def test_the_site_avoids_three_features_that_older_phones_lack():
    served = [*SITE.glob("_assets/*/*.css"), *SITE.glob("chapters/*.html")]
    assert [
        p.name
        for p in served
        if re.search(r"light-dark\(|color-mix\(|popover", p.read_text("utf-8"))
    ] == []


def test_a_tap_beside_the_open_contents_only_closes_them(reader):
    page = reader(viewport={"width": 390, "height": 740}, has_touch=True, is_mobile=True).open(
        "a-gains"
    )
    page.locator(".marks").first.scroll_into_view_if_needed()
    mark = page.locator(".marks").first.locator("span").last.bounding_box()
    page.evaluate("document.getElementById('menu').click()")
    expect(page.locator("#contents")).to_be_visible()
    page.touchscreen.tap(mark["x"] + 10, mark["y"] + 10)
    expect(page.locator("#contents")).to_be_hidden()
    expect(page.locator(".value").first).to_have_text("4")


def test_a_formula_is_copied_once_and_is_not_translated(reader):
    page = reader(permissions=["clipboard-read", "clipboard-write"]).open("b-optimal-map")
    page.get_by_text("The best map costs").first.select_text()
    page.keyboard.press("Control+c")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert (
        copied
        == "The best map costs L = 1.3, against L(I) = 2 for copying and L(0) = 5 for the mean."
    )
    page.locator("div.math .katex-html").first.select_text()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == "M = (0.692 0.144 0.144 0.608)."
    assert page.locator(".math:not([translate=no])").count() == 0


def test_a_classs_sheets_print_one_to_a_student(reader, tmp_path):
    page = reader().page
    for path in write_class(tmp_path, 30, seed=0)[:2]:
        page.goto(path.as_uri())
        pages = pdf.texts(page.pdf(format="Letter"))
        assert len(pages) == 30
        assert all(f"sheet {n}" in text for n, text in enumerate(pages, start=1))


def test_the_menu_and_the_theme_work_by_keyboard_and_the_theme_is_kept(reader):
    page = reader(viewport={"width": 360, "height": 740}).open("index")
    page.get_by_role("button", name="Dark theme").press("Enter")
    page.get_by_role("button", name="Contents").press("Space")
    page.get_by_role("link", name="(a) The gain").first.press("Enter")
    expect(page.locator("h1")).to_contain_text("(a)")
    expect(page.locator("body")).to_have_css("background-color", "rgb(21, 24, 29)")
    expect(page.locator("svg text", has_text="Best gain")).to_have_css("fill", "rgb(232, 234, 238)")


@pytest.mark.parametrize("theme", [0, 1])
def test_text_in_figures_has_contrast(theme):
    def luminance(colour):
        channels = [int(PALETTE[colour][theme][i : i + 2], 16) / 255 for i in (1, 3, 5)]
        linear = [c / 12.92 if c < 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.05 + sum(w * c for w, c in zip((0.2126, 0.7152, 0.0722), linear, strict=True))

    for colour in PALETTE.keys() - {"paper", "grid", "wash"}:
        darker, lighter = sorted([luminance(colour), luminance("paper")])
        assert lighter / darker >= 4.5, colour


def test_the_pdf_is_whole_with_vector_figures_and_answers_last():
    texts = pdf.texts(SITE / PDF)
    for words in (
        "Best gain",
        "Being right on average",
        "Held-out images",
        "Psychometrika",
        "X.T @ X",
    ):
        assert any(words in text for text in texts), words
    number = int(texts[0].partition("Real data")[2].split()[0])
    assert texts[number - 1].startswith(f"{number} Real data")
    assert not any(
        plumbing in text for text in texts[:number] for plumbing in ("import numpy", "explore(")
    )
    assert not any(pdf.picture_counts(SITE / PDF)[: number - 1])
    whole = " ".join(texts)
    asked, answered = (
        whole.index("always help, however weak"),
        whole.index("Being right on average"),
    )
    assert asked < whole.index("def best_gains") < whole.index("Answers", asked) < answered
    assert "from_covariance" not in whole
