"""What the text has set so far, and the worlds in which that holds."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from companion import Spectrum

from .evaluate import approaching, value
from .notation import Node, split, symbols
from .reading import Item
from .world import EXAMPLE, Data, Value, World, random_data

DATA_SYMBOLS = ("x", "n", r"\mu", r"\lambda", r"\lambda_")


@dataclass(frozen=True)
class Target:
    """The left side of a setting: σ², or m_{ij}, or f_i(y)."""

    name: str
    indices: str = ""
    squared: bool = False
    #: For a function, the symbol in its brackets.
    parameter: str = ""

    @classmethod
    def of(cls, node: Node) -> "Target | None":
        if node.data == "power" and node.children[1].children == ["2"]:
            inner = cls.of(node.children[0])
            is_deviation = inner and inner.name.startswith((r"\sigma", r"\tau"))
            return replace(inner, squared=True) if inner and is_deviation else None
        if node.data == "symbol":
            return cls(*split(node.children[0]))
        if node.data == "call" and node.children[0].startswith(("f", r"\ell")):
            name, argument = node.children
            if argument.data == "symbol":
                return cls(*split(name), parameter=split(argument.children[0])[0])
        return None


@dataclass(eq=False)
class Setting:
    """Such as σ² = 4, σ² → 0, C = S + σ²I, or with no right side, "any M"."""

    item: Item
    target: Target
    relation: str = ""
    right: Node | None = None
    used: bool = False

    def applied(self, world: World, *, vary: bool, limits: float | None) -> World:
        """With `vary`, its numbers are changed, since a law must not depend on them."""
        name, right = self.target.name, self.right
        if right is None:
            if name == r"\mu":
                return world.with_any_mean()
            return world.where(**{name: lambda w: w.random(name)})
        factor = 1.0
        if vary and not symbols(right) and name not in ("k", "n"):
            factor = world.random(f"factor of {name}") / 2 + 1.05
        if name in DATA_SYMBOLS:
            self.used = True
            if right.data == "gaussian":
                mean, covariance = (value(side, world) * factor for side in right.children)
                fitted = Spectrum.from_covariance(np.atleast_2d(covariance))
                shifted = Spectrum(
                    fitted.eigenvalues, fitted.eigenvectors, np.ravel(mean) + fitted.mean
                )
                return world.with_data(Data.box(shifted, is_gaussian=True))
            if name == "x" and right.data != "set":
                raise ValueError(
                    r"x is drawn at random, so give it a set, as in x \in \{1, 2\}, or a Gaussian"
                )
            if vary and name == "n":
                return world
            return self._on_data(world, value(right, world), factor)
        if self.relation == r"\to" and limits is None:
            return world.where(**{name: lambda w: w.random(name)})

        def meaning(w: World, *indices: int) -> Any:
            written = "".join(str(i + 1) for i in indices)
            if self.target.indices.isdigit() and written != self.target.indices:
                return world.look_up(name, *indices)  # as it was before this setting
            self.used = True
            numbers = dict(zip(self.target.indices, (i + 1 for i in indices), strict=True))
            result = value(right, w.where(**numbers))
            if limits and self.relation == r"\to":
                result = approaching(result, limits)
            return np.sqrt(result * factor) if self.target.squared else result * factor

        return world.where(**{name: meaning, f"parameter of {name}": self.target.parameter})

    def _on_data(self, world: World, given: Value, factor: float) -> World:
        data, name, spectrum = world.data, self.target.name, world.spectrum
        given = np.asarray(given) * factor
        if name == "n":
            return world.with_data(data.first(round(float(given))))
        if name == "x":
            return world.with_data(Data(given, given))
        if name == r"\mu":
            return world.with_data(data.moved_to(np.ravel(given)))
        variances = np.ravel(given)
        if self.target.indices:
            variances = spectrum.eigenvalues.copy()
            variances[int(self.target.indices) - 1] = given
        vectors = spectrum.eigenvectors if len(variances) == spectrum.dimension else None
        return world.with_data(Data.box(Spectrum(variances, vectors), data.is_gaussian))


@dataclass(frozen=True)
class Scope:
    data: Data = EXAMPLE
    #: The data cell's, which serves wherever a quoted result comes with no other.
    sigma2: float | None = None
    settings: tuple[Setting, ...] = ()

    def plus(self, setting: Setting) -> "Scope":
        return replace(self, settings=(*self.settings, setting))

    def without(self, name: str) -> "Scope":
        return replace(self, settings=tuple(s for s in self.settings if s.target.name != name))

    def latest(self, name: str) -> Setting | None:
        return next((s for s in reversed(self.settings) if s.target.name == name), None)

    def defines(self, target: Target) -> bool:
        """Whether it has been set. Setting b₁ leaves b₂ to be set too."""
        earlier = (s.target for s in self.settings if s.target.name == target.name)
        return any(t.indices == target.indices or not t.indices.isdigit() for t in earlier)

    def is_free(self, name: str) -> bool:
        """Whether it was brought in as "any m", or as a bare number, and so may take another."""
        latest = self.latest(name)
        return latest is not None and (latest.right is None or not symbols(latest.right))

    @property
    def has_limit(self) -> bool:
        return any(s.relation == r"\to" and s is self.latest(s.target.name) for s in self.settings)

    def world(
        self, seed: int, varied: set[str] | None = None, limits: float | None = None
    ) -> World:
        """The page's own problem; or for a law that mentions the `varied` symbols, a random one.

        `limits` is how near to its limit a symbol is taken. Without it, limits are ignored.
        """
        world = World(self.data if varied is None else random_data(seed), seed)
        if varied and r"\mu" in varied:  # a law about the mean must hold for any mean
            world = world.with_any_mean()
        if varied is None and self.sigma2 is not None:
            world = world.at_noise(self.sigma2)
        for setting in self.settings:
            name = setting.target.name
            vary = varied is not None and (name in varied or name in DATA_SYMBOLS)
            world = setting.applied(world, vary=vary, limits=limits)
        return world
