"""Figures as matplotlib, as files, and as objects."""

import inspect
import tracemalloc

import matplotlib.figure
import matplotlib.image
import matplotlib.style
import numpy as np
import pytest
from matplotlib.colors import to_hex
from pytest import approx
from sklearn.datasets import load_sample_image

from companion import POINTS, Spectrum, figures
from companion.drawing import Figure, Frame, Readout, Slider
from companion.explore import explore
from tests.support.samples import DATA, IMAGES, cases


def test_a_plot_is_ordinary_lines_in_the_datas_coordinates():
    drawn = figures.rank_one(Spectrum([9, 1])).plot(sigma2=4, angle=33)
    assert isinstance(drawn, matplotlib.figure.Figure)
    axes = drawn.axes[1]
    curve, dot = axes.lines
    loss = 10 - 81 / 13 * np.cos(np.radians(33)) ** 2 - np.sin(np.radians(33)) ** 2 / 5
    assert (dot.get_xydata()[0], curve.get_ydata().min()) == (
        approx([33, loss]),
        approx(10 - 81 / 13),
    )
    assert (axes.get_title("left"), axes.get_xlabel()[:5]) == ("Least loss on that line", "angle")
    before = dot.get_transform().transform([33, loss])[0]
    axes.set_xlim(30, 90)
    assert dot.get_transform().transform([33, loss])[0] < before
    assert drawn._repr_png_().startswith(b"\x89PNG")


def test_it_draws_on_the_readers_axes_in_the_readers_style():
    with matplotlib.style.context(["dark_background", {"axes.labelsize": 21}]):
        own = matplotlib.figure.Figure()
        axes = own.subplots()
        assert figures.gains().plot([None, axes]) is own
    assert [text.get_text() for text in axes.legend().get_texts()] == ["g₁", "g₂"]
    assert to_hex(axes.lines[1].get_color()) == "#6db3ff"
    assert (axes.get_xscale(), axes.xaxis.label.get_fontsize()) == ("log", 21)
    assert figures.simulation().plot(own.add_subplot()) is own
    with pytest.raises(ValueError, match="ax must be 2 axes"):
        figures.gains().plot(axes)


@pytest.mark.parametrize(
    ("name", "data"),
    [case for case in cases() if case[1] in ("example", "tied", "far", "digits", "six directions")],
)
def test_no_words_collide_or_leave_a_plot(name, data):
    drawn = getattr(figures, name)((DATA | IMAGES)[data]).plot()
    drawn.draw_without_rendering()
    boxes = [
        text.get_window_extent().padded(-1) for axes in [drawn, *drawn.axes] for text in axes.texts
    ]
    assert [box.count_overlaps(boxes) for box in boxes] == [1] * len(boxes)
    assert drawn.bbox.padded(1).count_contains(drawn.get_tightbbox().corners() * drawn.dpi) == 4


@pytest.mark.parametrize(
    ("name", "start"),
    [("a.svg", b"<?xml"), ("a.PDF", b"%PDF"), ("a.png", b"\x89PNG"), ("a.html", b"<!doctype")],
)
def test_save(tmp_path, name, start):
    figures.gains().save(tmp_path / name, sigma2=7)
    saved = (tmp_path / name).read_bytes()
    assert saved.startswith(start)
    assert name[2:] not in ("svg", "html") or b"0.364" in saved


def test_bad_settings_are_named(tmp_path):
    for call, words in (
        (lambda: figures.gains().save(tmp_path / "a.docx"), "ends in .svg, .pdf, .png or .html"),
        (lambda: figures.gains().plot(sigma=2), "this figure's sliders: sigma2; got 'sigma'"),
        (lambda: explore(figures.gains(), sigma2=-1), "sigma2 must be a number from 0"),
        (lambda: figures.rank_one().plot(angle="9"), "angle must be a number from -90 to 90"),
        (lambda: figures.training().frame(step=1.5), "step must be a whole number"),
        (lambda: explore(figures.gains), "a Figure, such as"),
        (lambda: figures.gap(np.eye(10_001, 2)), "the number of points must be"),
        (lambda: figures.gains().frame(sigma2=10**400), "sigma2 must be a number from 0"),
        (lambda: figures.gains().save(tmp_path / "a.png", dpi=10**400), "dpi must be a finite"),
        (lambda: figures.noise_floor(clean=POINTS), "data must be given with clean"),
        (lambda: figures.digit_images(POINTS), "images must have shape"),
    ):
        with pytest.raises(ValueError, match=words):
            call()
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("name", figures.__all__)
def test_a_figure_starts_at_no_noise(name):
    figure = getattr(figures, name)()
    figure = figure.at(**{figure.sliders[0].name: max(0, figure.sliders[0].limits[0])})
    assert "nan" not in figure.caption()
    assert len(repr(figure)) < 90


def test_a_figure_keeps_its_own_copy_of_the_points():
    points = POINTS.copy()
    figure = figures.beyond_linear(points)
    points += 100
    assert figure.caption() == figures.beyond_linear().caption()


def test_the_stops_round_a_distant_mean_read_differently():
    for slider in figures.weights(POINTS + 1e5).sliders:
        assert [float(text) for text in slider.texts] == approx(slider.stops, abs=1e-6)


def test_a_map_used_with_no_noise_pays_for_all_of_its_shrinking():
    assert figures.mismatch(tau2=0).frame(sigma2=1).readouts["Excess"].value == approx(0.41)


def values(frame):
    return [readout.value for readout in frame.readouts.values()]


def test_a_simulation_weighs_a_rare_point_like_any_other():
    points = np.random.default_rng(0).normal(size=(50_000, 2))
    points[123] = 3000, 0
    simulated, formula = values(figures.simulation(points).frame(sigma2=1000))
    assert [simulated, formula] == approx([154, 154], rel=0.02)


def test_the_gap_beside_rare_points_is_drawn_at_its_value():
    points = np.zeros((1000, 2))
    points[0] = 5, 0
    dot = figures.gap(points).frame(sigma2=1).panels[1].marks["nonlinear"]
    assert dot.points[0, 0, 1] == approx(0.003655, rel=0.02)
    points[:10] = 30 * np.random.default_rng(0).normal(size=(10, 2))
    losses = figures.gap(points).frame().panels[1].marks["nonlinear curve"].points[0, :, 1]
    assert (losses[1:] >= 0.98 * losses[:-1]).all()


@pytest.mark.parametrize("strong", [1e8, 1e30])
def test_the_sampler_serves_the_weakest_direction_too(strong):
    _, first, second, _ = values(figures.samples(Spectrum([strong, 1])).frame())
    assert [first / strong, second] == approx([1, 1], rel=0.13)


@pytest.mark.parametrize(
    ("name", "shape"), [("simulation", (20, 5000)), ("digit_samples", (12, 256, 256))]
)
def test_a_figure_of_large_data_keeps_to_the_memory_bound(name, shape):
    data = np.random.default_rng(0).normal(size=shape)
    tracemalloc.start()
    getattr(figures, name)(data).frame()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 4 * data.nbytes + 30e6


def test_a_photographs_slider_starts_noisy_and_legible():
    grey = load_sample_image("china.jpg")[:420, :616].mean(axis=2)
    patches = grey.reshape(15, 28, 22, 28).swapaxes(1, 2).reshape(-1, 28, 28)
    (slider,) = figures.digit_images(patches).sliders
    assert 10 < slider.start**0.5 < 40 and slider.stops[0] <= 10


def test_a_slider_may_have_one_stop():
    assert 'max="0"' in figures.digit_training_size(np.eye(2, 4)).at(n=1).html()


def test_help_shows_what_a_reader_passes():
    for name in figures.__all__:
        first = next(iter(inspect.signature(getattr(figures, name)).parameters.values()))
        assert (first.name, first.default is first.empty) == ("data", False)
        assert "Data" not in str(first.annotation)


def test_a_figure_takes_any_number_of_sliders():
    sliders = tuple(Slider(name, name, (1, 2), 1, (), (0, 9)) for name in "abc")
    figure = Figure("A sum.", sliders, lambda a, b, c: Frame([], {"Sum": Readout(a + b + c)}))
    live = explore(figure, c=7)
    live.sliders["b"].value = 2
    assert values(live.frame()) == [10]


def test_a_saved_figure_names_its_fixed_noise_and_takes_a_resolution(tmp_path):
    for figure in figures.training(sigma2=7), figures.mismatch(tau2=7), figures.weights(sigma2=7):
        assert any("² = 7" in axes.get_title("left") for axes in figure.plot().axes)
    figures.gains().save(tmp_path / "a.png", dpi=300)
    assert matplotlib.image.imread(tmp_path / "a.png").shape[1] == 2340


@pytest.mark.parametrize("name", ["rank_one", "shrinkage", "training"])
def test_the_frame_is_clear_of_the_directions_names(name):
    drawn = getattr(figures, name)(Spectrum([9, 1])).plot()
    drawn.draw_without_rendering()
    for axes in drawn.axes:
        for text in axes.texts:
            assert axes.bbox.count_contains(text.get_window_extent().corners()) == 4
