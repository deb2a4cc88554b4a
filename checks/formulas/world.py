"""One problem, and what each symbol means in it: from a definition or the solver."""

import math
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

import companion as c
from companion.explore import as_points

Array = NDArray[Any]
#: A number, a column or a matrix.
Value = Any


@dataclass(frozen=True, eq=False)
class Data:
    """Where x comes from: equally likely points, or a Gaussian with their mean and covariance."""

    points: Array
    held_out: Array
    is_gaussian: bool = False
    digits: c.Digits | None = None

    @classmethod
    def of_points(cls, given: Any) -> Self:
        points = as_points(given)
        return cls(points, points)

    @classmethod
    def of_images(cls, digits: c.Digits) -> Self:
        return cls(digits.training, digits.held_out, digits=digits)

    @classmethod
    def box(cls, spectrum: c.Spectrum, is_gaussian: bool = False) -> Self:
        signs = np.array([*product([1, -1], repeat=spectrum.dimension)])
        half_widths = np.sqrt(spectrum.eigenvalues.astype(float))
        points = spectrum.mean + signs * half_widths @ spectrum.eigenvectors.T
        return cls(points.astype(float), points.astype(float), is_gaussian)

    def moved_to(self, mean: Array) -> Self:
        shift = mean - self.spectrum.mean
        return replace(self, points=self.points + shift, held_out=self.held_out + shift)

    def first(self, count: int) -> Self:
        return replace(self, points=self.points[:count])

    @cached_property
    def spectrum(self) -> c.Spectrum:
        return c.Spectrum.from_points(self.points)

    def outcomes(self, nodes: int) -> tuple[Array, Array]:
        """Values of x and their chances. For a Gaussian they are a quadrature rule."""
        if not self.is_gaussian:
            return self.points, np.full(len(self.points), 1 / len(self.points))
        z, chances = gaussian_rule(self.spectrum.dimension, nodes)
        spread = np.sqrt(self.spectrum.eigenvalues) * self.spectrum.eigenvectors
        return self.spectrum.mean + z @ spread.T, chances


@cache
def gaussian_rule(dimension: int, nodes: int) -> tuple[Array, Array]:
    if dimension > 2:
        raise ValueError("an average over noise is evaluated only in one or two dimensions")
    z, weights = np.polynomial.hermite_e.hermegauss(nodes * 3 if dimension == 1 else nodes)
    chances = np.prod([*product(weights / weights.sum(), repeat=dimension)], axis=1)
    return np.array([*product(z, repeat=dimension)]), chances


@cache
def random_data(seed: int) -> Data:
    """Five lopsided points with mean zero, and other eigenvalues and directions each time."""
    random = np.random.default_rng(seed)
    points = random.normal(size=(5, 2))
    shape, _, turn = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    spreads = np.sqrt(5 * random.uniform((1.7, 0.3), (2.6, 0.8)))
    if seed >= 3:  # for inequalities
        spreads *= 10 ** random.uniform(-1, 1)
    return Data(shape * spreads @ turn, random.normal(size=(4, 2)))


EXAMPLE = Data(c.POINTS, c.POINTS)


@dataclass(frozen=True)
class World:
    data: Data
    seed: int
    #: Symbols that the text has set, as functions like those in MEANINGS; and the indices.
    bound: dict[str, Any] = field(default_factory=dict)
    #: The value of each input that was looked up, for a failure's message.
    seen: dict[str, Value] = field(default_factory=dict)

    def __getitem__(self, name: str) -> Value:
        return self.look_up(name)

    def look_up(self, name: str, *indices: int) -> Value:
        meaning = self.bound.get(name, MEANINGS.get(name))
        if meaning is None and name not in INPUTS:
            raise ValueError(
                f"{name} has no meaning here. Bring it in first in this section, as in "
                '"Let $C = …$", "Let $f(y) = …$" or "for any $m$", '
                "or follow the formula with <!-- unchecked: why -->"
            )
        value = meaning(self, *indices) if callable(meaning) else meaning
        value = as_column(self.random(name) if value is None else value)
        if name in INPUTS or name in ("i", "j"):
            self.seen[name] = value
        return value

    def where(self, **values: Value) -> "World":
        return World(self.data, self.seed, self.bound | values, self.seen)

    def at_noise(self, sigma2: float) -> "World":
        return self.where(**{r"\sigma": sigma2**0.5})

    def with_data(self, data: Data) -> "World":
        return replace(self, data=data)

    def with_any_mean(self) -> "World":
        spread = self.spectrum.eigenvalues[0] ** 0.5
        return self.with_data(self.data.moved_to(spread * self.random(r"\mu")))

    def random(self, name: str) -> Value:
        """An arbitrary value, which is the same whenever this world is asked."""
        return _random(self.seed, name, self.data.spectrum.dimension)

    def flat(self, name: str) -> Array:
        return np.ravel(self[name])

    def matrix(self) -> Array:
        """M. Where a number stands for it, as in L(g), that is the gain on every direction."""
        m = self["M"]
        return m * np.eye(self.data.spectrum.dimension) if np.ndim(m) == 0 else m

    @property
    def sigma2(self) -> float:
        return self[r"\sigma"] ** 2

    @property
    def spectrum(self) -> c.Spectrum:
        return self.data.spectrum

    def best(self, rank: int | None = None) -> c.Denoiser:
        return c.solve(self.spectrum, sigma2=self.sigma2, rank=rank)

    def denoiser(self, sigma2: float) -> Callable[[Array], Array]:
        if self.data.is_gaussian:
            return c.solve(self.spectrum, sigma2=sigma2)
        return _posterior(self.data, sigma2)

    def trained(self, steps: int | None, hidden: int = 2) -> c.Training:
        return _trained(self.spectrum, self.sigma2, hidden, steps)


def as_column(value: Value) -> Value:
    """Vectors become columns, and anything with one entry a number."""
    if not isinstance(value, np.ndarray):
        return value
    return value.item() if value.size == 1 else value.reshape(len(value), -1)


@cache
def _random(seed: int, name: str, d: int) -> Value:
    random = np.random.default_rng([seed, zlib.crc32(name.encode())])
    if name in (r"\sigma", r"\tau"):  # never 1, where σ and σ² would be alike
        # The later seeds, which only an inequality reaches, go from faint noise to heavy.
        return random.uniform(1.25, 1.9) if seed < 3 else 10 ** random.uniform(-1.5, 1.5)
    if name == "k":
        return 1 + seed % 2
    if name == "v":
        return (v := random.normal(size=d)) / np.linalg.norm(v)
    if name.isupper():
        return random.normal(size=(d, d))
    return random.normal(size=d) if name in VECTORS else random.uniform(0.15, 0.85)


_posterior = cache(lambda data, sigma2: c.posterior_mean(data.points, sigma2=sigma2))
_trained = cache(lambda s, sigma2, k, steps: c.train(s, sigma2=sigma2, hidden=k, steps=steps))


def _loss(w: World, noise: str = r"\sigma") -> c.Loss:
    return c.loss_of(w.matrix(), w.spectrum, sigma2=w[noise] ** 2)


def _loss_along(w: World, i: int) -> float:
    """The part of the loss that lies along uᵢ, for any M."""
    u = w.spectrum.eigenvectors[:, i]
    reads = u @ w.matrix()
    return (
        ((w.data.points - w.spectrum.mean) @ (reads - u)) ** 2
    ).mean() + w.sigma2 * reads @ reads


def _rank_one_loss_in_uneven_noise(w: World) -> float:
    """The least at rank one, where the noise has the covariance N that the text defines."""
    S = w.spectrum.covariance
    return S.trace() - np.linalg.eigvalsh(S @ np.linalg.solve(S + w["N"], S))[-1]


def _density(w: World) -> float:
    if w.data.is_gaussian:
        covariance = w.spectrum.covariance + w.sigma2 * np.eye(w.spectrum.dimension)
        step = w.flat(r"\tildex") - w.spectrum.mean
        height = math.exp(-step @ np.linalg.solve(covariance, step) / 2)
        return height / math.sqrt(np.linalg.det(math.tau * covariance))
    return math.exp(c.noisy_log_density(w.data.points, sigma2=w.sigma2)(w.flat(r"\tildex")))


def _noise_density(w: World) -> float:
    noise = w.flat(r"\varepsilon")
    return math.exp(c.noisy_log_density([0 * noise], sigma2=w.sigma2)(noise))


def _chance(w: World) -> float:
    points, chances = w.data.outcomes(FINE)
    return chances[(points == w.flat("x")).all(axis=1)].sum()


def slope(w: World, name: str, height: Callable[[World], Value]) -> Value:
    """The gradient of `height` in one symbol, by central differences."""
    at = np.array(w[name], float)
    nudges = 1e-5 * np.eye(at.size).reshape(-1, *at.shape)

    def height_at(place: Array) -> Value:
        return height(w.where(**{name: as_column(place)}))

    rises = [height_at(at + h) - height_at(at - h) for h in nudges]
    if np.ndim(rises[0]):
        raise ValueError("it takes the gradient of a vector or a matrix")
    return np.reshape(rises, at.shape) / 2e-5


@cache
def _optimism_when_shuffled(data: Data, sigma2: float) -> float:
    every, random, gaps = np.concatenate([data.points, data.held_out]), np.random.RandomState(0), []
    for _ in range(200):
        fitted, held_out = np.split(random.permutation(every), [len(data.points)])
        best = c.solve(c.Spectrum.from_points(fitted), sigma2=sigma2)
        gaps.append(c.held_out_loss(best, held_out, sigma2=sigma2) - best.loss)
    return float(np.mean(gaps))


def _cut(w: World) -> int:
    if not w.data.digits:
        raise ValueError("the best cut is known only on a page whose data is images")
    return int(w.data.digits.best_cut(sigma2=w.sigma2).sum())


FINE = 26  # quadrature nodes to a dimension, for what is no polynomial
VECTORS = {"w", "z", r"\mu", r"\varepsilon", r"\tildex"}

#: Symbols whose value is the text's to choose. An equation with one on its left sets it.
INPUTS = {r"\sigma", r"\sigma'", r"\tau", r"\theta", "h", "k", "v", "w", "y", "z", "T", "W"}

#: What a symbol in brackets replaces: L(I) is L with I for the best map.
PARAMETERS = {"L": "M", "D": r"\tildex", "p": r"\tildex", "q": "x", r"\varphi": r"\varepsilon"}

#: Every other symbol. A _ stands for an index, which is counted from 0 here.
MEANINGS: dict[str, Callable[..., Value]] = {
    "e": lambda w: math.e,
    r"\pi": lambda w: math.pi,
    "I": lambda w: np.eye(w.spectrum.dimension),
    # The data
    "n": lambda w: len(w.data.points),
    "d": lambda w: w.spectrum.dimension,
    "x": lambda w: w.data.points[w.seed % len(w.data.points)],
    "x_": lambda w, j: w.data.points[j],
    r"\mu": lambda w: w.spectrum.mean,
    "S": lambda w: w.spectrum.covariance,
    "S__": lambda w, i, j: w.spectrum.covariance[i, j],
    r"\lambda": lambda w: w.spectrum.eigenvalues,
    r"\lambda_": lambda w, i: w.spectrum.eigenvalues[i],
    "u_": lambda w, i: w.spectrum.eigenvectors[:, i],
    r"\varepsilon": lambda w: w.random(r"\varepsilon"),
    r"\varepsilon_": lambda w, i: w.flat(r"\varepsilon")[i],
    r"\tildex": lambda w: w["x"] + w[r"\varepsilon"],
    # Linear maps
    "g": lambda w: w.best().gains,
    "g_": lambda w, i: w.best().gains[i],
    "M": lambda w: w.best().matrix,
    "M*": lambda w: w.best().matrix,  # even after "any M"
    "g*": lambda w: w.best().gains,
    "g*_": lambda w, i: w.best().gains[i],
    "L*": lambda w: w.best().loss,
    "M_": lambda w, rank: w.best(rank + 1).matrix,
    "M_v": lambda w: c.best_along(w.spectrum, w.flat("v"), sigma2=w.sigma2),
    "W__": lambda w, i, j: w["W"][i, j],
    "M__": lambda w, i, j: w.matrix()[i, j],
    "L": lambda w: _loss(w).total,
    "L_": _loss_along,
    r"L_\text{clean}": lambda w: _loss(w).clean,
    r"L_\text{noise}": lambda w: _loss(w).noise,
    "L_N": _rank_one_loss_in_uneven_noise,
    r"L_\tau": lambda w: _loss(w, r"\tau").total,
    # Densities, and the best denoiser of any kind
    "p": _density,
    "q": _chance,
    r"\varphi": _noise_density,
    r"\omega_": lambda w, j: _posterior(w.data, w.sigma2).weights(w.flat(r"\tildex"))[j],
    "D": lambda w: w.denoiser(w.sigma2)(w.flat(r"\tildex")),
    "L_D": lambda w: c.posterior_loss(w.data.points, sigma2=w.sigma2).value,
    r"\tildex'": lambda w: c.sample(
        w.denoiser, w.flat(r"\tildex"), sigma2=[w.sigma2, w[r"\sigma'"] ** 2]
    )[-1],
    # Training: the weights part way through a run, and one step later
    "A": lambda w: w.trained(3).encoder,
    "B": lambda w: w.trained(3).decoder,
    "A'": lambda w: w.trained(4).encoder,
    "B'": lambda w: w.trained(4).decoder,
    r"\eta": lambda w: w.trained(3).rate,
    "G": lambda w: slope(w.where(M=w["W"]), "M", lambda moved: _loss(moved).total),
    r"M_\text{trained}": lambda w: w.trained(None, round(w["k"])).matrices[-1],
    # Held-out data
    r"n_\text{new}": lambda w: len(w.data.held_out),
    r"\hat\lambda_": lambda w, i: np.mean(
        ((w.data.held_out - w.spectrum.mean) @ w.spectrum.eigenvectors[:, i]) ** 2
    ),
    r"L_\text{new}": lambda w: c.held_out_loss(
        w.matrix(), w.data.held_out, sigma2=w.sigma2, mean=w.spectrum.mean
    ),
    r"M_\text{cut}": lambda w: c.solve(w.spectrum, sigma2=0, rank=_cut(w)).matrix,
    r"h_\text{shuffled}": lambda w: _optimism_when_shuffled(w.data, w.sigma2),
    r"x_\text{least}": lambda w: w.data.points.min(),
    r"x_\text{most}": lambda w: w.data.points.max(),
}
