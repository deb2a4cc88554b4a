"""`python -m website.pdf`: print the built site as one PDF, through Chromium."""

from pathlib import Path
from urllib.parse import urlsplit

from bs4 import BeautifulSoup, Tag
from jinja2 import Template
from playwright.sync_api import Page
from pypdfium2 import PdfDocument, raw

from checks.book import SITE, listed_pages
from website.chromium import launch

from .links import PDF, PRINTED_FROM, assets_folder, fingerprint

ONLINE_ONLY = ("playground", "practice", "api", "notices")


def article(name: str, printed: list[str]) -> tuple[str, str]:
    """A page's title and text, with its answers at the end, and links that stay inside the PDF."""
    page = BeautifulSoup((SITE / "chapters" / f"{name}.html").read_text("utf-8"), "html.parser")
    (text,) = page.select("article")
    for unwanted in text.select("script, .headerlink"):
        unwanted.decompose()
    gather_answers(page, text)
    for folded in text.select("details"):
        folded["open"] = ""
    for picture in text.select("img"):
        picture["src"] = (SITE / "chapters" / str(picture["src"])).as_uri()
    for link in text.select("a.internal"):
        target = urlsplit(str(link["href"])).path.removesuffix(".html")
        if target in printed:
            link["href"] = f"#page-{target}"
        elif target:
            link.unwrap()
    text["id"] = f"page-{name}"
    return text.select("h1")[0].get_text(), str(text)


def gather_answers(page: BeautifulSoup, text: Tag) -> None:
    """On paper an answer cannot be folded, and the eye would fall on it under its question."""
    answers, tries = page.new_tag("section", attrs={"class": "answers"}), 0
    for folded in text.select("details"):
        (summary,) = folded.select("summary")
        if summary.get_text() == "What happens":
            tries += 1
            title = f"Try it {tries}"
            for prompt in folded.find_all_previous(string="Try it.", limit=1):
                prompt.replace_with(f"{title}.")
        elif summary.get_text() == "Solution":
            title = folded.find_all_previous(["h2", "h3"], limit=1)[0].get_text()
        else:
            continue
        summary.name, summary.string = "h3", title
        folded.name = "div"
        answers.append(folded)
    if answers.contents:
        answers.insert(0, page.new_tag("h2", string="Answers"))
        text.append(answers)


def print_book(page: Page, articles: dict[str, tuple[str, str]], numbers: dict[str, int]) -> bytes:
    template = Template(Path(__file__).with_name("pdf.html").read_text("utf-8"), autoescape=True)
    source = SITE.parent / "pdf.html"
    source.write_text(
        template.render(articles=articles, numbers=numbers, assets=assets_folder()), "utf-8"
    )
    page.emulate_media(media="print")
    page.goto(source.as_uri())
    page.evaluate("document.fonts.ready")
    return page.pdf(prefer_css_page_size=True, print_background=True, outline=True, tagged=True)


def page_number(document: PdfDocument, name: str) -> int:
    start = raw.FPDF_GetNamedDestByName(document, f"page-{name}".encode())
    return 1 + raw.FPDFDest_GetDestPageIndex(document, start)


def main() -> None:
    names = [name for page in listed_pages() if (name := Path(page).name) not in ONLINE_ONLY]
    articles = {name: article(name, names) for name in names}
    with launch() as browser:
        page = browser.new_page()
        # Only printing tells where each chapter falls.
        draft = PdfDocument(print_book(page, articles, {}))
        numbers = {name: page_number(draft, name) for name in names}
        (SITE / PDF).write_bytes(print_book(page, articles, numbers))
    PRINTED_FROM.write_text(fingerprint(), "utf-8")
    print(f"Open {SITE / PDF}")


if __name__ == "__main__":
    main()
