"""Every slider of the built book, with no kernel."""

import numpy as np
import pytest
from playwright.sync_api import expect

from companion import figures
from companion.explore.draw import draw_still
from companion.figures.parts.figure import HEIGHT, WIDTH
from companion.figures.parts.marks import dots
from website.book import SITE, placed_figures

each_figure = pytest.mark.parametrize(("chapter", "position", "name"), placed_figures())

SLOTS = """figure => [...figure.querySelectorAll("[data-slot]")]
  .sort((a, b) => a.dataset.slot - b.dataset.slot)
  .map(e => e.getAttribute("d") ?? [e.getAttribute("x"), e.getAttribute("y"), e.textContent].join(" ").trim())"""

# At every stop of every slider: labels that collide, are crossed by a line or are cut off;
# readouts that do not fit; and any change in the page's height.
SWEEP = """figure => {
  const faults = new Set(), height = document.body.scrollHeight;
  const shrunk = ({x, y, width, height}) => ({x, y: y + 3, right: x + width, bottom: y + height - 3});
  const meet = (a, b) => a.x < b.right && b.x < a.right && a.y < b.bottom && b.y < a.bottom;
  for (const input of figure.querySelectorAll("input")) for (let stop = 0; stop <= input.max; stop++) {
    input.value = stop;
    input.dispatchEvent(new Event("input", {bubbles: true}));
    if (document.body.scrollHeight !== height) faults.add("the page jumps");
    for (const cell of figure.querySelectorAll("dd")) {
      if (cell.scrollWidth > cell.clientWidth) faults.add(`${cell.textContent} does not fit`);
    }
    for (const svg of figure.querySelectorAll("svg")) {
      const texts = [...svg.querySelectorAll("text")].map(t => [t.textContent, shrunk(t.getBBox())]);
      const bold = [...svg.querySelectorAll("path")].filter(p => parseFloat(p.style.strokeWidth) > 1);
      texts.forEach(([text, box], i) => {
        if (box.x < 0 || box.right > svg.viewBox.baseVal.width) faults.add(`${text} is cut off`);
        for (const [other, its] of texts.slice(0, i)) if (meet(box, its)) faults.add(`${text} meets ${other}`);
        for (const path of bold.filter(p => stop % 8 === 0 && meet(box, shrunk(p.getBBox())))) {
          for (let x = box.x; x < box.right; x += 2) for (let y = box.y; y < box.bottom; y += 2) {
            if (path.isPointInStroke(new DOMPoint(x, y))) faults.add(`a line crosses ${text}`);
          }
        }
      });
    }
  }
  return [...faults];
}"""


def test_every_figure_is_in_a_chapter():
    assert sorted(name for *_, name in placed_figures()) == sorted(figures.__all__)


@each_figure
@pytest.mark.parametrize("from_file", [False, True])
def test_each_slider_shows_pythons_frame(reader, site, chapter, position, name, from_file):
    figure = getattr(figures, name)()
    shown = (
        reader(SITE.as_uri() if from_file else site).open(chapter).locator(".figure").nth(position)
    )
    values = {slider.name: slider.start for slider in figure.sliders}
    for slider in figure.sliders:
        control = shown.get_by_role("slider", name=slider.label)
        expect(control).to_have_attribute("type", "range")
        for stop in (0, len(slider.stops) - 1, 7):
            before = shown.locator(".panels").inner_html()
            control.fill(str(stop))
            values[slider.name] = slider.stops[stop]
            assert shown.evaluate(SLOTS) == figure.encode(figure.frame(**values))
            assert shown.locator(".panels").inner_html() != before
            assert control.get_attribute("aria-valuetext") == slider.texts[stop]


@each_figure
def test_nothing_collides_or_jumps_on_a_phone(reader, chapter, position, name):
    page = reader(viewport={"width": 360, "height": 740}).open(chapter)
    page.evaluate("document.fonts.ready")
    assert page.locator(".figure").nth(position).evaluate(SWEEP) == []


@pytest.mark.parametrize("name", figures.__all__)
def test_marks_and_matplotlibs_axes_agree_on_where_a_point_is(name):
    figure = getattr(figures, name)()
    canvas = draw_still(figure, figure.first_frame(), "")
    for column, (panel, axes) in enumerate(zip(figure.panels, canvas.axes, strict=True)):
        point = [0.7 * axis.low + 0.3 * axis.high for axis in (panel.x, panel.y)]
        x, y = axes.transData.transform(point) * 72 / canvas.dpi
        expected = [x - column * WIDTH, canvas.get_figheight() * 72 - y]
        assert panel.pixels(dots(point, "ink")).ravel() == pytest.approx(np.array(expected))
        assert 0 < expected[1] < HEIGHT


def test_the_keyboard_reaches_the_textbooks_values(reader):
    page = reader().open("a-gains")
    slider, readouts = page.get_by_role("slider"), page.locator("dd")
    expect(slider).to_have_attribute("aria-valuetext", "1")
    for _ in range(12):
        slider.press("ArrowRight")
    expect(slider).to_have_attribute("aria-valuetext", "4")
    expect(readouts).to_have_text(["0.5", "0.2", "2", "0.8", "2.8"])
    for key, sigma2, loss in (("Home", "0.01", "0.019876"), ("End", "100", "4.8363")):
        slider.press(key)
        expect(page.locator(".value")).to_have_text(sigma2)
        expect(readouts.last).to_have_text(loss)


def test_a_touch_moves_the_slider(reader):
    page = reader(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True).open(
        "a-gains"
    )
    slider = page.get_by_role("slider")
    slider.tap(position={"x": slider.bounding_box()["width"] - 3, "y": 14})
    expect(page.locator("dd").last).to_have_text("4.8363")
    first, second = (panel.bounding_box() for panel in page.locator(".panels svg").all())
    assert second["y"] >= first["y"] + first["height"]
    assert first["width"] >= WIDTH


def test_without_javascript_there_is_a_still(reader):
    page = reader(java_script_enabled=False).open("a-gains")
    expect(page.get_by_role("img", name="parabola")).to_be_visible()
    expect(page.locator("dd").last).to_have_text("1.3")
    expect(page.get_by_role("slider")).to_be_disabled()
