"""What each figure draws and reads out, on awkward data too, against formulas written out here."""

import re
from functools import cache
from itertools import product

import numpy as np
import pytest
from pytest import approx
from scipy.stats import norm
from sklearn.datasets import load_digits
from sklearn.decomposition import PCA
from sklearn.linear_model import Ridge

from companion import Spectrum, figures, solve
from companion.drawing import Label, Stroke
from companion.explore import explore
from tests.support.samples import (
    DATA,
    FIGURES,
    IMAGES,
    PLANE,
    cases,
    low_rank,
    points_of,
    with_noise,
)

SUBSCRIPTS = "₁₂₃₄₅₆"
COLOURS = ["first", "second", "third", "fourth", "fifth", "sixth"]


@cache
def figure(name, data):
    return getattr(figures, name)((DATA | IMAGES)[data])


class Case:
    """One data set, at either end of the noise slider or between its stops."""

    def __init__(self, data, where):
        self.data, self.points = data, points_of(data)
        self.mean = self.points.mean(axis=0)
        self.centred = self.points - self.mean
        self.S = self.centred.T @ self.centred / len(self.points)
        lam = np.linalg.eigvalsh(self.S)[::-1]
        self.lam = lam * (lam > 1e-12 * lam[0])
        stops = figure("gains", data).sliders[0].stops
        self.s = {"low": stops[0], "between": 1.37 * stops[len(stops) // 2], "high": stops[-1]}[
            where
        ]
        self.gains, self.losses = (
            self.lam / (self.lam + self.s),
            self.lam * self.s / (self.lam + self.s),
        )
        self.M = self.S @ np.linalg.inv(self.S + self.s * np.eye(len(lam)))
        self.size = np.sqrt(self.lam[0] + self.s)

    def look(self, name, **values):
        """Each panel's strokes as rows of (x, y), and the readouts, whose texts must round them."""
        frame = figure(name, self.data).frame(**values or {"sigma2": self.s})
        self.texts = [readout.text.replace("−", "-") for readout in frame.readouts.values()]
        panels = [
            {key: m.points.reshape(-1, 2) for key, m in panel.marks.items() if type(m) is Stroke}
            for panel in frame.panels
        ]
        numbers = [float(text.lstrip("≈< ")) for text in self.texts]
        for i, readout in enumerate(frame.readouts.values()):
            if not isinstance(readout.value, str):
                assert numbers[i] == approx(readout.value, rel=5e-3, abs=0)
                numbers[i] = float(readout.value)
        return *panels, numbers

    def least(self, s):
        return sum(lam * s / (lam + s) for lam in self.lam)

    def denoised(self, noisy):
        return self.near(self.mean + (noisy - self.mean) @ self.M)

    def near(self, points):
        return approx(points, rel=0, abs=1e-6 * self.size)

    def posterior(self, noisy):
        squares = ((noisy[:, None] - self.points) ** 2).sum(axis=-1)
        weights = np.exp((squares.min(axis=1, keepdims=True) - squares) / (2 * self.s))
        return self.mean + weights @ self.centred / weights.sum(axis=1, keepdims=True)

    def each(self):
        return zip(SUBSCRIPTS, self.lam, strict=False)


def on(names):
    params = [*product(names, ["low", "between", "high"])]
    return pytest.mark.parametrize("c", params, ids=map("-".join, params), indirect=True)


@pytest.fixture
def c(request):
    return Case(*request.param)


def shown(*values):
    return approx(list(values), rel=6e-5, abs=0)


def traces(points, formula):
    x, y = points.T
    return np.ptp(x) > 0 and y == approx(formula(x) + 0 * x, rel=1e-6, abs=0)


@on(PLANE)
def test_shrinkage(c):
    before, after, readouts = c.look("shrinkage")
    assert after["denoised"] == c.denoised(before["noisy"])
    sources = before["errors"][0::2]
    assert before["errors"][1::2] == c.near(before["noisy"])
    assert after["errors"] == c.near(np.hstack([sources, after["denoised"]]).reshape(-1, 2))
    if len(c.points) <= 4:
        assert sources == c.near(np.resize(c.points, sources.shape))
        assert (before["noisy"] - sources).var() / c.s == approx(1, rel=0.25)
    assert readouts == shown(2 * c.s, c.losses.sum())


@on(DATA)
@pytest.mark.parametrize("w", [0, 0.37])
def test_slope(c, w):
    left, right, readouts = c.look("slope", sigma2=c.s, slope=w)
    (noisy, clean), lam = left["days"].T, c.lam[0]
    loss = (1 - w) ** 2 * lam + w**2 * c.s
    assert [np.mean((w * noisy - clean) ** 2), noisy @ clean / (noisy @ noisy)] == shown(
        loss, c.gains[0]
    )
    assert traces(left["line"], lambda x: w * x) and traces(left["best"], lambda x: c.gains[0] * x)
    assert traces(right["distortion"], lambda x: (1 - x) ** 2 * lam)
    assert traces(right["noise"], lambda x: x**2 * c.s)
    assert traces(right["loss"], lambda x: (1 - x) ** 2 * lam + x**2 * c.s)
    assert [*right["least"][0], *right["yours"][0]] == shown(c.gains[0], c.losses[0], w, loss)
    assert readouts == shown((1 - w) ** 2 * lam, w**2 * c.s, loss, c.gains[0])


@on(PLANE)
def test_bells(c):
    left, right, readouts = c.look("bells")
    bell = norm(0, np.sqrt(c.s)).pdf
    assert left["bell"][:, 1] == approx(bell(left["bell"][:, 0]), abs=1e-9 * bell(0))
    assert readouts == shown(np.sqrt(c.s), bell(0))
    assert np.ptp(left["area"][:, 0]) == approx(2 * np.sqrt(c.s), rel=1e-9, abs=0)
    places = c.centred @ Spectrum.from_points(c.points).eigenvectors[:, :1].sum(axis=1)
    x, density = right["mixture"].T
    assert density == approx(bell(x[:, None] - places).mean(axis=1), abs=1e-3 * bell(0))


@pytest.mark.parametrize("data", PLANE)
def test_covariance(data):
    c = Case(data, "low")
    left, right, readouts = c.look("covariance", angle=33)

    def variance(degrees):
        return (c.centred @ [np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]).var(axis=0)

    v = np.array([np.cos(np.radians(33)), np.sin(np.radians(33))])
    assert left["shadows"] == c.near(c.mean + np.outer((left["clean"] - c.mean) @ v, v))
    assert traces(right["variances"], variance)
    assert [*right["variance"][0], *readouts] == shown(33, variance(33), variance(33))
    rim = left["ellipse"][:-1] - c.mean
    assert 2 * rim.T @ rim / len(rim) == approx(c.S, abs=1e-6 * c.lam[0])


@on(DATA)
def test_gains(c):
    left, right, readouts = c.look("gains")
    for (i, lam), gain, loss in zip(c.each(), c.gains, c.losses, strict=False):
        assert traces(left[f"parabola{i}"], lambda g, lam=lam: (1 - g) ** 2 * lam + c.s * g**2)
        assert [*left[f"minimum{i}"][0], *right[f"gain{i}"][0]] == shown(gain, loss, c.s, gain)
        assert traces(right[f"curve{i}"], lambda x, lam=lam: lam / (lam + x)), "curve"
    assert traces(right["half"], lambda x: 0.5)
    assert readouts == shown(*c.gains[:6], *c.losses[:6], c.losses.sum())


@on(PLANE)
def test_optimal_map(c):
    left, right, readouts = c.look("optimal_map")
    assert left["denoised"] == c.denoised(left["noisy"])
    assert left["moves"] == c.near(np.hstack([left["noisy"], left["denoised"]]).reshape(-1, 2))
    assert traces(right["best"], c.least)
    assert traces(right["copy"], lambda x: 2 * x)
    assert traces(right["mean"], lambda x: c.S.trace())
    losses = c.losses.sum(), 2 * c.s, c.S.trace()
    assert [*right["loss"][0], *right["rivals"][:, 1]] == shown(c.s, *losses)
    assert readouts == shown(*losses)


@on(DATA)
def test_simulation(c):
    panel, (simulated, formula) = c.look("simulation")
    assert [formula] == shown(c.losses.sum())
    assert simulated == approx(formula, rel=0.05, abs=0)
    assert [simulated] == shown(panel["running"][-1, 1] * c.losses.sum())
    if len(c.points) <= 4:
        clean = np.resize(c.centred, (10_000, len(c.lam)))
        noisy = clean + np.sqrt(c.s) * np.random.RandomState(0).normal(size=clean.shape)
        assert [simulated] == shown(((noisy @ c.M - clean) ** 2).sum() / 10_000)


@on(PLANE)
@pytest.mark.parametrize("angle", [-90, 0, 33, 90])
def test_rank_one(c, angle):
    left, right, readouts = c.look("rank_one", sigma2=c.s, angle=angle)
    u = np.concatenate([np.diff(left[key], axis=0) for key in ("axis₁", "axis₂")])
    u /= np.hypot(*u.T)[:, None]

    def line(degrees):
        return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))]) @ u

    def loss(degrees):
        m = np.outer(line(degrees), line(degrees)) @ c.M
        return ((c.centred @ m.T - c.centred) ** 2).sum() / len(c.points) + c.s * (m**2).sum()

    drawn = np.diff(left["line"], axis=0)[0]
    assert drawn / np.hypot(*drawn) == approx(line(angle), abs=1e-6)
    images = c.mean + np.outer((left["clean"] - c.mean) @ c.M @ line(angle), line(angle))
    assert left["images"] == c.near(images)
    assert traces(right["losses"], np.vectorize(loss))
    assert [*right["loss"][0], *readouts] == shown(angle, *map(loss, (angle, angle, 0, 90)))


@on(DATA)
def test_limits(c):
    left, *plane, readouts = c.look("limits")
    assert traces(left["noise"], lambda x: x)
    for i, lam in c.each():
        if lam:
            assert traces(left[f"curve{i}"], lambda x, lam=lam: lam * x / (lam + x))
            assert traces(left[f"ceiling{i}"], lambda x, lam=lam: lam)
            assert [*left[f"loss{i}"][0]] == shown(c.s, lam * c.s / (lam + c.s))
    assert len(plane) == (len(c.lam) == 2)
    for right in plane:
        assert right["images"] == c.denoised(right["clean"])
        box = (right["box"][:4] - c.mean) / c.size
        assert box.T @ box / 4 == approx(c.M @ c.S @ c.M / c.size**2, abs=1e-6)
        ends = right["paths"].reshape(len(right["clean"]), -1, 2)
        assert np.stack([ends[:, 0], ends[:, -1] + right["clean"] - c.mean]) == c.near(
            np.stack([right["clean"]] * 2)
        )
    assert readouts == shown(*c.gains[:6], c.losses.sum(), c.losses[0] + c.lam[1:].sum())


@on(PLANE)
def test_score_arrows(c):
    panel, readouts = c.look("score_arrows")
    tails, tips = panel["arrows"][0::5], panel["arrows"][1::5]
    precision, contour = np.linalg.inv(c.S + c.s * np.eye(2)), panel["density 1.6"] - c.mean
    assert tips - tails == c.near(-c.s * (tails - c.mean) @ precision)
    assert panel["denoised"] == c.denoised(tails)
    assert (contour @ precision * contour).sum(axis=1) == approx(1.6**2, rel=1e-5)
    assert readouts == approx([*c.gains, *c.gains], rel=6e-5, abs=1e-12)


@on(PLANE)
def test_beyond_linear_and_the_gap(c):
    noisy = c.look("shrinkage")[0]["noisy"]
    field, clouds, readouts = c.look("beyond_linear")
    tails, tips = field["arrows"][0::5], field["arrows"][1::5]
    assert 4 * (tips - tails) == approx(c.posterior(tails) - tails, rel=0, abs=1e-4 * c.size)
    assert clouds["linear"][: len(noisy)] == c.denoised(noisy)
    crosses = clouds["nonlinear"][2::5][: len(noisy)]
    assert crosses == approx(c.posterior(noisy), rel=0, abs=1e-4 * c.size)
    assert [readouts[0]] == shown(c.losses.sum())

    rng = np.random.default_rng(0)
    clean = rng.choice(c.points, 400_000 // len(c.points))
    errors = ((c.posterior(rng.normal(clean, np.sqrt(c.s))) - clean) ** 2).sum(axis=1) / c.size**2
    loss, margin = (
        errors.mean() * c.size**2,
        (4 * errors.std() / len(clean) ** 0.5 + 1e-9) * c.size**2,
    )
    if c.texts[1].startswith("<"):
        assert loss < readouts[1] + margin
    else:
        assert readouts[1] == approx(loss, rel=0.06 * c.texts[1].startswith("≈"), abs=margin)

    u = np.diff(c.look("covariance", angle=0)[0]["axis₁"], axis=0)[0]
    left, right, same_readouts = c.look("gap")
    assert same_readouts == readouts
    assert traces(left["line"], lambda y: y * c.gains[0])
    u /= np.hypot(*u)
    assert c.S @ u == approx(c.lam[0] * u, abs=1e-6 * c.lam[0])
    x, y = left["step"].T
    assert y == approx((c.posterior(c.mean + np.outer(x, u)) - c.mean) @ u, abs=1e-4 * c.size)
    assert traces(right["linear curve"], c.least)
    assert (right["nonlinear curve"][:, 1] <= 1.02 * right["linear curve"][:, 1]).all()
    assert right["nonlinear"][0, 1] == approx(
        loss, rel=0.06, abs=margin + readouts[1] / 2 * ("<" in c.texts[1]) + 1e-3 * readouts[0]
    )


@pytest.mark.parametrize(
    ("data", "s", "texts"),
    [
        ("example", 1, ["1.3", "0.724", "0.576"]),
        ("example", 0.01, ["0.0199", "2.39e−23", "0.0199"]),
        ("cross", 1, ["1.15", "≈ 0.847", "≈ 0.304"]),
    ],
)
def test_the_posterior_means_loss_says_when_it_is_an_estimate(data, s, texts):
    assert [r.text for r in figure("gap", data).frame(sigma2=s).readouts.values()] == texts


@on(PLANE)
def test_training(c):
    slider = figure("training", c.data).sliders[0]
    s = figure("gains", c.data).sliders[0].start
    step = 0 if c.s < s else slider.stops[-1] + int(c.s / s) % 2  # past the last stop, too
    left, right, readouts = c.look("training", step=step)
    target = (right["best"][:4] - c.mean) @ np.linalg.pinv(
        c.S @ np.linalg.inv(c.S + s * np.eye(2)), 1e-12
    )
    assert target.T @ target / 4 == approx(c.S, abs=1e-6 * c.lam[0])
    for name, readout in zip(["Two units", "One unit", "One unit, from u₂"], readouts, strict=True):
        assert [*left[name][0]] == shown(step, readout)
        if c.lam[1]:
            m = np.linalg.lstsq(target, right[name][:4] - c.mean, rcond=None)[0].T
            cost = np.trace((m - np.eye(2)) @ c.S @ (m - np.eye(2)).T) + s * (m**2).sum()
            assert readout == approx(cost, rel=1e-3, abs=0)
    if step and c.lam[1] > 1e-3 * c.lam[0]:
        narrow = c.lam[0] * s / (c.lam[0] + s) + c.lam[1]
        assert readouts == approx([c.least(s), narrow, narrow], rel=1e-3, abs=0)


@on(DATA)
def test_mismatch(c):
    true = figure("gains", c.data).sliders[0].start

    def paid(trained, variances=c.lam):
        return sum(lam * ((trained**2 + true * lam) / (lam + trained) ** 2) for lam in variances)

    left, right, readouts = c.look("mismatch")
    for i, lam in c.each():
        assert traces(left[f"parabola{i}"], lambda g, lam=lam: (1 - g) ** 2 * lam + true * g**2)
        assert [*left[f"used{i}"][0]] == shown(lam / (lam + c.s), paid(c.s, [lam]))
    assert traces(right["costs"], paid)
    assert [*right["cost"][0]] == shown(c.s, paid(c.s))
    assert readouts == shown(*c.gains[:6], paid(c.s), paid(c.s) - paid(true))


@on(PLANE)
def test_weights(c):
    made = figures.weights(DATA[c.data], sigma2=c.s)
    seen = (
        np.array([made.sliders[0].stops[0], made.sliders[1].stops[-1]])
        if c.s < c.lam[0]
        else c.mean + c.size / 9
    )
    scene, bars = made.frame(across=seen[0], up=seen[1]).panels
    squares = ((seen - c.points) ** 2).sum(axis=1)
    chances = np.exp((squares.min() - squares) / (2 * c.s))
    chances = (
        chances / chances.sum() if len(chances) < 30 else np.sort(chances / chances.sum())[:-31:-1]
    )
    assert bars.marks["bars"].points[:, 1, 1] == approx(chances, abs=1e-4)
    assert scene.marks["estimate"].points[0] == approx(
        c.posterior(seen[None]), rel=0, abs=1e-4 * c.size
    )
    assert [r.value for r in made.frame(across=seen[0], up=seen[1]).readouts.values()] == approx(
        chances[:6], abs=6e-4
    )


@pytest.mark.parametrize("data", PLANE)
def test_samples(data):
    c = Case(data, "low")
    spreads = np.sqrt(c.lam[c.lam > 0]).tolist() or [1]
    sigmas = np.geomspace(50 * spreads[0], min(5e-4 * spreads[0], spreads[-1] / 20), 201)
    left, right, _ = c.look("samples", step=0)
    linear = nonlinear = left["samples"]
    assert (linear - c.mean).var() / sigmas[0] ** 2 == approx(1, rel=0.2)
    for sigma, lower in zip(sigmas, sigmas[1:], strict=False):
        c.s = sigma**2
        guesses = (
            c.mean + (linear - c.mean) @ np.linalg.solve(c.S + c.s * np.eye(2), c.S),
            c.posterior(nonlinear),
        )
        linear, nonlinear = (
            d + lower / sigma * (x - d) for d, x in zip(guesses, (linear, nonlinear), strict=True)
        )
    left, right, (noise, *variances, gap) = c.look("samples", step=200)
    assert np.stack([left["samples"], right["samples"]]) == approx(
        np.stack([linear, nonlinear]), rel=0, abs=1e-4 * sigmas[0] / 50
    )
    assert [noise] == shown(sigmas[-1] ** 2)
    assert variances == approx(0.95 * c.lam, rel=0.06, abs=2 * noise)
    assert gap == approx(
        np.linalg.norm(nonlinear[:, None] - c.points, axis=2).min(axis=1).mean(), rel=0.01
    )


@pytest.mark.parametrize("s", [0.2, 1, 1e4])
def test_noise_floor(s):
    clean = low_rank(200, 12, 2)
    noisy = with_noise(clean, 1)
    frame = figures.noise_floor(noisy, clean=clean).frame(sigma2=s)
    left, right = (panel.marks for panel in frame.panels)
    lam = np.linalg.eigvalsh(np.cov(noisy.T, bias=True))[::-1]
    kept = lam[200 * lam > s * (199**0.5 + 12**0.5) ** 2]
    denoised = solve(Spectrum.from_noisy(noisy, sigma2=s), sigma2=s)(noisy)
    for mark, heights in (
        (left["eigenvalues"], lam),
        (left["kept"], kept),
        (left["level"], [s, s]),
        (right["noisy"], noisy[0]),
        (right["clean"], clean[0]),
        (right["denoised"], denoised[0]),
    ):
        assert mark.points[..., 1].ravel() == approx(heights)
    errors = [((guess - clean) ** 2).mean() for guess in (noisy, denoised)]
    assert [r.value for r in frame.readouts.values()] == approx([len(kept), *errors])


@pytest.mark.parametrize("images", ["few and oblong", "faint"])
def test_training_size_and_sampled_images(images):
    rows = IMAGES[images].reshape(len(IMAGES[images]), -1)
    training, held_out = np.split(rows, [2 * len(rows) // 3])
    for n in (2, len(training)):
        ridge = Ridge(alpha=n * 0.5 * rows.var()).fit(training[:n], training[:n])
        losses = [
            ((ridge.predict(x) - x) ** 2).sum() / len(x) + 0.5 * rows.var() * (ridge.coef_**2).sum()
            for x in (training[:n], held_out)
        ]
        frame = figures.digit_training_size(IMAGES[images], sigma2=0.5 * rows.var()).frame(n=n)
        assert [r.value for r in frame.readouts.values()][:2] == approx(losses)
        assert frame.panels[0].marks["measured"].points.ravel() == approx([n, losses[1]])
    new, copied = (
        np.split(panel.marks["images"].ink, 4)
        for panel in figure("digit_samples", images).frame().panels
    )
    assert np.abs(copied[0] - copied[1]).max() < 0.01 < np.abs(new[0] - new[1]).max()


@pytest.mark.parametrize("images", IMAGES)
@pytest.mark.parametrize("stop", [0, 44, -1])
def test_images(images, stop):
    given = load_digits().images if IMAGES[images] is None else IMAGES[images]
    (n, height, width), s = given.shape, figure("digit_images", images).sliders[0].stops[stop]
    training, held_out = np.split(given.reshape(n, -1), [1200 if n == 1797 else 2 * n // 3])
    pca, ridge = (
        PCA(svd_solver="full").fit(training),
        Ridge(alpha=len(training) * s).fit(training, training),
    )
    variances = pca.explained_variance_ * (1 - 1 / len(training))
    centred = held_out - pca.mean_
    mean = (centred**2).sum() / len(held_out)
    shrunk = ((ridge.predict(held_out) - held_out) ** 2).sum() / len(held_out) + s * (
        ridge.coef_**2
    ).sum()
    real = pca.components_[variances > 1e-12 * variances[0]]
    cuts = mean - np.cumsum([0, *((centred @ real.T) ** 2).mean(axis=0) - s])
    kept, predicted = cuts.argmin(), (variances * s / (variances + s)).sum()

    frame = figure("digit_images", images).frame(sigma2=s)
    clean = held_out[[10, 16, 21, 24]] if len(held_out) > 24 else held_out[:4]
    noisy = clean + np.sqrt(s) * np.random.RandomState(0).normal(size=clean.shape)
    rows = [
        clean,
        noisy,
        pca.mean_ + (noisy - pca.mean_) @ real[:kept].T @ real[:kept],
        ridge.predict(noisy),
    ]
    ink = frame.panels[0].marks["images"].ink
    tile = len(ink) // 4
    top, left = (tile - height) // 2, (tile - width) // 2
    tiles = ink.reshape(4, tile, 4, tile)[:, top : top + height, :, left : left + width]
    expected = ((np.array(rows) - training.min()) / np.ptp(training)).clip(0, 1)
    assert tiles.transpose(0, 2, 1, 3).reshape(4, 4, -1) == approx(expected, abs=1e-6)
    assert frame.panels[1].marks["gains"].points[:, 0, 1] == approx(
        variances / (variances + s), abs=1e-9
    )
    assert frame.panels[1].marks["cut"].points[0, 1:3].tolist() == [
        [kept + 0.5, 1],
        [kept + 0.5, 0],
    ]
    assert [r.value for r in frame.readouts.values()] == approx([shrunk, cuts.min(), kept])

    frame = figure("digit_losses", images).frame(sigma2=s)
    expected = [predicted, shrunk, cuts.min(), cuts.min() / shrunk, height * width * s, mean]
    assert [r.value for r in frame.readouts.values()] == approx(expected)
    left, right = (panel.marks for panel in frame.panels)
    drawn = [
        left["predicted"].points[0, stop],
        left["measured"].points[0, 0],
        right["cut curve"].points[0, stop],
    ]
    assert np.ravel(drawn) == approx([s, predicted, s, shrunk, s, cuts.min() / shrunk])


@pytest.mark.parametrize(("name", "data"), cases())
def test_marks_stay_inside_their_axes_and_keep_their_pens_and_colours(name, data):
    def pens(frame):
        return [
            [(key, m[1:] if type(m) is Stroke else type(m)) for key, m in p.marks.items()]
            for p in frame.panels
        ]

    sliders, first = figure(name, data).sliders, figure(name, data).frame()
    beyond = [
        min(s.limits[1], s.stops[-1] + 1000 * (s.stops[-1] - s.stops[0]))
        if not s.whole
        else s.stops[-1]
        for s in sliders
    ]
    stops = [
        s.stops if data == "example" and len(sliders) == 1 else s.stops[:: len(s.stops) - 1]
        for s in sliders
    ]
    for values in [*product(*stops), beyond]:
        frame = figure(name, data).frame(
            **{s.name: v for s, v in zip(sliders, values, strict=True)}
        )
        assert pens(frame) == pens(first)
        for panel, (key, mark) in ((p, item) for p in frame.panels for item in p.marks.items()):
            if type(mark) is Stroke:
                x, y = panel.x.share(mark.points[..., 0]), panel.y.share(mark.points[..., 1])
                assert (np.abs(np.stack([x, y]) - 0.5) <= 0.5001).all(), f"{key} at {values}"
    named = [
        *first.readouts.items(),
        *(item for panel in first.panels for item in panel.marks.items()),
    ]
    for key, mark in named:
        words = mark.text if type(mark) is Label else key
        is_a_start = ", from u" in words  # a run of training, and no direction
        if not is_a_start and len(found := set(re.findall(r"(?<![xω ])[₁-₆]", words))) == 1:
            assert mark.colour == COLOURS[SUBSCRIPTS.index(found.pop())], words


def test_the_examples_stops_and_readouts():
    (noise,) = figures.gains().sliders
    assert (len(noise.stops), noise.start, noise.marked) == (81, 1, (0.01, 1, 4, 100))
    assert (noise.stops[0], noise.stops[41], noise.stops[52], noise.stops[-1]) == (
        0.01,
        1.12,
        4,
        100,
    )
    (noise,) = figures.digit_losses().sliders
    assert (len(noise.stops), noise.start, noise.stops[0], noise.stops[-1]) == (81, 16, 0.1, 1000)
    assert (
        figures.training().caption().endswith("1.60    One unit: 1.80    One unit, from u₂: 4.54")
    )
    assert figures.simulation().caption().endswith("Simulated loss: 1.27    Formula: 1.3")


@pytest.mark.parametrize("name", FIGURES["plane"])
def test_a_figure_of_the_plane_gives_way_to_one_line_on_other_data(name):
    for data, count in ((Spectrum([3]), 1), (np.eye(3), 3)):
        line, absent = f"needs 2 coordinates, not {count}.", getattr(figures, name)(data)
        assert repr(explore(absent, sigma2=4)).endswith(line)
        with pytest.raises(ValueError, match=line):
            absent.plot()
