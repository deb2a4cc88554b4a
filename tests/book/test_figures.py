"""What each figure draws and reads out, against formulas written out again here."""

from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from companion import EXAMPLE, POINTS, corner_loss, figures, playground
from companion.figures.digit_images import SHOWN
from companion.figures.parts.figure import LEFT, SIDE, TOP
from companion.figures.parts.marks import Stroke
from companion.figures.parts.noise import NOISE
from companion.figures.parts.plane import noisy_cloud

S = np.array([[2.92, 1.44], [1.44, 2.08]])
LAM, U = np.array([4.0, 1.0]), np.array([[0.8, 0.6], [-0.6, 0.8]])
at_each_noise = pytest.mark.parametrize("s", [0.01, 0.25, 1, 4, 100])


def matrix(s):
    return S @ np.linalg.inv(S + s * np.eye(2))


def least(s):
    return 4 * s / (4 + s) + s / (1 + s)


def posterior(noisy, s):
    return np.sqrt(LAM) * np.tanh(np.sqrt(LAM) * (noisy @ U.T) / s) @ U


@cache
def figure(name):
    return getattr(figures, name)()


def look(name, **values):
    """Each panel's strokes as rows of (x, y), and the readouts as the reader sees them."""
    frame, panels = figure(name).frame(**values), []
    for panel, moving in zip(figure(name).panels, frame.panels, strict=True):
        # A zooming panel is read as a reader would read it: by its tick labels.
        scale = float(moving["x2"].text) / moving["x2"].points[0] if "grid" in moving else 1
        marks = {**panel.fixed, **moving}.items()
        panels.append({k: scale * m.points.reshape(-1, 2) for k, m in marks if type(m) is Stroke})
    readouts = [float(readout.text.replace("−", "-")) for readout in frame.readouts.values()]
    return *panels, readouts


def shown(*values):
    return approx(list(values), rel=6e-5, abs=1e-30)


def traces(points, formula):
    x, y = points.T
    return np.ptp(x) > 0 and y == approx(formula(x))


@at_each_noise
def test_shrinkage(s):
    before, after, readouts = look("shrinkage", sigma2=s)
    noise = before["noisy"] - np.tile(POINTS, (25, 1))
    assert noise.var() == approx(s, rel=0.2)
    assert after["denoised"] == approx(before["noisy"] @ matrix(s))
    assert after["clean"] == approx(POINTS)
    assert before["clean"].reshape(4, -1, 2)[:, 1:].mean(axis=1) == approx(POINTS)
    assert after["axis₁"][1] / np.hypot(*after["axis₁"][1]) == approx(U[0])
    assert readouts == shown(*LAM / (LAM + s), least(s))


@at_each_noise
def test_gains(s):
    left, right, readouts = look("gains", sigma2=s)
    for i, lam in zip("₁₂", LAM, strict=True):
        assert traces(left[f"parabola{i}"], lambda g, lam=lam: (1 - g) ** 2 * lam + s * g**2)
        assert left[f"minimum{i}"][0] == approx([lam / (lam + s), lam * s / (lam + s)])
        assert traces(right[f"curve{i}"], lambda x, lam=lam: lam / (lam + x))
        assert right[f"gain{i}"][0] == approx([s, lam / (lam + s)])
    assert readouts == shown(*LAM / (LAM + s), *LAM * s / (LAM + s), least(s))


@at_each_noise
def test_optimal_map(s):
    left, right, readouts = look("optimal_map", sigma2=s)
    assert left["denoised"] == approx(left["noisy"] @ matrix(s))
    assert left["moves"] == approx(np.hstack([left["noisy"], left["denoised"]]).reshape(-1, 2))
    assert traces(right["best"], least)
    assert traces(right["copy"], lambda x: 2 * x)
    assert traces(right["mean"], lambda x: 5)
    assert [*right["loss"][0], *right["rivals"][:, 1]] == approx([s, least(s), 2 * s, 5])
    assert readouts == shown(least(s), 2 * s, 5)


@at_each_noise
def test_simulation(s):
    panel, (simulated, formula) = look("simulation", sigma2=s)
    assert [formula] == shown(least(s))
    assert simulated == approx(least(s), rel=0.03)  # three standard errors
    assert [simulated] == shown(panel["running"][-1, 1] * least(s))
    assert np.ptp(panel["running"][:, 1]) > 0.1


@at_each_noise
@pytest.mark.parametrize("angle", [-90, -30, 0, 45])
def test_rank_one(s, angle):
    def loss(degrees):
        return (
            5
            - 16 * np.cos(np.radians(degrees)) ** 2 / (4 + s)
            - np.sin(np.radians(degrees)) ** 2 / (1 + s)
        )

    left, right, readouts = look("rank_one", sigma2=s, angle=angle)
    line = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))]) @ U
    assert left["line"][1] / np.hypot(*left["line"][1]) == approx(line)
    assert left["images"] == approx(np.outer(POINTS @ matrix(s) @ line, line))
    assert traces(right["losses"], loss)
    assert right["loss"][0] == approx([angle, loss(angle)])
    assert readouts == shown(loss(angle), loss(0), loss(90))


@at_each_noise
def test_limits(s):
    left, right, readouts = look("limits", sigma2=s)
    assert traces(left["noise"], lambda x: x)
    for i, lam in zip("₁₂", LAM, strict=True):
        assert traces(left[f"curve{i}"], lambda x, lam=lam: lam * x / (lam + x))
        assert traces(left[f"ceiling{i}"], lambda x, lam=lam: lam)
        assert left[f"loss{i}"][0] == approx([s, lam * s / (lam + s)])
    assert right["images"] == approx(POINTS @ matrix(s))
    assert right["box"][:4] == approx(right["images"])
    assert right["paths"].reshape(4, -1, 2)[:, [0, -1]] == approx(np.stack([POINTS, 0 * POINTS], 1))
    assert readouts == shown(*LAM / (LAM + s), least(s), 4 * s / (4 + s) + 1)


@at_each_noise
def test_score_arrows(s):
    panel, readouts = look("score_arrows", sigma2=s)
    tails, tips = panel["arrows"][0::5], panel["arrows"][1::5]
    precision, contour = np.linalg.inv(S + s * np.eye(2)), panel["density 1.6"]
    assert tips - tails == approx(-s * tails @ precision)
    assert panel["denoised"] == approx(tails @ matrix(s))
    assert (contour @ precision * contour).sum(axis=1) == approx(1.6**2)
    assert readouts == shown(*LAM / (LAM + s), *LAM / (LAM + s))


@pytest.mark.parametrize(("s", "loss"), [(0.01, 2.3883835e-23), (1, 0.72398914), (4, 2.5943438)])
def test_beyond_linear_and_the_gap(s, loss):
    linear, nonlinear, readouts = look("beyond_linear", sigma2=s)
    assert linear["denoised"] == approx(noisy_cloud(s) @ matrix(s))
    assert nonlinear["denoised"] == approx(posterior(noisy_cloud(s), s))
    assert readouts == shown(least(s), loss, least(s) - loss)

    left, right, same_readouts = look("gap", sigma2=s)
    assert traces(left["line"], lambda y: y * 4 / (4 + s))
    assert traces(left["step"], lambda y: 2 * np.tanh(2 * y / s))
    assert traces(right["linear curve"], least)
    assert dict(right["nonlinear curve"].tolist())[s] == approx(loss)
    assert [*right["linear"][0], *right["nonlinear"][0]] == approx([s, least(s), s, loss])
    assert same_readouts == readouts


@pytest.mark.parametrize(("step", "losses"), [(45, (1.3, 1.8, 4.5)), (100, (1.3, 1.8, 1.8))])
def test_training(step, losses):
    left, right, readouts = look("training", step=step)
    assert readouts == approx(losses, abs=1e-3)
    for name, readout in zip(["Two units", "One unit", "One unit, from u₂"], readouts, strict=True):
        drawn = np.linalg.lstsq(POINTS, right[name][:4], rcond=None)[0].T
        cost = np.trace((drawn - np.eye(2)) @ S @ (drawn - np.eye(2)).T) + (drawn**2).sum()
        assert [readout] == shown(cost)
        assert left[name][0] == approx([step, cost])
        assert left[f"{name} curve"][step] == approx([step, cost])


@at_each_noise
def test_mismatch(s):
    def paid(trained):
        return sum(lam * (trained**2 + lam) / (lam + trained) ** 2 for lam in LAM)

    left, right, readouts = look("mismatch", sigma2=s)
    for i, lam in zip("₁₂", LAM, strict=True):
        assert traces(left[f"parabola{i}"], lambda g, lam=lam: (1 - g) ** 2 * lam + g**2)
        assert left[f"used{i}"][0] == approx([lam / (lam + s), lam * (s**2 + lam) / (lam + s) ** 2])
    assert traces(right["costs"], paid)
    assert right["cost"][0] == approx([s, paid(s)])
    assert readouts == approx([*LAM / (LAM + s), paid(s), paid(s) - 1.3], rel=6e-5)


@pytest.mark.parametrize(
    ("s", "predicted", "shrunk", "cut", "kept"),
    [(4, 124.88, 128.88, 171.65, 36), (16, 305.85, 318.23, 455.47, 18)],
)
def test_digits(s, predicted, shrunk, cut, kept):
    training, held_out = np.split(load_digits().data, [1200])
    clean, pca = held_out[list(SHOWN)], PCA(kept, svd_solver="full").fit(training)
    noisy = clean + np.sqrt(s) * np.random.RandomState(0).normal(size=clean.shape)
    rows = [clean, noisy, pca.inverse_transform(pca.transform(noisy))]
    rows.append(Ridge(alpha=1200 * s).fit(training, training).predict(noisy))
    images, gains, readouts = look("digit_images", sigma2=s)
    ink = np.zeros((36, 36))
    for name, centres in images.items():
        ink[tuple(centres.astype(int).T[::-1])] = 2 * int(name.split()[-1])
    ink = ink.reshape(4, 9, 4, 9)[:, 1:, :, 1:].transpose(0, 2, 1, 3).reshape(4, 4, 64)
    assert ink == approx(np.clip(rows, 0, 16), abs=1.01)
    variances = np.linalg.eigvalsh(np.cov(training.T, bias=True))[::-1]
    assert gains["gains"][:, 1] == approx(variances / (variances + s), abs=1e-9)
    assert gains["cut"][1:3].tolist() == [[kept + 0.5, 1], [kept + 0.5, 0]]
    assert readouts == shown(shrunk, cut, kept)

    left, right, readouts = look("digit_losses", sigma2=s)
    assert readouts == shown(predicted, shrunk, cut, cut / shrunk, 64 * s, 1215.21)
    heights = [dict(left[name].tolist())[s] for name in ("predicted", "measured", "copy")]
    assert heights == shown(predicted, shrunk, 64 * s)
    assert [dict(right["cut curve"].tolist())[s], right["cut"][0, 1]] == shown(*[cut / shrunk] * 2)
    assert right["cut curve"][:, 1].min() > 1


@pytest.mark.parametrize("name", figures.__all__)
def test_at_every_stop_strokes_stay_inside_the_axes_and_keep_their_pens(name):
    def pens(frame):
        return [[(key, mark.colour) for key, mark in marks.items()] for marks in frame.panels]

    sliders, first = figure(name).sliders, pens(figure(name).first_frame())
    for values in product(*(slider.stops for slider in sliders)):
        frame = figure(name).frame(**{s.name: v for s, v in zip(sliders, values, strict=True)})
        assert pens(frame) == first
        for panel, moving in zip(figure(name).panels, frame.panels, strict=True):
            assert not panel.fixed.keys() & moving.keys()
            for key, mark in (panel.fixed | moving).items():
                if type(mark) is Stroke:
                    inside = np.abs(panel.pixels(mark) - (LEFT, TOP) - SIDE / 2) <= SIDE / 2 + 0.01
                    assert inside.all(), f"{key} at {values}"


@pytest.mark.parametrize("name", figures.__all__)
def test_a_direction_has_one_colour_everywhere(name):
    frame = figure(name).first_frame()
    groups = [*(panel.fixed for panel in figure(name).panels), *frame.panels, frame.readouts]
    for key, item in (entry for group in groups for entry in group.items()):
        if key[-1] in "₁₂":
            assert item.colour == {"₁": "first", "₂": "second"}[key[-1]], key


def test_the_playground_agrees_with_the_chapters_at_every_stop():
    for s in NOISE.stops:
        readouts = playground.frame(POINTS, s, rank=2).readouts
        entries = [
            float(readouts[name].text) for name in ("M₁₁", "M₁₂ = M₂₁", "M₂₂", "Linear map's loss")
        ]
        assert entries == shown(*matrix(s)[np.triu_indices(2)], least(s))
        sign, number = readouts["Posterior mean's loss"].text.split()
        loss = corner_loss(EXAMPLE, sigma2=s)
        assert loss < float(number) if sign == "<" else float(number) == approx(loss, rel=0.05)
