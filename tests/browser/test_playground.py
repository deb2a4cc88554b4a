"""The playground, with the real solver running in the browser."""

import re

import pytest
from playwright.sync_api import expect

from checks.book import SITE

# A link of version 1. Teachers have sent these, so it must open, unchanged, for good.
LINK = "#v=1&points=3,0;-3,0;0,1;0,-1&sigma2=0.5&rank=1"
EXAMPLE = "#v=1&points=1,2;2.2,0.4;-1,-2;-2.2,-0.4&sigma2=1&rank=2"


@pytest.fixture(scope="module")
def tab(lasting_reader):
    """A playground that has loaded at the second try."""
    tab = lasting_reader(has_touch=True)
    tab.context.route("**/points.js", lambda route: route.abort(), times=1)
    page = tab.open("playground")
    expect(page.locator("#loading")).to_contain_text("could not load")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#loading")).to_contain_text("Ready", timeout=90_000)
    tab.forgive_failed_downloads()
    return tab


@pytest.fixture
def visit(tab):
    """Follows a link, in a playground that has already loaded."""
    loaded = tab.page

    def follow(fragment=EXAMPLE, width=1280, height=720):
        loaded.set_viewport_size({"width": width, "height": height})
        for link, loss in ((LINK, "0.95"), (EXAMPLE, "1.3"), (fragment, "")):
            loaded.evaluate("hash => location.hash = hash", link)
            expect(readout(loaded, "Linear map's loss")).to_contain_text(loss)
        if fragment != EXAMPLE:
            expect(readout(loaded, "Linear map's loss")).not_to_have_text("1.3")
        return loaded

    return follow


def readout(page, name):
    return page.locator(".readouts div", has=page.get_by_text(name, exact=True)).locator("dd")


def field(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def where(page, x, y):
    """The screen position of a point in the first panel, which starts at ±4."""
    page.locator("#stage").scroll_into_view_if_needed()
    box = page.locator("#stage").bounding_box()
    return box["x"] + box["width"] * (4 + x) / 8, box["y"] + box["height"] * (4 - y) / 8


def test_settings_presets_and_worked_answers(visit):
    page = visit()
    expect(readout(page, "M₁₁")).to_have_text("0.692")
    expect(readout(page, "Posterior mean's loss")).to_have_text("0.724")
    page.get_by_role("slider").fill("52")
    expect(readout(page, "Linear map's loss")).to_have_text("2.8")
    expect(page.locator("#answers")).to_contain_text("loss 14/5 = 2.8")
    page.get_by_role("combobox", name="Rank").select_option("1")
    expect(readout(page, "Linear map's loss")).to_have_text("3")
    page.get_by_label("or type σ²").fill("1/3")
    expect(page.locator("#answers")).to_contain_text("gain 12/13")
    for preset, name, value, words in (
        ("Points on a line", "Variance λ₂", "0", "λ₂ = 0 along"),
        ("Equal eigenvalues", "Variance λ₂", "2", "not unique"),
        ("Off-centre cloud", "Variance λ₂", "1", "mean (3, 5/2)"),
    ):
        page.get_by_role("button", name=preset).click()
        expect(readout(page, name)).to_have_text(value)
        expect(page.locator("#answers")).to_contain_text(words)
    page.go_back()  # undoes the last preset
    expect(readout(page, "Variance λ₂")).to_have_text("2")


def test_mouse_and_keyboard(visit):
    page = visit()
    cloud = page.locator(".panels").inner_html()
    page.mouse.move(*where(page, 1, 2))
    page.mouse.down()
    page.mouse.move(*where(page, 2, 3), steps=5)
    expect(readout(page, "Linear map's loss")).not_to_have_text(
        "1.3"
    )  # before the button is released
    page.mouse.up()
    assert float(field(page, "Point 1, y").input_value()) == pytest.approx(3, abs=0.04)
    assert page.locator(".panels").inner_html() != cloud

    page.evaluate("location.hash = 'content'")  # as the skip link does
    expect(page).to_have_url(re.compile("points="))

    page.mouse.click(*where(page, -3, 3))
    expect(page.locator("#stage button")).to_have_count(5)
    page.locator("#stage button").nth(1).press("ArrowUp")
    expect(field(page, "Point 2, y")).to_have_value("0.5")
    page.keyboard.press("Delete")
    expect(page.locator("#stage button").first).to_be_focused()
    page.get_by_role("button", name="Add a point").press("Enter")
    expect(page).to_have_url(re.compile(r"points=[^;]+;-1,-2;-2.2,-0.4;[^;]+;0,0&"))


def test_deleting_the_point_that_is_held_ends_the_drag(visit):
    page = visit()
    page.mouse.move(*where(page, 1, 2))
    page.mouse.down()
    page.mouse.move(*where(page, 1, 1))
    page.keyboard.press("Delete")
    expect(page).to_have_url(re.compile("points=2.2,0.4;"))


def test_touch(visit):
    page = visit(width=360, height=740)
    touch = page.context.new_cdp_session(page)
    for kind, places in (("Start", [(1, 2)]), ("Move", [(1, 1)]), ("Move", [(1, -1)]), ("End", [])):
        fingers = [dict(zip("xy", where(page, *place), strict=True)) for place in places]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    expect(field(page, "Point 1, y")).to_have_value(re.compile(r"^-(1$|1\.0|0\.9)"))
    page.touchscreen.tap(*where(page, -3, 3))
    expect(page.locator("#stage button")).to_have_count(5)


def test_awkward_points_never_show_nan_or_lose_the_rest(visit):
    page = visit("#v=1&points=1,1;1,1;3,1&sigma2=0&rank=2")
    for typed in ("", "<b>x</b>", "1e9"):
        field(page, "Point 3, x").fill(typed)
        expect(page.locator("#points li").last).to_contain_text("3 is in use")
        expect(readout(page, "Variance λ₁")).to_have_text("0.889")
    field(page, "Point 3, x").fill(" −2,0 ")
    expect(readout(page, "Variance λ₁")).to_have_text("2")
    for remaining in ("points=1,1;1,1&", "points=1,1&", "points=1,1&"):
        page.locator("#points button").last.press("Enter")
        expect(page).to_have_url(re.compile(remaining))
        expect(readout(page, "Linear map's loss")).to_have_text("0")
        assert not re.search(r"\bnan\b", page.locator(".playground").inner_html(), re.IGNORECASE)
    expect(page.locator("#point-problem")).to_have_text("At least one point must stay.")


def test_links(visit):
    page = visit(LINK)
    expect(readout(page, "Linear map's loss")).to_have_text("0.95")
    field(page, "Point 1, x").fill("1/3")
    expect(page).to_have_url(re.compile("points=0.333"))
    loss = readout(page, "Linear map's loss").inner_text()
    expect(readout(visit("#" + page.url.partition("#")[2]), "Linear map's loss")).to_have_text(loss)

    most = ";".join(f"{i % 20},{i // 20}" for i in range(200))
    for damaged, reason in (
        (LINK[:22], "two coordinates"),
        (LINK[:-7], "“rank” is missing"),
        (LINK.replace("v=1", "v=2"), "only version 1"),
        (LINK.replace("3,0", "<b>,0", 1), "“<b>”"),
        (LINK.replace("3,0", ",0", 1), "a coordinate must be"),
        (LINK.replace("0.5", "-1"), "σ² must be from 0"),
        (LINK.replace("3,0", most, 1), "more than 200 points"),
        ("#v=1&points=1e-200,0;0,0&sigma2=1&rank=2", "for floats to hold"),
        (LINK + "0" * 20_000, "longer than"),
    ):
        page.evaluate("hash => location.hash = hash", damaged)
        expect(page.locator("#link-problem")).to_contain_text(reason)
        expect(readout(page, "Linear map's loss")).to_have_text("1.3")

    page.evaluate("hash => location.hash = hash", f"#v=1&points={most}&sigma2=1&rank=2")
    expect(readout(page, "Variance λ₁")).to_have_text("33.2")
    page.get_by_role("button", name="Add a point").click()
    expect(page.locator("#point-problem")).to_contain_text("up to 200 points")


def test_a_link_that_is_followed_just_after_an_edit_opens(visit):
    page = visit()
    on_a_busy_machine = """async link => {
      document.getElementById("rank").dispatchEvent(new Event("change"));
      history.replaceState(null, "", link);
      await new Promise(later => setTimeout(later, 300));
      dispatchEvent(new HashChangeEvent("hashchange"));
    }"""
    page.evaluate(on_a_busy_machine, LINK)
    expect(readout(page, "Linear map's loss")).to_have_text("0.95")


def test_a_half_typed_number_is_taken_back_and_named_beside_its_field(visit):
    points = ";".join(f"{i % 8},{i // 8}" for i in range(60))
    page = visit(f"#v=1&points={points}&sigma2=1&rank=2", 320, 640)
    loss, warning = (
        readout(page, "Linear map's loss").inner_text(),
        page.locator("#points .problem").first,
    )
    field(page, "Point 1, x").select_text()
    page.keyboard.type("20000", delay=30)
    field(page, "Point 1, y").fill("0.0")
    expect(warning).to_have_text("Type a number from -10000 to 10000. Until then, 0 is in use.")
    expect(warning).to_be_in_viewport()
    expect(readout(page, "Linear map's loss")).to_have_text(loss)
    expect(page).to_have_url(re.compile("points=0,0;"))
    field(page, "Point 1, x").fill("1")
    expect(warning).to_be_empty()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    lines = page.locator("#answers").evaluate(
        "e => e.scrollHeight / parseFloat(getComputedStyle(e).lineHeight)"
    )
    assert lines < page.locator("#answers").inner_text().count("\n") + 4  # no row wraps


def test_no_point_changes_by_accident_and_every_edit_can_be_undone(visit):
    page = visit(height=2400)
    x, y = where(page, 1, 2)
    page.mouse.move(x + 9, y)
    page.mouse.down()
    page.mouse.move(x + 9, y - 4)
    page.mouse.up()
    assert float(field(page, "Point 1, x").input_value()) == pytest.approx(1, abs=0.02)
    page.get_by_role("button", name="Undo").click()
    page.locator("#stage button").first.dispatch_event(
        "keydown", {"key": "ArrowLeft", "altKey": True}
    )
    expect(field(page, "Point 1, x")).to_have_value("1")

    edits = [
        lambda: page.locator("#points button").first.dblclick(),
        lambda: page.locator("#stage button").first.press("ArrowUp"),
        lambda: page.get_by_role("button", name="Add a point").click(),
        lambda: field(page, "Point 2, y").fill("7"),
        lambda: page.locator(".marks").get_by_text("4", exact=True).click(),
        lambda: page.get_by_role("combobox", name="Rank").select_option("1"),
        lambda: page.get_by_role("button", name="Points on a line").click(),
    ]
    expect(page).to_have_url(re.compile("points=1,2;"))
    addresses = [page.url]
    for edit in edits:
        edit()
        expect(page).not_to_have_url(addresses[-1])
        addresses.append(page.url)
    assert addresses[1].count(";") == 2
    for address in addresses[-2::-1]:
        page.get_by_role("button", name="Undo").click()
        expect(page).to_have_url(address)
    page.keyboard.press("Control+Shift+z")
    expect(page).to_have_url(addresses[1])


def test_the_view_fits_and_the_losses_can_be_compared(visit):
    page = visit("#v=1&points=0.001,0;-0.001,0;0,0.0005&sigma2=1e-7&rank=2")
    places = [button.bounding_box()["x"] for button in page.locator("#stage button").all()]
    assert places[0] - places[1] > 100
    for typed in ("30", "0.002"):  # zoom out and come back, which the link does not record
        field(page, "Point 1, x").fill(typed)
        expect(page).to_have_url(re.compile(f"points={typed},"))
    expect(page.locator("#answers")).to_contain_text("mean (1/3000,")
    expect(page.locator(".panels")).not_to_contain_text("−50")
    drawing = page.locator(".panels").inner_html()
    assert visit("#" + page.url.partition("#")[2]).locator(".panels").inner_html() == drawing

    page.evaluate("location.hash = 'v=1&points=3,0;-3,0;0,1;0,-1&sigma2=45&rank=0'")
    expect(readout(page, "Linear map's loss")).to_have_text("5")
    expect(readout(page, "The same at full rank")).to_have_text("4.59")
    expect(readout(page, "Posterior mean's loss")).to_have_text("≈ 4.59")
    expect(page.locator("#answers")).to_contain_text("At your rank of 0, the loss is 5.")


def test_the_python_cell(visit):
    page = visit(LINK)
    code, output, status = (
        page.locator(name) for name in ("textarea", ".cell_output", ".runner [role=status]")
    )

    def run(text, outcome="Finished"):
        code.fill(text)
        page.get_by_role("button", name="Run", exact=True).click()
        expect(status).to_contain_text(outcome, timeout=90_000)

    run(code.input_value())
    expect(output.locator(".katex")).to_contain_text("0.95")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator("#cell")).to_have_class(re.compile("stale"))
    expect(page.locator(".spoken").first).to_contain_text("Linear map's loss: ")
    code.press_sequentially("# mine")
    page.locator("#stage button").first.focus()
    page.keyboard.press("Control+z")
    expect(page.locator("#cell")).to_have_class(re.compile("stale"))
    expect(code).to_have_value(re.compile("# mine"))
    expect(page.get_by_label("or type σ²")).to_have_value("0.5")
    run("explore(figures.gains(points), sigma2=sigma2)")
    expect(output.locator("dd").last).to_have_text("0.7")
    run("left = 1\n1/0", "error")
    run("left", "error")
    expect(output).to_contain_text("NameError")

    run("float(np.abs(points).sum()), rank")
    expect(output).to_have_text("(8.0, 1)")

    run("while True: pass", "Running")
    page.get_by_role("combobox", name="Rank").select_option("2")
    expect(readout(page, "Linear map's loss")).to_have_text("0.7")  # the figure lives on meanwhile
    page.get_by_role("button", name="Stop").click()
    expect(status).to_contain_text("Stopped")
    assert "while" not in page.url
    with page.context.new_page() as later:
        later.goto(page.url)
        expect(later.locator("textarea")).to_have_value("while True: pass")
        expect(later.locator(".cell_output")).to_be_empty()


def test_it_is_accessible_and_fits(tab, visit):
    """This takes the page apart, so it is the last to use it."""
    visit()
    tab.look_over(in_both_themes=True)


def test_it_shows_a_figure_while_loading_and_names_each_failure(reader):
    tab, held = reader(), []
    tab.context.route("**/numpy.whl", lambda route: held.append(route))
    page = tab.open("playground")
    expect(page.locator("progress")).to_have_attribute("value", "1", timeout=90_000)
    expect(readout(page, "Linear map's loss")).to_have_text("1.3")
    expect(page.locator(".panels")).to_be_visible()
    held[0].fulfill(status=404)
    expect(page.locator("#loading")).to_contain_text("could not load (numpy.whl gave status 404)")
    tab.context.unroute("**/numpy.whl")
    tab.context.route("**/pyodide.asm.wasm", lambda route: route.abort())
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("#loading")).to_contain_text("pyodide.asm.wasm could not be fetched")
    tab.forgive_failed_downloads()


def test_from_a_file_it_says_what_to_do(reader):
    page = reader(SITE.as_uri()).open("playground")
    expect(page.locator("#loading")).to_contain_text("make serve")
