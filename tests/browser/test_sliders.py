"""Every slider of the built book, and of a saved figure, with no kernel."""

import numpy as np
import pytest
from playwright.sync_api import expect

from checks.book import SITE, is_data_cell, notebooks, placed_figures
from companion import figures
from companion.drawing.axes import WIDTH
from companion.drawing.page import style_sheet
from companion.drawing.svg import slots
from tests.support.cells import code_cells, run
from tests.support.samples import DATA, IMAGES, cases

SLOTS = """figure => [...figure.querySelectorAll("[data-slot]")]
  .map(e => e.getAttribute("d") ?? e.getAttribute("href") ?? e.innerHTML)"""

# Words that collide or are cut off, readouts that do not fit, and if asked, words on a line.
COLLISIONS = """(figure, lines) => {
  const faults = [];
  const shrunk = ({x, y, right, bottom}) => ({x, y: y + 3, right, bottom: bottom - 3});
  const box = element => shrunk(element.getBoundingClientRect());
  const meet = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
  for (const cell of figure.querySelectorAll("dd")) {
    if (cell.scrollWidth > cell.clientWidth) faults.push(`${cell.textContent} does not fit`);
  }
  for (const holder of figure.querySelectorAll("svg, .slider")) {
    const texts = [...holder.querySelectorAll("text, [data-stop]")].map(t => [t.textContent, box(t)]);
    const bold = [...holder.querySelectorAll("path")].filter(p => lines && p.getAttribute("stroke-width") > 10);
    texts.forEach(([text, at], i) => {
      if (at.x < box(holder).x - 1 || at.right > box(holder).right + 1) faults.push(`${text} is cut off`);
      for (const [other, its] of texts.slice(0, i)) if (meet(at, its)) faults.push(`${text} meets ${other}`);
      for (const path of bold.filter(p => meet(at, p.getBoundingClientRect()))) {
        const back = path.getScreenCTM().inverse();
        for (let x = at.x; x < at.right; x += 2) for (let y = at.y; y < at.bottom; y += 2) {
          if (path.isPointInStroke(new DOMPoint(x, y).matrixTransform(back))) faults.push(`a line crosses ${text}`);
        }
      }
    });
  }
  return [...new Set(faults)];
}"""
SHOW_AND_LOOK = f"html => (document.body.innerHTML = html, ({COLLISIONS})(document.body))"
SWEEP = f"""figure => {{
  const faults = [], height = document.body.scrollHeight;
  for (const input of figure.querySelectorAll("input")) for (let stop = 0; stop <= input.max; stop++) {{
    moveSlider(input, stop);
    if (document.body.scrollHeight !== height) faults.push("the page jumps");
    faults.push(...({COLLISIONS})(figure, stop % 8 === 0));
  }}
  return [...new Set(faults)];
}}"""


def test_every_figure_is_in_a_chapter():
    assert sorted(name for *_, name in placed_figures()) == sorted(figures.__all__)


@pytest.fixture(scope="module")
def from_a_file(lasting_reader):
    return lasting_reader(SITE.as_uri(), viewport={"width": 360, "height": 740})


@pytest.mark.parametrize("notebook", notebooks(), ids=lambda notebook: notebook.stem)
def test_on_a_phone_and_from_a_file_each_slider_shows_pythons_frames(from_a_file, notebook):
    cells = [*code_cells(notebook).values()]
    data = next(i for i, cell in enumerate(cells) if is_data_cell(cell))
    calls = [cell for cell in cells if cell.startswith("explore(")]
    page = from_a_file.open(notebook.stem)
    page.evaluate("document.fonts.ready")
    for baked in run([*cells[: data + 1], *calls])[data + 1 :]:
        shown = page.locator(f"[data-figure={baked.content.name}]")
        follow_sliders(shown, baked.content)
        assert shown.evaluate(SWEEP) == []


def follow_sliders(shown, figure):
    values = {}
    for slider in figure.sliders:
        shown.get_by_role("slider", name=slider.label).fill("1")
        values[slider.name] = slider.stops[1]
    for slider in figure.sliders:
        control = shown.get_by_role("slider", name=slider.label)
        for stop in (0, len(slider.stops) - 1, 7):
            before = shown.locator(".panels").inner_html()
            control.fill(str(stop))
            values[slider.name] = slider.stops[stop]
            assert shown.evaluate(SLOTS) == [text for (text,) in slots([figure.frame(**values)])]
            assert shown.locator(".panels").inner_html() != before
            assert control.get_attribute("aria-valuetext") == slider.texts[stop]


@pytest.fixture(scope="module")
def phone(lasting_reader):
    page = lasting_reader(viewport={"width": 360, "height": 740}).page
    page.set_content(f"<!doctype html><style>{style_sheet()}</style>")
    return page


@pytest.mark.parametrize("name", figures.__all__)
def test_no_words_collide_on_awkward_data(phone, name):
    faults = {}
    for data in (data for each, data in cases() if each == name):
        figure = getattr(figures, name)((DATA | IMAGES)[data])
        for end in (0, -1):
            still = figure.at(**{s.name: s.stops[end] for s in figure.sliders}).html(still=True)
            faults[data, end] = phone.evaluate(SHOW_AND_LOOK, still)
    assert {case: found for case, found in faults.items() if found} == {}


def test_a_mark_is_drawn_where_the_ticks_say(reader, tmp_path):
    figures.optimal_map([(1003, 0), (997, 0), (1000, 1), (1000, -1)]).save(
        tmp_path / "f.html", sigma2=7
    )
    page = reader().page
    page.goto((tmp_path / "f.html").as_uri())
    expect(page.locator("dd").first).to_have_text("3.21")
    chart = page.locator("svg").nth(1)

    def middle(element):
        box = element.bounding_box()
        return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])

    (y1, x1), (y10, x10) = (
        sorted(map(middle, chart.get_by_text(text, exact=True).all()), key=lambda at: at[0])
        for text in ("1", "10")
    )
    shares = (middle(chart.locator("path").last) - (x1[0], y1[1])) / (
        x10[0] - x1[0],
        y10[1] - y1[1],
    )
    assert 10**shares == pytest.approx([7, 3.2058], rel=0.05)
    page.get_by_role("slider").press("End")  # the saved page is live, with nothing beside it
    expect(page.locator("dd").first).to_have_text("4.80")


def test_the_keyboard_reaches_the_textbooks_values(reader):
    figure = reader().open("a-gains").locator(".figure").last
    slider, readouts = figure.get_by_role("slider"), figure.locator("dd")
    expect(slider).to_have_attribute("aria-valuetext", "4")
    for _ in range(12):
        slider.press("ArrowLeft")
    expect(slider).to_have_attribute("aria-valuetext", "1")
    expect(readouts).to_have_text(["0.8", "0.5", "0.8", "0.5", "1.3"])
    for key, sigma2, loss in (("Home", "0.01", "0.0199"), ("End", "100", "4.84")):
        slider.press(key)
        expect(figure.locator(".value")).to_have_text(sigma2)
        expect(readouts.last).to_have_text(loss)


def test_a_touch_moves_the_slider_and_reaches_a_marked_value(reader):
    figure = (
        reader(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
        .open("a-gains")
        .locator(".figure")
        .last
    )
    slider = figure.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 14})
    expect(figure.locator("dd").last).to_have_text("4.84")
    figure.locator(".marks").get_by_text("4", exact=True).tap()
    expect(figure.locator("dd").last).to_have_text("2.8")
    first, second = (panel.bounding_box() for panel in figure.locator(".panels svg").all())
    assert second["y"] >= first["y"] + first["height"]
    assert first["width"] >= WIDTH


def test_without_javascript_there_is_a_still(reader):
    figure = reader(java_script_enabled=False).open("a-gains").locator(".figure").last
    expect(figure.get_by_role("img", name="parabola")).to_be_visible()
    expect(figure.locator("dd").last).to_have_text("2.8")
    expect(figure.get_by_role("slider")).to_be_disabled()


def test_a_screen_reader_hears_the_readouts_once_the_slider_rests(reader):
    figure = reader().open("b-optimal-map").locator(".figure").first
    spoken = figure.locator(".spoken[role=status]")
    figure.get_by_role("slider").press("End")
    assert spoken.text_content() == ""
    expect(spoken).to_contain_text("Loss of copying: 200. Loss of the mean: 5")


def test_a_figure_can_fill_a_projectors_screen(reader, tmp_path):
    tab = reader(viewport={"width": 1920, "height": 1080})
    figures.gains().save(tmp_path / "f.html")
    page = tab.open("b-optimal-map")
    page.get_by_role("button", name="Full screen").first.click()
    page.wait_for_function("document.fullscreenElement")
    for _ in ("the site", "a saved page"):
        title, readout = page.locator("svg .title").first, page.locator("dd").first
        assert page.locator("svg path").first.bounding_box()["height"] > 550
        assert min(title.bounding_box()["height"], readout.bounding_box()["height"]) > 28
        expect(page.get_by_role("slider").first).to_be_in_viewport(ratio=1)
        page.goto((tmp_path / "f.html").as_uri())
